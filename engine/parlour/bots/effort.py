"""Levels as amounts of work and of noise, so that one strategy can play at all of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any

from parlour.bots.budget import Budget
from parlour.bots.strategy import G, S, Strategy
from parlour.core.player import Level


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """How one level plays.

    Given a `depth` or `nodes` it ignores the clock, and so plays the same on a busy server.
    """

    depth: int | None = None
    nodes: int | None = None
    noise: float = 0.0
    """The standard deviation of its error about each move, on the game's own scale."""

    @property
    def is_timed(self) -> bool:
        """Whether it thinks for as long as it may."""
        return self.depth is None and self.nodes is None

    def budget(self, seconds: float) -> Budget:
        """Return what it may use on a move for which it has `seconds`."""
        return Budget(seconds) if self.is_timed else Budget(nodes=self.nodes or inf)


class GradedStrategy(Strategy[G, S]):
    """A strategy that plays as well as its `effort` lets it."""

    effort = Effort()

    @classmethod
    def levels(cls, efforts: Mapping[Level, Effort]) -> dict[Level, "Grade"]:
        """Return a bot for each effort, in the mapping that a `Listing` names as its `bots`."""
        return {level: Grade(cls, effort) for level, effort in efforts.items()}


@dataclass(frozen=True, slots=True)
class Grade:
    """A strategy at one effort. It is a `StrategyMaker`, as the strategy's class is."""

    strategy: type[GradedStrategy[Any, Any]]
    effort: Effort

    @property
    def instant(self) -> bool:
        """Whether it needs no process of its own."""
        return self.strategy.instant

    def __call__(self, game: Any, rng: Random) -> Strategy[Any, Any]:
        strategy = self.strategy(game, rng)
        strategy.effort = self.effort
        return strategy
