"""Hall time: a clock that stands still while the hall is down, so that an outage costs no game.

Deadlines are stored in it. However many there are, an outage changes only one row.
"""

import time
from collections.abc import Collection
from typing import NamedTuple

from parlour.hall.events import Listeners
from parlour.store import uptime
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database

SILENCE_SECONDS = 2.5
"""Longer than this with no heartbeat is an outage, or if one worker's, strands its players."""
_SAME_OUTAGE_SECONDS = 10.0
_FRESH_SECONDS = 0.5
_STEP_SECONDS = 1.0
"""A system clock that goes back by less than this is not worth following."""


class Moment(NamedTuple):
    """An instant of hall time, and how many outages came before it."""

    now: float
    outages: int


class HallClock:
    """One process's reading of hall time. Between heartbeats it goes by the monotonic clock."""

    def __init__(self, database: Database) -> None:
        self.resumed: Listeners[[]] = Listeners()
        """Told after an outage."""
        self.stepped_back: Listeners[[]] = Listeners()
        """Told when this machine's wall clock has been set back."""
        self._database = database
        self._lost, self._outages = 0.0, 0
        self._offset = self._good_until = 0.0
        self._wall_offset = time.time() - time.monotonic()

    def now(self) -> float:
        """Return the time. It runs only as far as the last heartbeat vouches for."""
        return min(time.monotonic() + self._offset, self._good_until)

    def moment(self) -> Moment:
        """Return the time, with the count of outages."""
        return Moment(self.now(), self._outages)

    async def beat(self, *, is_first: bool = False, keeps_time: bool = True) -> None:
        """Learn of any outage, and with `keeps_time`, vouch for the time since the last beat."""
        origin = self._database.origin
        row, is_restart, now, read_at = await self._database.read(
            lambda tx: (
                uptime.read(tx),
                is_first and uptime.is_alone(tx, origin),
                tx.now(),
                time.monotonic(),
            )
        )
        if keeps_time and now < row.seen_at - _STEP_SECONDS:
            row = await self._database.write(uptime.step_back, row, now)
        if keeps_time and (is_restart or now - row.seen_at > _FRESH_SECONDS):
            new = row._replace(seen_at=now)
            if is_restart or now - row.seen_at > SILENCE_SECONDS:
                is_another = now - row.outage_at > _SAME_OUTAGE_SECONDS
                lost = row.lost + max(now - row.seen_at, 0)
                new = uptime.Uptime(now, lost, row.outages + is_another, now)
            row = await self._database.write(uptime.update, row, new)
        self._offset = now - row.lost - read_at
        self._good_until = row.seen_at - row.lost + SILENCE_SECONDS
        has_resumed = (row.lost, row.outages) != (self._lost, self._outages)
        self._lost, self._outages = row.lost, row.outages
        if has_resumed:
            self.resumed.tell()
        before, self._wall_offset = self._wall_offset, time.time() - time.monotonic()
        if self._wall_offset < before - _STEP_SECONDS:
            self.stepped_back.tell()

    async def stranded(self) -> dict[str, float]:
        """Return the users whose server's worker has gone silent, and the hall time since when."""
        found = await self._database.read(uptime.stranded, SILENCE_SECONDS)
        return {user_id: self.now() - seconds for user_id, seconds in found.items()}


def require_no_outage(tx: Transaction, since: Moment, players: Collection[str | None]) -> None:
    """Refuse a transaction that an outage may make unfair to `players`, such as a loss on time.

    That includes the moments before a silent worker is known to have stranded them.
    """
    row = uptime.read(tx)
    is_down = row.outages != since.outages or tx.now() - row.seen_at > SILENCE_SECONDS
    if is_down or any(user in players for user in uptime.stranded(tx, SILENCE_SECONDS - 1)):
        raise Unavailable("The hall has only just come back. Try again in a moment.")
