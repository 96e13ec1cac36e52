"""A game under a familiar name, with the rules that the name implies."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from parlour.core.errors import RuleError
from parlour.core.game import Game, TimedGame
from parlour.core.options import Option
from parlour.core.player import NAMED_LEVELS, Level


@dataclass(frozen=True, kw_only=True)
class Preset:
    """What people pick in the lobby, such as `connect-four`."""

    name: str
    title: str
    blurb: str
    """One line of at most 44 characters for the lobby."""
    game: type[Game[Any]]
    seats: range
    """How many may play. The first is the usual number."""
    group: str = field(default="More games", kw_only=True)
    """The heading that the lobby lists it under."""
    rules: Mapping[str, object] = field(default_factory=dict)
    levels: Mapping[Level, str] = field(default_factory=lambda: NAMED_LEVELS)
    """The bots that it offers, the easiest first, each with such a line on how it plays."""
    with_skill: str | None = None
    """The preset to offer where this one leaves a clever bot nothing to decide."""
    skill_offer: str = ""
    """The words of that offer."""
    sample: tuple[str, ...] = ()
    """A log that leads to a position worth showing in the lobby. Chance's moves are in it."""
    sample_rules: Mapping[str, object] = field(default_factory=dict)
    """What that log needs to be settled, such as a board that is otherwise drawn at random."""
    obstacle: str = ""
    """Why it cannot be played as Parlour is installed, and what to do about that."""

    def build(self, players: int, rules: Mapping[str, object], rng: Random) -> Game[Any]:
        """Build the game with `rules` laid over the preset's own, or raise `RuleError`."""
        if self.obstacle:
            raise RuleError(self.obstacle)
        self.require_seats(players)
        return self.game.from_rules(players, {**self.rules, **rules}, rng)

    def require_seats(self, players: int) -> None:
        """Raise `RuleError` unless so many may play."""
        if players not in self.seats:
            fewest, most = self.seats[0], self.seats[-1]
            seats = f"{fewest} to {most} players" if most > fewest else f"exactly {most}"
            raise RuleError(f"{self.title} seats {seats}, not {players}.", "players")

    @property
    def keeps_own_time(self) -> bool:
        """Whether it runs on ticks, and so takes no clock."""
        return issubclass(self.game, TimedGame)

    @property
    def seats_sought(self) -> int:
        """How many are brought together when people ask for a game with anyone."""
        return max(self.seats[0], 2)

    def nearest_level(self, level: Level) -> Level:
        """Return the level that plays here when `level` is asked for."""
        return level.nearest(self.levels)

    def level_after(self, level: Level, step: int = 1) -> Level | None:
        """Return the next harder level, or with a `step` of -1 the next easier, if there is one."""
        beyond = [each for each in self.levels if (each.number - level.number) * step > 0]
        return level.nearest(beyond) if beyond else None

    def usual(self, option: Option) -> Any:
        """Return the value that `option` has in this preset."""
        return self.rules.get(option.key, option.default)

    def is_standard(self, rules: Mapping[str, object]) -> bool:
        """Whether `rules` change nothing that matters to a rating.

        None stands for the game's default, as it does in `build`, and so may undo a preset's rule.
        """

        def is_usual(option: Option) -> bool:
            value = option.default if rules[option.key] is None else rules[option.key]
            usual = self.usual(option)
            return usual is None if value is None else option.is_standard(value, usual)

        return all(is_usual(option) for option in self.game.options if option.key in rules)
