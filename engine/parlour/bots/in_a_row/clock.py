"""Keeping a search to its time."""

from time import monotonic


class OutOfTime(Exception):
    """Unwinds a search whose time has gone."""


class Clock:
    """Runs out `seconds` from now."""

    def __init__(self, seconds: float) -> None:
        self._deadline = monotonic() + seconds

    @property
    def left(self) -> float:
        """The seconds that remain, which are never quite none."""
        return max(self._deadline - monotonic(), 1e-6)

    def share(self, share: float) -> "Clock":
        """Return a clock with a `share` of the time that is left on this one."""
        return Clock(self.left * share)

    def check(self) -> None:
        """Raise `OutOfTime` if it is."""
        if monotonic() > self._deadline:
            raise OutOfTime
