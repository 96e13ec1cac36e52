"""Hall time: a clock that stands still while the hall is down, so that an outage costs no game.

Deadlines are stored in it. However many there are, an outage changes only one row.
"""

import time
from typing import NamedTuple

from parlour.hall.events import Listeners
from parlour.store import uptime
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database

SILENCE_SECONDS = 2.5
"""Longer than this without a heartbeat, from all processes or from any one, is an outage."""
_SAME_OUTAGE_SECONDS = 10.0
_FRESH_SECONDS = 0.5


class Moment(NamedTuple):
    """An instant of hall time, and how many outages came before it."""

    now: float
    outages: int


class HallClock:
    """One process's reading of hall time."""

    def __init__(self, database: Database) -> None:
        self.resumed: Listeners[[]] = Listeners()
        """Told after an outage."""
        self._database = database
        self._lost, self._outages = 0.0, 0
        self._good_until = 0.0

    def now(self) -> float:
        """Return the time. It runs only as far as the last heartbeat vouches for."""
        return min(time.time(), self._good_until) - self._lost

    def moment(self) -> Moment:
        """Return the time, with the count of outages."""
        return Moment(self.now(), self._outages)

    async def beat(self, *, is_first: bool = False, keeps_time: bool = True) -> None:
        """Learn of any outage, and with `keeps_time`, vouch for the time since the last beat."""
        origin = self._database.origin
        now, row, oldest = await self._database.read(
            lambda tx: (tx.now(), uptime.read(tx), uptime.oldest_heartbeat(tx, origin))
        )
        is_restart = is_first and oldest is None
        if keeps_time and (is_restart or now - row.seen_at > _FRESH_SECONDS):
            new = row._replace(seen_at=now)
            if is_restart or now - min(row.seen_at, oldest or now) > SILENCE_SECONDS:
                is_another = now - row.outage_at > _SAME_OUTAGE_SECONDS
                lost = row.lost + max(now - row.seen_at, 0)
                new = uptime.Uptime(now, lost, row.outages + is_another, now)
            now, row = await self._database.write(
                lambda tx: (tx.now(), uptime.update(tx, row, new))
            )
        self._good_until = time.time() - (now - row.seen_at) + SILENCE_SECONDS
        has_resumed = (row.lost, row.outages) != (self._lost, self._outages)
        self._lost, self._outages = row.lost, row.outages
        if has_resumed:
            self.resumed.tell()


def require_no_outage(tx: Transaction, since: Moment) -> None:
    """Refuse a transaction that an outage may have made unfair, such as a loss on time."""
    row = uptime.read(tx)
    if row.outages != since.outages or tx.now() - row.seen_at > SILENCE_SECONDS:
        raise Unavailable("The hall has only just come back. Try again in a moment.")
