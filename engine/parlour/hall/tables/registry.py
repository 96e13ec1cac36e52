"""The tables that are live in this process: those being viewed, and those being run."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from parlour.core.match import Match
from parlour.hall.accounts.presence import Presence
from parlour.hall.clock import HallClock
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Unreadable
from parlour.hall.events import Signals
from parlour.hall.quota import Quotas
from parlour.hall.tables import playing
from parlour.hall.tables.attendance import AttendanceKeeper
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.forecasts import Forecasts
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.logs import Logs
from parlour.hall.tables.rated_positions import RatedPositions
from parlour.hall.tables.runner import RETRY_SECONDS, Runner
from parlour.hall.tables.snapshot import Snapshot, first_snapshot
from parlour.hall.tasks import BackgroundTasks, Refresher
from parlour.store import presence, tables
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database

GATHER_SECONDS = 0.25
"""Between readings of who has come or gone. Each repaints the table for all who are there."""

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
        quotas: Quotas,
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
        self._logs = Logs(database, compute)
        self._quotas = quotas
        self._reading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._runners: dict[str, Runner] = {}
        self._gathering: WeakValueDictionary[str, Refresher] = WeakValueDictionary()
        signals.subscribe("table", self._on_table)
        signals.narrow("table", self._tables)
        signals.subscribe("chat", self._on_talk)
        signals.subscribe("audience", self._on_audience)
        signals.subscribe("steer", self._on_steer)
        presence.changed.add(self._on_presence)
        clock.resumed.add(self._on_outage)
        clock.stepped_back.add(self._on_step_back)

    async def find(self, code: str) -> LiveTable | None:
        """Return the table with this code, up to date, or raise `Unreadable`."""
        if (table := self._tables.get(code)) is None:
            async with self._reading.setdefault(code, asyncio.Lock()):  # Once for all who ask.
                if (table := self._tables.get(code) or await self._read(code)) is None:
                    return None
        await table.catch_up()
        return table

    def held(self, code: str) -> LiveTable | None:
        """Return a table if this process already has it."""
        return self._tables.get(code)

    async def add(self, draft: Draft) -> LiveTable:
        """Store a new table."""

        async def add() -> LiveTable:
            draft.finish(self._database.origin)
            draft.stored_ply = await self._logs.store_ahead(draft.record, draft.match)
            record = await self._database.write(draft.store, is_new=True) or draft.record
            table = self._tables.get(record.code)
            table = table or self._adopt(draft.match, first_snapshot(record, draft.match))
            self._tasks.start(self._hear(table))
            self._tasks.start(self._persist(table))  # Until now, news of it was not wanted.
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

        async def adopt(code: str, runner: str) -> None:
            with suppress(Unreadable):
                # Finding is enough to run one of its own, stored as the connection broke.
                if (table := await self.find(code)) and runner != origin:
                    await self._recover(table, runner)

        orphans = [
            adopt(code, runner)
            for code, runner in await self._database.read(tables.left_to, origin)
            if code not in self.unreadable and not (runner == origin and code in self._runners)
        ]
        await asyncio.gather(*orphans)  # Together, so that a long log holds up no other table.

    async def _read(self, code: str) -> LiveTable | None:
        try:
            found = await self._logs.replay(code)
        except Unreadable as error:
            if code not in self.unreadable:
                log.warning("The table %s cannot be read: %s", code, error.__cause__)
            self.unreadable.add(code)
            raise
        if found is None:
            return None
        table = self._tables.get(code) or self._adopt(*found)
        await self._hear(table)
        return table

    def _adopt(self, match: Match[Any], snapshot: Snapshot) -> LiveTable:
        table = LiveTable(self._database, self._tasks, self._clock, self._logs, match, snapshot)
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
                quota = self._quotas.of(snapshot.record.owner)
                self._runners[code] = Runner(
                    table,
                    self._tasks,
                    self._compute,
                    quota,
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

    def _on_audience(self, words: list[str]) -> None:
        if words and (table := self._tables.get(words[0])):
            new = Refresher(self._tasks, partial(self._hear, table), GATHER_SECONDS)
            self._gathering.setdefault(table.code, new).ask()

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
