"""A player of any game, at one level."""

import math
from collections.abc import Mapping
from pkgutil import resolve_name
from random import Random
from typing import Any

from parlour.bots.strategy import Advice, Strategy, StrategyMaker
from parlour.core.errors import IllegalMove, RuleError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.turn import Tick, movers
from parlour.games.catalog import find_listing

DEFAULT_SECONDS = 1.0


def find_strategy(game: Game[Any], level: Level) -> StrategyMaker:
    """Return what plays `game` at `level`, or at the nearest that it has."""
    bots: Mapping[Level, StrategyMaker] = resolve_name(find_listing(game.key).bots)
    return bots[level.nearest(map(Level, bots))]


class Bot:
    """Chooses moves in any match, taking at most `seconds` over each."""

    def __init__(self, level: Level, seconds: float, rng: Random) -> None:
        if not (seconds > 0 and math.isfinite(seconds)):
            raise RuleError(f"A bot needs some time to think: seconds cannot be {seconds}.")
        self.level = level
        self.seconds = seconds
        self._rng = rng
        self._strategies: dict[int, Strategy[Any, Any]] = {}

    def choose(self, match: Match[Any], seat: int | None = None) -> str:
        """Return a move for `match.play`.

        On a tick that is the joint move of every live seat, or with `seat`, its part alone.
        """
        if seat is None and isinstance(match.turn, Tick):
            return " ".join(self.advise(match, each).move for each in match.turn.seats)
        return self.advise(match, seat).move

    def advise(self, match: Match[Any], seat: int | None = None) -> Advice:
        """Return a move for `seat`, by default the one to move, and the reason for it."""
        seat = match.seat if seat is None else seat
        if seat is None or seat not in movers(match.turn):
            raise IllegalMove("The game is over." if match.is_over else "It is not that turn.")
        strategy = self._strategies.get(seat)
        if strategy is None or (strategy.game is not match.game and strategy.game != match.game):
            strategy = find_strategy(match.game, self.level)(match.game, self._rng)
            self._strategies[seat] = strategy
        return strategy.advise(match.game.redact(match.state, seat), seat, self.seconds)


def make_bot(level: str | int, seconds: float = DEFAULT_SECONDS, seed: int | None = None) -> Bot:
    """Return a bot of level 1 to 8, "basic", "smart" or "expert". A `seed` fixes its luck."""
    return Bot(Level.named(level), seconds, Random(seed))
