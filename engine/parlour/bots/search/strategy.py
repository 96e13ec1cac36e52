"""Bots of every level on the one search."""

import copyreg
import math
from abc import ABCMeta, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, Self

from parlour.bots.search.alphabeta import MAX_PLY, Limits, Line, Search
from parlour.bots.search.tree import M, P, Tree
from parlour.bots.strategy import Advice, G, Judgement, S, Strategy
from parlour.core.player import Level

_SEARCH_SHARE = 0.93
"""The rest of the time is for unwinding the search and freeing its table."""
_SUREST_ESTIMATE = 0.995


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """How one level plays.

    Given a `depth` or `nodes` it ignores the clock, and so plays the same on a busy server.
    """

    depth: int | None = None
    nodes: int | None = None
    noise: float = 0.0
    """The standard deviation of its error about each move, in units of the tree's `scale`."""

    @property
    def is_timed(self) -> bool:
        """Whether it thinks for as long as it may."""
        return self.depth is None and self.nodes is None

    def limits(self, seconds: float) -> Limits:
        """Return the limits for a move that may take `seconds`."""
        if self.is_timed:
            return Limits(seconds=seconds * _SEARCH_SHARE)
        return Limits(depth=self.depth or MAX_PLY // 2, nodes=self.nodes or math.inf)


class SearchStrategy(Strategy[G, S], Generic[G, S, P, M]):
    """Joins a game to its `tree`. `levels` then makes a bot of each `Effort`."""

    tree: Tree[P, M]
    effort: ClassVar[Effort] = Effort()

    @classmethod
    def levels(cls, efforts: Mapping[Level, Effort]) -> dict[Level, type[Self]]:
        """Return the mapping that a `Listing` names as its `bots`."""
        return {level: _with_effort(cls, effort) for level, effort in efforts.items()}

    @abstractmethod
    def position(self, state: S) -> P:
        """Return a state as the tree holds it."""

    def earlier(self, state: S) -> Iterable[P]:
        """Return the positions before this one that could still recur."""
        return ()

    @abstractmethod
    def write_move(self, state: S, move: M) -> str:
        """Return one of the tree's moves from `state` as the log spells it."""

    @abstractmethod
    def reason(self, state: S, line: Line[M]) -> str:
        """Say in a few words what a move does, be it good or bad: "takes a corner"."""

    def advise(self, state: S, seat: int, seconds: float) -> Advice:
        if self.effort.noise:
            spread = self.effort.noise * self.tree.scale
            lines = self.lines(state, seconds)
            line = max(lines, key=lambda each: self.rng.gauss(each.score, spread))
            if line.plies_to_end:  # Noise would swamp the length of a win, and so put it off.
                line = lines[0]
        else:
            line = self.best_line(state, seconds)
        return Advice(self.write_move(state, line.move), self.reason(state, line))

    def judge(self, state: S, seat: int, seconds: float) -> Sequence[Judgement]:
        return [
            Judgement(
                self.write_move(state, line.move),
                self.chance(line),
                line.is_proven,
                self.reason(state, line),
            )
            for line in self.lines(state, seconds)
        ]

    def best_line(self, state: S, seconds: float) -> Line[M]:
        """Find the best move. A game with a book or a solver consults it here."""
        return self._search(state, seconds).best()

    def lines(self, state: S, seconds: float) -> list[Line[M]]:
        """Score every legal move, the best first."""
        return self._search(state, seconds).judge()

    def _search(self, state: S, seconds: float) -> Search[P, M]:
        limits = self.effort.limits(seconds)
        return Search(self.tree, self.position(state), limits, self.rng, self.earlier(state))

    def chance(self, line: Line[M]) -> float:
        """Return the score to expect after a line, from 0 to 1."""
        if line.is_proven:
            return 0.5 if line.score == 0 else float(line.score > 0)
        chance = (1 + math.tanh(line.score / self.tree.scale / 2)) / 2
        return min(max(chance, 1 - _SUREST_ESTIMATE), _SUREST_ESTIMATE)


class _Generated(ABCMeta):
    """Marks a class that no module holds, and that so cannot reach a bot's process by name."""


@cache
def _with_effort(base: type, effort: Effort) -> Any:
    return _Generated(base.__name__, (base,), {"effort": effort})


copyreg.pickle(_Generated, lambda kind: (_with_effort, (kind.__bases__[0], vars(kind)["effort"])))
