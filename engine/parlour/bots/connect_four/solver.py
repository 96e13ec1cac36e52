"""Exact answers about positions, within limits on nodes and time."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import TIMEOUT_MAX, Timer

from parlour.bots.budget import Budget, OutOfBudget
from parlour.bots.connect_four.position import Position
from parlour.bots.connect_four.search import CELLS, LIMIT, NODES, SCRATCH_SIZE, UNKNOWN, YES, Search

UNLIMITED = 1 << 62

# Enough to follow a forced line to a proof that is already in the table.
FEW_NODES = 32


class Solver:
    """Searches positions, and keeps what it proves in a table of `size` entries, best a prime."""

    def __init__(self, search: Search, size: int) -> None:
        self.search = search
        self._table = array("q", [0]) * size
        self._scratch = array("q", [0]) * SCRATCH_SIZE
        self._limit = UNLIMITED
        self._late = False

    @property
    def nodes(self) -> int:
        """The number of positions searched so far."""
        return self._scratch[NODES]

    @contextmanager
    def within(self, nodes: int) -> Iterator[None]:
        """Leave the block early once it has searched this many nodes."""
        outer = self._limit
        self._limit = min(outer, self.nodes + nodes)
        try:
            yield
        except OutOfBudget:
            if self._late or self.nodes >= outer:
                raise
        finally:
            self._limit = outer

    @contextmanager
    def during(self, budget: Budget) -> Iterator[None]:
        """Leave the block early once the budget's time is up. Does not nest."""
        # Compiled code cannot read the clock, so another thread takes its nodes away.
        self._late = budget.is_spent
        timer = Timer(min(budget.seconds_left, TIMEOUT_MAX), self._interrupt)
        timer.start()
        try:
            with suppress(OutOfBudget):
                yield
        finally:
            timer.cancel()
            timer.join()
            self._late = False

    def _interrupt(self) -> None:
        self._late = True
        self._scratch[LIMIT] = 0

    def reaches(self, position: Position, target: int) -> bool:
        """Whether the side to move can be sure of a score of `target` or more."""
        if position.ply == CELLS:
            return target <= 0
        if position.wins:
            return position.win_score(1) >= target
        # In this order, an interruption at any moment is either seen here or felt by the search.
        self._scratch[LIMIT] = self._limit
        if self._late:
            raise OutOfBudget
        answer = self.search(
            self._table,
            self._scratch,
            position.mine,
            position.filled,
            position.rival_threats,
            position.ply,
            target,
        )
        if answer == UNKNOWN:
            raise OutOfBudget
        return answer == YES

    def secures(self, position: Position, column: int, target: int) -> bool:
        """Whether playing `column` makes sure of a score of `target` or more."""
        if position.landing(column) & position.wins:
            return position.win_score(1) >= target
        return not self.reaches(position.play(column), 1 - target)

    def find_move(
        self, position: Position, target: int, rounds: Iterable[int] = (FEW_NODES, UNLIMITED)
    ) -> int | None:
        """Return a move that secures `target`, or None if there is none.

        In each of the `rounds` every move still in doubt gets that many nodes, so rounds that
        grow slowly find the move with about the smallest proof.
        """
        in_doubt = position.columns()
        for nodes in rounds:
            for column in tuple(in_doubt):
                with self.within(nodes):
                    if self.secures(position, column, target):
                        return column
                    in_doubt.remove(column)
            if not in_doubt:
                return None
        raise OutOfBudget

    def score(self, position: Position) -> int:
        """Return the exact score, which also tells how soon the game is won or lost."""
        low, high = -((CELLS - position.ply) // 2), position.win_score(1)
        while low < high:
            # Targets far from a draw end the search early, so they are the cheap ones to try.
            middle = (low + high) // 2
            middle = min(middle, -(-low // 2)) if middle <= 0 else max(middle, high // 2)
            if self.reaches(position, middle + 1):
                low = middle + 1
            else:
                high = middle
        return low
