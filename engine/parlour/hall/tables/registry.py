"""The tables that are live in this process: those being viewed, and those being run."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from parlour.core.match import Match
from parlour.hall.accounts.presence import Presence
from parlour.hall.clock import HallClock
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Unreadable
from parlour.hall.events import Signals
from parlour.hall.tables import playing
from parlour.hall.tables.attendance import AttendanceKeeper
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.forecasts import Forecasts
from parlour.hall.tables.live import LiveTable, first_snapshot, rebuild
from parlour.hall.tables.rated_positions import RatedPositions
from parlour.hall.tables.runner import RETRY_SECONDS, Runner
from parlour.hall.tables.snapshot import Snapshot
from parlour.hall.tasks import BackgroundTasks
from parlour.store import presence, tables
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database
from parlour.store.records import TableRecord
from parlour.store.tables import Log

log = logging.getLogger(__name__)


class TableRegistry:
    """This process's tables: one `LiveTable` for each code that a viewer or a runner is using."""

    def __init__(
        self,
        database: Database,
        signals: Signals,
        tasks: BackgroundTasks,
        compute: Compute,
        clock: HallClock,
        presence: Presence,
    ) -> None:
        self.forecasts = Forecasts(tasks, compute)
        self.rated_positions = RatedPositions(database, self.find)
        self.unreadable: set[str] = set()
        """The codes of tables that have turned out to be, which are passed over from then on."""
        self._database = database
        self._tasks = tasks
        self._compute = compute
        self._clock = clock
        self._attendance = AttendanceKeeper(database, tasks, clock, presence)
        self._tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._runners: dict[str, Runner] = {}
        signals.subscribe("table", self._on_table)
        signals.subscribe("chat", self._on_talk)
        signals.subscribe("audience", self._on_talk)
        signals.subscribe("steer", self._on_steer)
        presence.changed.add(self._on_presence)
        clock.resumed.add(self._on_outage)
        clock.stepped_back.add(self._on_step_back)

    async def find(self, code: str) -> LiveTable | None:
        """Return the table with this code, up to date, or raise `Unreadable`."""
        if (table := self._tables.get(code)) is None:
            exists, record, moves = await self._database.read(_fetch, code)
            if not exists:
                return None
            try:
                match, snapshot = await asyncio.to_thread(_read, record, moves)
            except Exception as error:  # A game's own code may fail in any way on bad data.
                if code not in self.unreadable:
                    log.warning("The table %s cannot be read: %s", code, error)
                self.unreadable.add(code)
                raise Unreadable from None
            table = self._tables.get(code) or self._adopt(match, snapshot)
            await self._hear(table)
        await table.catch_up()
        return table

    async def add(self, draft: Draft) -> LiveTable:
        """Store a new table."""

        async def add() -> LiveTable:
            draft.finish(self._database.origin)
            record = await self._database.write(draft.store, is_new=True) or draft.record
            table = self._tables.get(record.code)
            table = table or self._adopt(draft.match, first_snapshot(record, draft.match))
            self._tasks.start(self._hear(table))
            return table

        return await self._tasks.finish(add())

    def steer(self, table: LiveTable, seat: int, move: str) -> None:
        """Pass a key press to whichever process keeps the table's ticks."""
        if runner := self._runners.get(table.code):
            runner.steer(seat, move)
        else:
            signal = f"steer {table.code} {seat} {move}"
            self._tasks.start(self._database.write(Transaction.signal, signal))

    async def adopt_orphans(self) -> None:
        """Take over the tables of processes that have died."""
        origin = self._database.origin
        for code, runner in await self._database.read(tables.left_to, origin):
            if code not in self.unreadable and not (runner == origin and code in self._runners):
                with suppress(Unreadable):
                    # Finding is enough to run one of its own, stored as the connection broke.
                    if (table := await self.find(code)) and runner != origin:
                        await self._recover(table, runner)

    def _adopt(self, match: Match[Any], snapshot: Snapshot) -> LiveTable:
        table = LiveTable(self._database, self._tasks, self._clock, match, snapshot)
        self._tables[table.code] = table
        table.changed.add(self._follow_lease)
        self._attendance.follow(table)
        self._follow_lease(table.snapshot)
        return table

    def _follow_lease(self, snapshot: Snapshot) -> None:
        code = snapshot.record.code
        if snapshot.record.runner == self._database.origin:
            if code not in self._runners:
                table, is_deserted = self._tables[code], self._attendance.is_deserted
                self._runners[code] = Runner(
                    table,
                    self._tasks,
                    self._compute,
                    self.rated_positions,
                    self._recover,
                    is_deserted,
                )
            self._runners[code].follow(snapshot)
        elif runner := self._runners.pop(code, None):
            runner.stop()

    async def _recover(self, table: LiveTable, runner: str | None = None) -> None:
        online = {user.id for user in await self._database.read(presence.online)}

        def recover(draft: Draft) -> None:
            if draft.record.runner == (runner or self._database.origin):
                playing.recover(draft, online)

        await table.change(recover)

    async def _hear(self, table: LiveTable, *, afresh: bool = False) -> None:
        await table.hear(afresh=afresh)
        self._attendance.update(table)

    def _on_table(self, words: list[str]) -> None:
        if not words:
            for each in list(self._tables.values()):
                self._tasks.start(self._persist(each))
        elif table := self._tables.get(words[0]):
            self._tasks.start(self._persist(table, int(words[1])))

    def _on_talk(self, words: list[str]) -> None:
        for code in words[:1] or list(self._tables):
            if table := self._tables.get(code):
                self._tasks.start(self._hear(table, afresh=len(words) != 1))

    def _on_steer(self, words: list[str]) -> None:
        if words and (runner := self._runners.get(words[0])):
            runner.steer(int(words[1]), words[2])

    def _on_presence(self) -> None:
        for table in list(self._tables.values()):
            self._attendance.update(table)

    def _on_outage(self) -> None:
        for table in list(self._tables.values()):
            if table.snapshot.record.is_live:
                table.republish()

    def _on_step_back(self) -> None:
        for code in self._runners:
            self._tasks.start(self._tables[code].change(playing.reschedule))

    async def _persist(self, table: LiveTable, version: int | None = None) -> None:
        with suppress(Unreadable):  # Its viewers keep what they have, and their commands say why.
            while True:
                with suppress(Unavailable):
                    return await table.catch_up(version)
                await asyncio.sleep(RETRY_SECONDS)


def _fetch(tx: Transaction, code: str) -> tuple[bool, TableRecord | None, Log]:
    record = tables.find(tx, code)
    return tables.exists(tx, code), record, tables.log(tx, code, 0, record.ply if record else 0)


def _read(record: TableRecord | None, moves: Log) -> tuple[Match[Any], Snapshot]:
    if record is None:
        raise ValueError("its record is damaged, or from a newer Parlour")
    match = rebuild(record, *moves)
    return match, first_snapshot(record, match)
