"""Keeping each live table told of who is at it, and who has gone."""

import asyncio
import weakref
from collections.abc import Collection
from contextlib import suppress
from contextvars import Context

from parlour.hall.accounts.presence import Presence
from parlour.hall.clock import HallClock
from parlour.hall.errors import Refused
from parlour.hall.tables import clocks, playing
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.snapshot import Attendance, Snapshot
from parlour.hall.tasks import BackgroundTasks
from parlour.store import members, presence
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.records import Event, News, Status, TableRecord


class AttendanceKeeper:
    """What tells tables who is at them. Each process sees that for itself, and stores none."""

    def __init__(
        self, database: Database, tasks: BackgroundTasks, clock: HallClock, presence: Presence
    ) -> None:
        self._database = database
        self._tasks = tasks
        self._clock = clock
        self._presence = presence

    def follow(self, table: LiveTable) -> None:
        """Update a table whenever its people or its status change."""
        find, seen = weakref.ref(table), None

        def on_change(snapshot: Snapshot) -> None:
            nonlocal seen
            record = snapshot.record
            if seen != (seen := (record.status, record.names, record.host)) and (found := find()):
                # Not at once, or other listeners would get the two snapshots out of order.
                asyncio.get_running_loop().call_soon(self.update, found, context=Context())

        table.changed.add(on_change)

    def update(self, table: LiveTable) -> None:
        """Bring a table's attendance up to date, and go on if it only waited for somebody."""
        old, record = table.snapshot.attendance, table.snapshot.record
        new = _attendance(table, self._presence.online, self._clock.now())
        if new != old:
            table.republish(new)
        if new.away.keys() - old.away.keys() and record.clock and record.is_live:
            # The others' views gain the claim without anything else having changed.
            seconds = clocks.claim_seconds(record.clock) + 0.05
            asyncio.get_running_loop().call_later(seconds, table.republish, context=Context())
        if new.is_attended and _waits_for_anyone(record):
            self._tasks.start(_resume(table))

    async def is_deserted(self, table: LiveTable) -> bool:
        """Whether nobody has a table open. The database has the last word: it hears first."""

        def is_deserted(tx: Transaction) -> bool:
            return set(members.audience(tx, table.code)).isdisjoint(presence.online(tx))

        if table.snapshot.record.tournament:  # Its other players wait for the result.
            return False
        return not table.snapshot.attendance.is_attended and await self._database.read(is_deserted)


def _attendance(table: LiveTable, online: Collection[str], now: float) -> Attendance:
    record, since = table.snapshot.record, table.snapshot.attendance.away
    present = [user for user in table.audience if user.id in online]
    return Attendance(
        watchers=tuple(user for user in present if record.seat_of(user.id) is None),
        away={
            number: since.get(number, now)
            for number, seat in enumerate(record.seats)
            if seat.user and seat.user not in online and seat.keyboard not in online
        },
        is_host_away=record.status is Status.WAITING and record.host not in online,
        is_attended=bool(present),
    )


def _waits_for_anyone(record: TableRecord) -> bool:
    return record.status is Status.PAUSED and record.news == News(Event.DESERTED)


async def _resume(table: LiveTable) -> None:
    with suppress(Refused):  # It stays paused for somebody who has too many games running.
        await table.change(_go_on)


def _go_on(draft: Draft) -> None:
    if _waits_for_anyone(draft.record):
        playing.resume(draft)
