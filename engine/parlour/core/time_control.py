"""How long players have for their moves."""

import re
from dataclasses import dataclass

from parlour.core.durations import UNITS
from parlour.core.errors import RuleError
from parlour.core.text import quoted

DAY = float(UNITS["day"])

_FORM = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?\+ ?([0-9]{1,2})|([0-9]{1,2}) ?d")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Minutes for the game and seconds added for each move, or else days for each move."""

    minutes: float = 0.0
    increment: int = 0
    days: int = 0

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """Read a clock as people write it, or raise `RuleError`.

        >>> TimeControl.parse("5+3").seconds, TimeControl.parse("3d").is_live
        (300.0, False)
        """
        if found := _FORM.fullmatch(text.strip().lower()):
            clock = cls(float(found[1] or 0), int(found[2] or 0), int(found[3] or 0))
            if 1 <= clock.days <= 14 or (0.1 <= clock.minutes <= 180 and clock.increment <= 60):
                return clock
        raise RuleError(
            "A clock is minutes and seconds added a move, from 0.1+0 to 180+60, or days a move,"
            f" from 1d to 14d. It cannot be {quoted(text)}.",
            "clock",
        )

    @property
    def is_live(self) -> bool:
        """Whether the game is played at one sitting."""
        return not self.days

    @property
    def seconds(self) -> float:
        """What a player starts with."""
        return self.minutes * 60 + self.days * DAY

    def __str__(self) -> str:
        return f"{self.minutes:g}+{self.increment}" if self.is_live else f"{self.days}d"


USUAL_CLOCKS = tuple(
    map(TimeControl.parse, "1+0 2+1 3+0 3+2 5+0 5+3 10+0 10+5 15+10 30+20 1d 3d 7d 14d".split())  # noqa: SIM905
)
"""Those that forms offer. Any other can be typed there."""
