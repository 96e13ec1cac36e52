"""The moments in which a server's worker did not run, which are not its players' thinking time."""

import asyncio
import time
from collections import deque

from parlour.hall.clock import HallClock

LOOK_SECONDS = 0.1
SHORTEST_SECONDS = 0.25
"""A shorter gap between two looks is ordinary work."""
_KEPT = 200


class Stalls:
    """One process's record of its own stalls, in hall time. It is empty unless `watch` runs.

    Other processes notice only a long silence. A short one is known to the worker alone.
    """

    def __init__(self, clock: HallClock) -> None:
        self._clock = clock
        self._spans: deque[tuple[float, float]] = deque(maxlen=_KEPT)
        self._looked: tuple[float, float] | None = None
        clock.resumed.add(self._forget)

    async def watch(self) -> None:
        """Notice stalls for ever. A player can stop their own local app, so that never does."""
        self._forget()
        self._looked = time.monotonic(), self._clock.now()
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            self._look()

    def has_any(self) -> bool:
        """Whether this process has stalled."""
        self._look()
        return bool(self._spans)

    def between(self, start: float, end: float) -> float:
        """Return for how long this process stood still between two moments."""
        self._look()  # A move that has waited out a stall is read before any timer goes off.
        return sum(max(min(stop, end) - max(began, start), 0.0) for began, stop in self._spans)

    def _look(self) -> None:
        if self._looked:
            (then, began), now = self._looked, time.monotonic()
            if now - then > SHORTEST_SECONDS:
                self._spans.append((began, began + now - then))
            self._looked = now, self._clock.now()

    def _forget(self) -> None:
        """An outage is already made good, since hall time stood still for it."""
        self._spans.clear()
        self._looked = self._looked and (time.monotonic(), self._clock.now())
