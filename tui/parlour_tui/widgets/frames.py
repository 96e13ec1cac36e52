"""Waking a screen for its next frame, less often when the process is busy."""

import asyncio
from collections.abc import Callable

FRAME_SECONDS = 1 / 20
SLOWEST_FRAME_SECONDS = 0.5
_EASING = 25
"""Frames are this many times as far apart as they have lately been late."""


class Frames:
    """A single alarm. A late alarm means that keys are waiting too, so animation gives way."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._alarm: asyncio.TimerHandle | None = None
        self._lateness = 0.0

    def next_frame(self) -> None:
        """Wake for the next frame of an animation."""
        self.after(min(max(FRAME_SECONDS, self._lateness * _EASING), SLOWEST_FRAME_SECONDS))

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
