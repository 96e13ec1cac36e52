"""When a match was played, at what clock, and how long each move took."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from parlour.core.time_control import TimeControl

_DATE = re.compile(
    r"([0-9]{4})(?:[-./](0?[1-9]|1[0-2])(?:[-./](0?[1-9]|[12][0-9]|3[01]))?)?(?![0-9])"
)


class MoveTime(NamedTuple):
    """The times of one entry of a log, in seconds. Either may be unknown."""

    spent: float | None = None
    left: float | None = None
    """What the mover's clock showed afterwards, with any increment."""


@dataclass(frozen=True, slots=True)
class Timing:
    """What is known of a match's times. The rules never look at them."""

    date: str | None = None
    """The day on which play began, as "2026-12-30". Old records may give "1858-10" or "1858"."""
    clock: TimeControl | None = None
    moves: tuple[MoveTime, ...] = ()
    """By ply, chance's moves included. It may stop short of the log."""

    def at(self, ply: int) -> MoveTime:
        """Return the times of the log's entry at `ply`."""
        return self.moves[ply] if ply < len(self.moves) else MoveTime()

    def with_move(self, ply: int, time: MoveTime) -> "Timing":
        """Return the timing with `time` as that of its last entry, at `ply`."""
        unknown = (MoveTime(),) * (ply - len(self.moves))
        return replace(self, moves=(*self.moves[:ply], *unknown, time))

    def until(self, ply: int) -> "Timing":
        """Return the timing of only the first `ply` moves."""
        return replace(self, moves=self.moves[:ply]) if ply < len(self.moves) else self


def read_date(text: str) -> str | None:
    """Return as much as is known of a date that begins with its year, as `Timing` keeps it.

    >>> read_date("2026.3.7"), read_date("1858.10.??"), read_date("????.??.??")
    ('2026-03-07', '1858-10', None)
    """
    found = _DATE.match(text.strip())
    return found and "-".join(part.zfill(2) for part in found.groups() if part)
