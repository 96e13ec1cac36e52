"""Iterative deepening over a principal variation search."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Generic

from parlour.bots.budget import Budget, OutOfBudget
from parlour.bots.search.tree import M, P, Tree

WIN = 1_000_000
"""The score of a game that is won. Each ply that the win is away takes one off."""
MAX_PLY = 120
TABLE_SIZE = 100_000
"""The most positions that are remembered, which take some 30 MB."""
DECIDED = WIN - 10 * MAX_PLY
"""A score beyond this is a proven win or loss."""

_TO_THE_END = 1_000
"""The depth of a table entry that rests on no estimate."""
_CHECK_EVERY = 32


@dataclass(frozen=True, slots=True)
class Line(Generic[M]):
    """A move, what it is worth to its maker, and how the game may go on."""

    move: M
    score: int
    depth: int
    is_proven: bool
    replies: tuple[M, ...] = ()
    """The best play after it, as far as that is known."""

    @property
    def plies_to_end(self) -> int | None:
        """In a proven win or loss, the most plies that the winner needs, with this one."""
        return WIN - abs(self.score) if abs(self.score) > DECIDED else None


class Search(Generic[P, M]):
    """Searches one position. `earlier` holds those before it, which it would be a draw to repeat.

    `rng` decides between equal moves. Whatever the budget, one ply is searched, to have an answer.
    """

    def __init__(
        self,
        tree: Tree[P, M],
        root: P,
        budget: Budget,
        rng: Random,
        earlier: Iterable[P] = (),
        depth: int | None = None,
    ) -> None:
        self.nodes = self._counted = 0
        self._tree, self._budget, self._rng, self._depth = tree, budget, rng, depth or MAX_PLY // 2
        self._next_check = math.inf
        self._estimates = 0
        """Counts guesses. A part of the search that adds none is a proof."""
        self._table: dict[Hashable, tuple[int, int, int, M | None]] = {}
        """The depth searched, the least and the most that a position is worth, and its move."""
        self._history: defaultdict[M, int] = defaultdict(int)
        """Lower for quiet moves that have often been best."""
        self._path = {tree.key(position) for position in (*earlier, root)}
        moves = [*tree.captures(root), *tree.quiet_moves(root)]
        rng.shuffle(moves)
        self._children = {m: child for m in moves if (child := tree.play(root, m)) is not None}

    def best(self, noise: float = 0) -> Line[M]:
        """Return the best move, of which there must be one.

        `noise` is the standard deviation of an error about each move that is not won or lost.
        """
        errors = {move: round(self._rng.gauss(0, noise)) if noise else 0 for move in self._children}

        def seeming(line: Line[M]) -> int:
            return line.score if line.plies_to_end else line.score + errors[line.move]

        lines = sorted(self._weigh(self._children, 1), key=seeming, reverse=True)
        order, best = [line.move for line in lines], lines[0]
        with suppress(OutOfBudget):
            for depth in self._deeper() if len(order) > 1 else ():
                if best.plies_to_end and best.plies_to_end < depth:
                    break
                estimates = self._estimates
                best = self._line(order[0], depth)
                for move in order[1:]:
                    alpha = best.score if best.plies_to_end else seeming(best) - errors[move]
                    if line := self._if_better(move, depth, alpha):
                        best = max(best, line, key=seeming)
                order.remove(best.move)
                order.insert(0, best.move)
                if self._estimates == estimates:
                    break
        return best

    def judge(self, most: int | None = None, including: M | None = None) -> list[Line[M]]:
        """Return moves with scores of their own, all to one depth, the best first.

        It gets deeper if it is asked only for the `most` best, and the one to be `including`.
        """
        lines = self._weigh(self._children, 1)
        order, most = [line.move for line in lines], most or len(lines)
        with suppress(OutOfBudget):
            for depth in self._deeper():
                if all(line.is_proven for line in lines):
                    break
                proven = {line.move: line for line in lines if line.is_proven}
                deeper: list[Line[M]] = []
                for move in order:
                    if move in proven or move == including or len(deeper) < most:
                        deeper.append(proven.get(move) or self._line(move, depth))
                    elif line := self._if_better(move, depth, deeper[most - 1].score):
                        deeper.append(line)
                    deeper.sort(key=_score, reverse=True)
                lines, order = (
                    deeper,
                    list(dict.fromkeys([*(each.move for each in deeper), *order])),
                )
                if all(line.is_proven for line in lines) and lines[0].score < DECIDED:
                    most = len(order)  # Only a win is sure to be the best, unless all are known.
                    lines = self._weigh(order, depth)
        return [line for index, line in enumerate(lines) if index < most or line.move == including]

    def beats(self, move: M, depth: int, score: int) -> bool:
        """Whether a move is worth more than `score`, which is cheaper to learn than its worth."""
        return -self._search(self._children[move], depth - 1, -score - 1, -score, 1) > score

    def _if_better(self, move: M, depth: int, alpha: int) -> Line[M] | None:
        if not self.beats(move, depth, alpha):
            return None
        line = self._line(move, depth, alpha)
        return line if line.score > alpha else None

    def _deeper(self) -> range:
        self._next_check = 0
        return range(2, self._depth + 1)

    def _weigh(self, moves: Iterable[M], depth: int) -> list[Line[M]]:
        return sorted((self._line(move, depth) for move in moves), key=_score, reverse=True)

    def _line(self, move: M, depth: int, alpha: int = -WIN) -> Line[M]:
        child, estimates = self._children[move], self._estimates
        score = -self._search(child, depth - 1, -WIN, -alpha, 1)
        is_proven = abs(score) > DECIDED or self._estimates == estimates
        return Line(move, score, depth, is_proven, tuple(self._replies(child, depth)))

    def replies(self, move: M, most: int) -> Iterator[M]:
        """Yield the best play after a move, as far as it has been found."""
        return self._replies(self._children[move], most)

    def _replies(self, position: P | None, most: int) -> Iterator[M]:
        for _ in range(most):
            if position is None or not (entry := self._table.get(self._tree.key(position))):
                return
            if (move := entry[3]) is None:
                return
            yield move
            position = self._tree.play(position, move)

    def _search(self, position: P, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Return the position's score, or a bound on it if that lies outside the window."""
        tree = self._tree
        self.nodes += 1
        if self.nodes >= self._next_check:
            self._check_budget()
        if tree.can_repeat:
            if tree.is_drawn(position):
                return 0
            if tree.key(position) in self._path:
                self._estimates += 1
                return 0
        is_forced = tree.is_forced(position)
        if (depth <= 0 and not is_forced) or ply >= MAX_PLY:
            return self._quiesce(position, alpha, beta, ply)

        key, first, estimates = tree.key(position), None, self._estimates
        if entry := self._table.get(key):
            searched, least, most, first = entry
            if searched >= depth:
                least, most = _from_table(least, ply), _from_table(most, ply)
                if least >= beta or most <= alpha or least == most:
                    self._estimates += searched != _TO_THE_END
                    return least if least >= beta else most

        may_prune = depth >= 3 and not is_forced and beta - alpha == 1 and abs(beta) < DECIDED
        if may_prune and self._is_too_good(position, depth, beta, ply):
            self._estimates += 1
            return beta

        may_reduce = depth >= 3 and not is_forced and tree.reduces_late_moves
        best, best_move, floor, tried = -WIN, None, alpha, 0
        self._path.add(key)
        for move, is_quiet in self._ordered(position, first):
            if (child := tree.play(position, move)) is None:
                continue
            tried += 1
            is_late = may_reduce and is_quiet and tried > 3 and not tree.is_forced(child)
            score = alpha + 1
            if is_late:
                reduced = depth - 2 - (tried > 8 and depth > 3)
                score = -self._search(child, reduced, -alpha - 1, -alpha, ply + 1)
            if score > alpha and tried > 1 and depth > 1 and beta - alpha > 1:
                score = -self._search(child, depth - 1, -alpha - 1, -alpha, ply + 1)
            if score > alpha:
                score = -self._search(child, depth - 1, -beta, -alpha, ply + 1)
            if score > best:
                best, best_move = score, move
                if score >= beta:
                    self._history[move] -= is_quiet * depth * depth
                    break
                alpha = max(alpha, score)
        self._path.discard(key)
        if not tried:
            return tree.result(position) * (WIN - ply)

        if len(self._table) >= TABLE_SIZE:
            self._table.clear()
        stored = _from_table(best, -ply)
        self._table[key] = (
            _TO_THE_END if self._estimates == estimates else depth,
            stored if best > floor else -2 * WIN,
            stored if best < beta else 2 * WIN,
            best_move,
        )
        return best

    def _quiesce(self, position: P, alpha: int, beta: int, ply: int) -> int:
        """Return the score once the captures that are worth making have been made."""
        tree = self._tree
        self._estimates += 1
        best = standing = tree.evaluate(position)
        if best >= beta or ply >= MAX_PLY:
            return best
        for move in tree.good_captures(position, alpha - standing):
            if (child := tree.play(position, move)) is not None:
                best = max(best, -self._search(child, 0, -beta, -max(alpha, best), ply + 1))
                if best >= beta:
                    break
        return best

    def _is_too_good(self, position: P, depth: int, beta: int, ply: int) -> bool:
        """Whether the mover would reach `beta` even without moving."""
        skipped = self._tree.skip(position)
        if skipped is None or self._tree.evaluate(position) < beta:
            return False
        return -self._search(skipped, depth - 3 - (depth > 6), -beta, 1 - beta, ply + 1) >= beta

    def _ordered(self, position: P, first: M | None) -> Iterator[tuple[M, bool]]:
        """Yield each move and whether it is quiet. An early cut-off saves finding the others."""
        if first is not None:
            yield first, False
        for move in self._tree.captures(position):
            if move != first:
                yield move, False
        for move in sorted(self._tree.quiet_moves(position), key=self._history.__getitem__):
            if move != first:
                yield move, True

    def _check_budget(self) -> None:
        self._budget.spend(self.nodes - self._counted)
        self._counted = self.nodes
        if self._budget.is_spent:
            raise OutOfBudget
        self._next_check = self.nodes + _CHECK_EVERY


def _score(line: Line[M]) -> int:
    return line.score


def _from_table(score: int, ply: int) -> int:
    """The table counts the plies to a win from its own position, and the search from the root."""
    if score > DECIDED:
        return score - ply
    return score + ply if score < -DECIDED else score
