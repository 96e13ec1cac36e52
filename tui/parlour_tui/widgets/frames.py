"""Waking a screen for its next frame, less often when the process is busy."""

import asyncio
import time
from collections.abc import Callable

FRAME_SECONDS = 1 / 20
SLOWEST_FRAME_SECONDS = 1.0
BUSIEST = 0.5
"""The share of the time for which animation may keep the process at work. Past it, keys queue."""
_RECKON_SECONDS = 0.25
_EASING = 25
"""Frames are this many times as far apart as they have lately been late."""


class Cadence:
    """The time between frames that keeps this thread's work, of whatever kind, to `BUSIEST`."""

    def __init__(self) -> None:
        self._gap = FRAME_SECONDS
        self._reckoned_at, self._worked = time.monotonic(), time.thread_time()

    def gap(self) -> float:
        """Return the seconds that the next frame should wait."""
        now = time.monotonic()
        if (passed := now - self._reckoned_at) >= _RECKON_SECONDS:
            worked = time.thread_time()
            wanted = self._gap * (worked - self._worked) / passed / BUSIEST
            self._gap = min(max(wanted, FRAME_SECONDS), SLOWEST_FRAME_SECONDS)
            self._reckoned_at, self._worked = now, worked
        return self._gap


_CADENCE = Cadence()


class Frames:
    """A single alarm. A late alarm means that keys are waiting too, so animation gives way."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._alarm: asyncio.TimerHandle | None = None
        self._lateness = 0.0

    def next_frame(self) -> None:
        """Wake for the next frame of an animation."""
        self.after(min(max(_CADENCE.gap(), self._lateness * _EASING), SLOWEST_FRAME_SECONDS))

    def after(self, seconds: float) -> None:
        """Wake in `seconds`, unless the alarm is set for sooner."""
        loop = asyncio.get_running_loop()
        due = loop.time() + seconds
        if self._alarm is None or due < self._alarm.when():
            self.stop()
            self._alarm = loop.call_at(due, self._ring, due)

    def stop(self) -> None:
        """Cancel the alarm."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def _ring(self, due: float) -> None:
        self._alarm = None
        self._lateness += (asyncio.get_running_loop().time() - due - self._lateness) / 3
        self._wake()
