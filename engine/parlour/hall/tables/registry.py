"""The tables that are live in this process: those being viewed, and those being run."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakValueDictionary

from parlour.bots.strategy import Forecast
from parlour.hall.compute.pools import Compute, ComputeFailed
from parlour.hall.events import Signals
from parlour.hall.tables import playing
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.live import LiveTable, rebuild
from parlour.hall.tables.runner import RETRY_SECONDS, Runner
from parlour.hall.tables.snapshot import Snapshot
from parlour.hall.tasks import BackgroundTasks
from parlour.store import presence, tables
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database
from parlour.store.records import TableRecord

log = logging.getLogger(__name__)


class TableRegistry:
    """Keeps one `LiveTable` for each code for as long as a tab or a runner has use for it."""

    def __init__(
        self, database: Database, signals: Signals, tasks: BackgroundTasks, compute: Compute
    ) -> None:
        self.compute = compute
        self._database = database
        self._tasks = tasks
        self._tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._runners: dict[str, Runner] = {}
        self._unreadable: set[str] = set()
        self._forecasts: WeakKeyDictionary[
            LiveTable, tuple[object, asyncio.Task[Forecast | None]]
        ] = WeakKeyDictionary()
        signals.subscribe("table", self._on_table)
        signals.subscribe("chat", self._on_chat)
        signals.subscribe("steer", self._on_steer)

    async def find(self, code: str) -> LiveTable | None:
        """Return the table with this code, up to date."""
        if (table := self._tables.get(code)) is None:
            record, moves = await self._database.read(_fetch, code)
            if record is None:
                return None
            match = await asyncio.to_thread(rebuild, record, moves)
            table = self._tables.get(code) or self._adopt(
                LiveTable(self._database, self._tasks, record, match)
            )
            await table.hear()
        await table.catch_up()
        return table

    async def add(self, draft: Draft) -> LiveTable:
        """Store a new table."""

        async def add() -> LiveTable:
            draft.seal(self._database.origin)
            await self._database.write(draft.store, is_new=True)
            table = LiveTable(self._database, self._tasks, draft.record, draft.match)
            return self._tables.get(table.code) or self._adopt(table)

        return await self._tasks.finish(add())

    def steer(self, table: LiveTable, seat: int, move: str) -> None:
        """Pass a key press to whichever process keeps the table's clock."""
        if runner := self._runners.get(table.code):
            runner.steer(seat, move)
        else:
            signal = f"steer {table.code} {seat} {move}"
            self._tasks.start(self._database.write(Transaction.signal, signal))

    async def forecast(self, table: LiveTable) -> Forecast | None:
        """Return the latest chances at a table, worked out once for all who ask."""
        now = table.snapshot
        mark, task = self._forecasts.get(table, (None, None))
        if task is None or mark != now.record.revision:
            if task:
                task.cancel()  # Or a busy server would queue up positions that are long gone.
            task = self._tasks.start(self._forecast(now))
            self._forecasts[table] = now.record.revision, task
        await asyncio.wait([task])
        if task is not self._forecasts[table][1]:
            return await self.forecast(table)
        return task.result()

    async def adopt_orphans(self) -> None:
        """Take over the tables of processes that have died."""
        origin = self._database.origin
        for code, runner in await self._database.read(tables.left_to, origin):
            if code not in self._unreadable and not (runner == origin and code in self._runners):
                try:
                    # Finding is enough to run one of its own, stored as the connection broke.
                    if (table := await self.find(code)) and runner != origin:
                        await self._recover(table, runner)
                except Unavailable:
                    raise
                except Exception:
                    # Perhaps a newer Parlour made it. One such table must not stop the rest.
                    self._unreadable.add(code)
                    log.exception("A table cannot be taken over")

    def _adopt(self, table: LiveTable) -> LiveTable:
        self._tables[table.code] = table
        table.changed.add(self._follow_lease)
        self._follow_lease(table.snapshot)
        return table

    def _follow_lease(self, snapshot: Snapshot) -> None:
        code = snapshot.record.code
        if snapshot.record.runner == self._database.origin:
            if code not in self._runners:
                table = self._tables[code]
                self._runners[code] = Runner(table, self._tasks, self.compute, self._recover)
            self._runners[code].follow(snapshot)
        elif runner := self._runners.pop(code, None):
            runner.stop()

    async def _recover(self, table: LiveTable, runner: str | None = None) -> None:
        online = {user.id for user in await self._database.read(presence.online)}

        def recover(draft: Draft) -> None:
            if draft.record.runner == (runner or self._database.origin):
                playing.recover(draft, online)

        await table.change(recover)

    async def _forecast(self, snapshot: Snapshot) -> Forecast | None:
        with suppress(ComputeFailed):
            return await self.compute.forecast(snapshot.game, snapshot.state)
        return None

    def _on_table(self, words: list[str]) -> None:
        if not words:
            for each in list(self._tables.values()):
                self._tasks.start(self._persist(each))
        elif table := self._tables.get(words[0]):
            self._tasks.start(self._persist(table, int(words[1])))

    def _on_chat(self, words: list[str]) -> None:
        for code in words[:1] or list(self._tables):
            if table := self._tables.get(code):
                self._tasks.start(table.hear())

    def _on_steer(self, words: list[str]) -> None:
        if words and (runner := self._runners.get(words[0])):
            runner.steer(int(words[1]), words[2])

    async def _persist(self, table: LiveTable, version: int | None = None) -> None:
        while True:
            with suppress(Unavailable):
                return await table.catch_up(version)
            await asyncio.sleep(RETRY_SECONDS)


def _fetch(tx: Transaction, code: str) -> tuple[TableRecord | None, list[str]]:
    return tables.find(tx, code), tables.moves(tx, code)
