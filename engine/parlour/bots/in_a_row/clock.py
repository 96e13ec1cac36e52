"""Keeping a search to its time, or to an amount of work."""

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


class Budget(Clock):
    """Runs out after so many checks, however long they take."""

    def __init__(self, checks: float, whole: "Budget | None" = None) -> None:
        self._checks, self._whole = checks, whole

    def share(self, share: float) -> "Budget":
        return Budget(self._checks * share, self)

    def check(self) -> None:
        self._checks -= 1
        if self._checks < 0:
            raise OutOfTime
        if self._whole:
            self._whole.check()
