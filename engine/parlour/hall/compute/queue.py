"""Whose turn it is at a pool of processes, and how long they may take over it."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic

PROMISED_SECONDS = 1.5
"""Searches are cut short so that each is answered within this long of joining the queue."""
SHORTEST_SECONDS = 0.03


@dataclass(eq=False, slots=True)
class _Place:
    owner: Hashable
    delay: float
    since: float
    turn: asyncio.Future[None]

    @property
    def rank(self) -> float:
        return self.since + self.delay


class FairQueue:
    """A queue that lets in `width` at once, in order of arrival, but only one for each owner."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._inside: set[Hashable] = set()
        self._waiting: list[_Place] = []

    async def enter(self, owner: Hashable, delay: float = 0.0) -> None:
        """Wait for a turn, behind all who come within `delay` seconds. `leave` must follow."""
        place = _Place(owner, delay, monotonic(), asyncio.get_running_loop().create_future())
        self._waiting.append(place)
        self._admit()
        try:
            await place.turn
        except asyncio.CancelledError:
            if place in self._waiting:
                self._waiting.remove(place)
            else:
                self.leave(owner)
            raise

    def leave(self, owner: Hashable) -> None:
        """End a turn. Whatever else that owner waits for goes to the back."""
        self._inside.remove(owner)
        for place in self._waiting:
            if place.owner == owner:
                place.since = monotonic()
        self._admit()

    def allowance(self, seconds: float, since: float) -> float:
        """Return the part of `seconds` that keeps everyone in time, for one who came at `since`."""
        now = monotonic()
        ranks = [since, *sorted(place.rank for place in self._waiting)]
        shares = (
            (rank + PROMISED_SECONDS - now) / (ahead // self._width + 1)
            for ahead, rank in enumerate(ranks)
        )
        return min(seconds, max(min(shares), SHORTEST_SECONDS))

    def _admit(self) -> None:
        for place in sorted(self._waiting, key=lambda each: each.rank):
            if len(self._inside) == self._width:
                return
            if place.owner not in self._inside and not place.turn.cancelled():
                self._waiting.remove(place)
                self._inside.add(place.owner)
                place.turn.set_result(None)
