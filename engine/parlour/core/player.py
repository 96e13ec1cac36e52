"""Who sits at a match."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum

from parlour.core.errors import RuleError
from parlour.core.text import listed, quoted


class Level(StrEnum):
    """How well a bot plays."""

    BASIC = "basic"
    SMART = "smart"
    EXPERT = "expert"

    @classmethod
    def named(cls, name: str) -> "Level":
        """Return the level called `name`, or raise `RuleError`."""
        try:
            return cls(name)
        except ValueError:
            raise RuleError(
                f"There is no bot level {quoted(name)}. Choose {listed(cls, 'or')}."
            ) from None


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or with `bot` set, a bot of that level."""

    id: Hashable
    name: str
    bot: Level | None = None


def id_of(player: Hashable) -> Hashable:
    """Return the id of a player who is given as a `Player`, or as a bare id."""
    return player.id if isinstance(player, Player) else player
