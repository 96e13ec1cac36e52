"""The public tables and the lobby's chat, read only when someone looks, and once for all who do."""

import asyncio
from dataclasses import dataclass

from parlour.hall.clock import HallClock
from parlour.hall.events import Listeners, Signals
from parlour.hall.tables.permissions import Viewer
from parlour.hall.tables.views import TableSummary, is_known, summarise
from parlour.hall.tasks import BackgroundTasks
from parlour.store import chat, tables
from parlour.store.backend import Transaction
from parlour.store.chat import LOBBY_ROOM, ChatLine
from parlour.store.database import Database
from parlour.store.records import Status, TableRecord

TABLES_LISTED = 40


@dataclass(frozen=True, slots=True)
class Notices:
    """The noticeboard at one moment."""

    tables: list[tuple[TableRecord, TableSummary]]
    chat: list[ChatLine]


class Noticeboard:
    """One for each process."""

    def __init__(
        self, database: Database, signals: Signals, tasks: BackgroundTasks, clock: HallClock
    ) -> None:
        self.changed: Listeners[[]] = Listeners()
        self._database = database
        self._tasks = tasks
        self._clock = clock
        self._reading: asyncio.Task[Notices] | None = None
        signals.subscribe(tables.LOBBY, self._on_change)
        signals.subscribe(chat.chat_topic(LOBBY_ROOM), self._on_change)

    async def read(self) -> Notices:
        """Return what is on it now."""
        reading = self._reading
        if reading is None or (reading.done() and (reading.cancelled() or reading.exception())):
            reading = self._reading = self._tasks.start(self._database.read(self._read))
        return await asyncio.shield(reading)

    def _read(self, tx: Transaction) -> Notices:
        listed = [
            (record, summarise(record, Viewer(), self._clock.moment()))
            for status in (Status.WAITING, Status.PLAYING)
            for record in tables.listed(tx, status, TABLES_LISTED)
            if is_known(record)
        ]
        return Notices(listed, chat.after(tx, LOBBY_ROOM))

    def _on_change(self, _: object) -> None:
        self._reading = None
        self.changed.tell()
