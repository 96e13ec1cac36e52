"""Bots of every level on the one search."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic

from parlour.bots.effort import GradedStrategy
from parlour.bots.search.alphabeta import Line, Search
from parlour.bots.search.tree import M, P, Tree
from parlour.bots.strategy import SUREST_ESTIMATE, Advice, G, Judgement, S

SEARCH_SHARE = 0.93
"""The rest of the time is for unwinding the search and freeing its table."""


class SearchStrategy(GradedStrategy[G, S], Generic[G, S, P, M]):
    """Joins a game to its `tree`. An effort's noise is in units of the tree's `scale`."""

    tree: Tree[P, M]

    @abstractmethod
    def position(self, state: S) -> P:
        """Return a state as the tree holds it."""

    def earlier(self, state: S) -> Iterable[P]:
        """Return the positions before this one that could still recur."""
        return ()

    @abstractmethod
    def write_move(self, state: S, move: M) -> str:
        """Return one of the tree's moves, from `state` or later, as the log spells it."""

    @abstractmethod
    def reason(self, state: S, line: Line[M]) -> str:
        """Say in a few words what a move does, be it good or bad: "takes a corner"."""

    def advise(self, state: S, seat: int, seconds: float) -> Advice:
        line = self.best_line(state, seconds)
        return Advice(self.write_move(state, line.move), self.reason(state, line))

    def judge(self, state: S, seat: int, seconds: float) -> Sequence[Judgement]:
        return [self._judgement(state, line) for line in self.lines(state, seconds)]

    def weigh(
        self, state: S, seat: int, seconds: float, most: int, including: str | None = None
    ) -> Sequence[Judgement]:
        root = self.position(state)
        moves = (*self.tree.captures(root), *self.tree.quiet_moves(root))
        wanted = next((move for move in moves if self.write_move(state, move) == including), None)
        lines = self.search(state, seconds).judge(most, wanted)
        return [self._judgement(state, line) for line in lines]

    def best_line(self, state: S, seconds: float) -> Line[M]:
        """Find the best move. A game with a book or a solver consults it here."""
        return self.search(state, seconds).best(self.effort.noise * self.tree.scale)

    def lines(self, state: S, seconds: float) -> list[Line[M]]:
        """Score every legal move, the best first."""
        return self.search(state, seconds).judge()

    def search(self, state: S, seconds: float) -> Search[P, M]:
        """Return a search of a state that keeps to this effort."""
        root, budget = self.position(state), self.effort.budget(seconds * SEARCH_SHARE)
        return Search(self.tree, root, budget, self.rng, self.earlier(state), self.effort.depth)

    def chance(self, line: Line[M]) -> float:
        """Return the score to expect after a line, from 0 to 1."""
        if line.is_proven:
            return 0.5 if line.score == 0 else float(line.score > 0)
        chance = (1 + math.tanh(line.score / self.tree.scale / 2)) / 2
        return min(max(chance, 1 - SUREST_ESTIMATE), SUREST_ESTIMATE)

    def _judgement(self, state: S, line: Line[M]) -> Judgement:
        move, *replies = (self.write_move(state, each) for each in (line.move, *line.replies))
        reason = self.reason(state, line)
        return Judgement(move, self.chance(line), line.is_proven, reason, tuple(replies))
