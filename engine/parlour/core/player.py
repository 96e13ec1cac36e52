"""Who sits at a match."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from parlour.core.errors import RuleError
from parlour.core.text import quoted


class Level(StrEnum):
    """How well a bot plays, from 1 to 8. Three levels have names, and are stored by those.

    The quarter steps are for a game whose expert would otherwise be far beyond its level 7.
    """

    BASIC = "basic"
    TWO = "2"
    THREE = "3"
    SMART = "smart"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    SEVEN_AND_A_QUARTER = "7.25"
    SEVEN_AND_A_HALF = "7.5"
    SEVEN_AND_THREE_QUARTERS = "7.75"
    EXPERT = "expert"

    @classmethod
    def named(cls, name: str | int) -> "Level":
        """Return the level with this name or number, or raise `RuleError`."""
        try:
            return cls(str(name))
        except ValueError:
            raise RuleError(
                f"There is no bot level {quoted(str(name))}. Choose 1 to 8, basic, smart or expert."
            ) from None

    @classmethod
    def _missing_(cls, value: object) -> "Level | None":
        spelling = str(value).strip().lower()
        return next((each for each in cls if spelling in (each, str(each.number))), None)

    @cached_property
    def number(self) -> float:
        """Its place among the levels. Compare these, since the levels themselves are text."""
        named = {Level.BASIC: 1, Level.SMART: 4, Level.EXPERT: 8}
        return named.get(self) or (int(self) if self.isdigit() else float(self))

    @property
    def label(self) -> str:
        """What its bot is called: "Level 3", or "Smart"."""
        return self.title() if self.isalpha() else f"Level {self}"

    def nearest(self, levels: Iterable["Level"]) -> "Level":
        """Return the closest of `levels`, or of two as close, the easier."""
        return min(levels, key=lambda each: (abs(each.number - self.number), each.number))


NAMED_LEVELS: Mapping[Level, str] = {
    Level.BASIC: "Makes simple moves, with no plan",
    Level.SMART: "Looks a little way ahead",
    Level.EXPERT: "Plays as well as it can",
}
"""The levels that every game has, and how they play unless it says otherwise."""

EIGHT_LEVELS: Mapping[Level, str] = {
    Level.BASIC: "Has no plan, and misses plain threats",
    Level.TWO: "Plays on impulse, and is often careless",
    Level.THREE: "Sees most plain threats, but few traps",
    Level.SMART: "Plays steadily, and punishes a slip",
    Level.FIVE: "Thinks a few moves ahead, and sets traps",
    Level.SIX: "Sees most traps, and misses long plans",
    Level.SEVEN: "Looks far ahead, and seldom slips",
    Level.EXPERT: "Thinks for a second, and holds nothing back",
}
"""The same for a game that is deep enough for all eight."""


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or with `bot` set, a bot of that level."""

    id: Hashable
    name: str
    bot: Level | None = None


def id_of(player: Hashable) -> Hashable:
    """Return the id of a player who is given as a `Player`, or as a bare id."""
    return player.id if isinstance(player, Player) else player
