"""Levels as amounts of work and of noise, so that one strategy can play at all of them."""

import copyreg
from abc import ABCMeta
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self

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


class GradedStrategy(Strategy[G, S]):
    """Plays as well as its `effort` lets it."""

    effort: ClassVar[Effort] = Effort()

    @classmethod
    def levels(cls, efforts: Mapping[Level, Effort]) -> dict[Level, type[Self]]:
        """Return a bot for each effort, in the mapping that a `Listing` names as its `bots`."""
        return {level: _with_effort(cls, effort) for level, effort in efforts.items()}


class _Generated(ABCMeta):
    """Marks a class that no module holds, and that so cannot reach a bot's process by name."""


@cache
def _with_effort(base: type, effort: Effort) -> Any:
    return _Generated(base.__name__, (base,), {"effort": effort})


copyreg.pickle(_Generated, lambda kind: (_with_effort, (kind.__bases__[0], vars(kind)["effort"])))
