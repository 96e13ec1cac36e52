"""Joins the chess search to the shared one, which deepens it and chooses among the first moves."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from inspect import isfunction
from itertools import chain
from math import inf
from random import Random

from parlour.bots.budget import Budget, OutOfBudget
from parlour.bots.chess import table
from parlour.bots.chess.evaluation import evaluate
from parlour.bots.chess.moves import FIELDS, MOVE, identity
from parlour.bots.chess.network import NOTES, new_network
from parlour.bots.chess.ordering import DEEPEST, LONGEST_QUIET, NODES_LEFT, PRUNES_FROM, WORK
from parlour.bots.chess.position import Move, Node
from parlour.bots.compiler import Numbers
from parlour.bots.search import Search, Tree
from parlour.bots.search.alphabeta import DECIDED, WIN

_LARGE_TABLE, _SMALL_TABLE = 1 << 21, 1 << 15
_FIRST_SLICE, _SLICE_SHARE = 300, 0.8
_ENDLESS = 1 << 60
_FIRST_WINDOW = 25
_SHALLOW = 2
"""A search this deep tries every move, as the levels that stop there are tuned to do."""


class ChessTree(Tree[Node, Move]):
    """Scores are in hundredths of a pawn."""

    scale = 235

    def quiet_moves(self, node: Node) -> list[Move]:
        return node.moves()

    def play(self, node: Node, move: Move) -> Node | None:
        return node.play(move)

    def evaluate(self, node: Node) -> int:
        return evaluate([*node], 0, [0] * NOTES, new_network())

    def result(self, node: Node) -> int:
        return -node.in_check


class ChessSearch(Search[Node, Move]):
    """A search of one position by `run`, which is `search.search`, compiled or not.

    Both find the same in the same number of nodes. Those that go by the clock share one table, so
    that each gains by what was found of the positions around it.
    """

    def __init__(
        self,
        run: Callable[..., int],
        line: Sequence[Node],
        longest_quiet: int,
        budget: Budget,
        rng: Random,
        depth: int | None = None,
    ) -> None:
        """`line` ends at the position, after those that it would be a draw to repeat."""
        super().__init__(ChessTree(), line[-1], budget, rng, depth=depth or DEEPEST // 2)
        self._run, self._is_plain = run, isfunction(run)
        self._seconds = budget.seconds_left
        self._at = len(line) * FIELDS
        self._board = self._numbers(chain(*line), (DEEPEST + 2) * FIELDS)
        self._work, self._network = self._numbers((), WORK), new_network()
        self._work[LONGEST_QUIET] = longest_quiet
        is_small = budget.nodes_left < 4 * _SMALL_TABLE or (depth or inf) <= 2 * _SHALLOW
        size = _SMALL_TABLE if is_small else _LARGE_TABLE
        is_timed = self._seconds < budget.nodes_left == inf
        self._known = _shared_table() if is_timed else _table(size)

    def _search(self, position: Node, depth: int, alpha: int, beta: int, ply: int) -> int:
        self._board[self._at : self._at + FIELDS] = self._numbers(position)
        self._work[PRUNES_FROM] = DEEPEST if self._depth <= _SHALLOW and depth < _SHALLOW else 0
        if beta - alpha > 1 and depth > 3:
            score = self._aspire(position, depth, alpha, beta)
        elif depth > 3 and position.quiet and not position.in_check:
            # A quiet move is first tried less deeply, as it is further down.
            score = self._score(depth - 1 - depth // 5, alpha, beta)
            score = score if score >= beta else self._score(depth, alpha, beta)
        else:
            score = self._score(depth, alpha, beta)
        self._estimates += bool(score or any(map(position.play, position.moves())))
        return score

    def _aspire(self, position: Node, depth: int, alpha: int, beta: int) -> int:
        """Search in a window about the last score, which is cheaper, and widen it until it fits."""
        entry = self._entry(position)
        score = min(max(table.score_of(entry, 1) if entry else 0, alpha), beta)
        width = _FIRST_WINDOW if abs(score) < DECIDED else 2 * WIN
        low, high = max(score - width, alpha), min(score + width, beta)
        while True:
            score, width = self._score(depth, low, high), 3 * width
            if alpha < low and score <= low:
                low = max(score - width, alpha)
            elif high < beta and score >= high:
                high = min(score + width, beta)
            else:
                return score

    def _score(self, depth: int, alpha: int, beta: int) -> int:
        """Search in slices, since compiled code has no clock. Each leaves its work in the table."""
        work, arrays = self._work, (self._board, self._work, self._known, self._network)
        while (nodes := self._next_slice()) > 0:
            work[NODES_LEFT] = nodes
            score = self._run(*arrays, self._at, 1, depth, alpha, beta)
            self.nodes += (spent := nodes - max(work[NODES_LEFT], 0))
            self._budget.spend(spent)
            if work[NODES_LEFT] >= 0:
                return score
        raise OutOfBudget

    def _next_slice(self) -> int:
        budget = self._budget
        if self._next_check == inf:  # The first ply is searched whatever the budget.
            return _ENDLESS
        if budget.is_spent or self._seconds == inf:
            return 0 if budget.is_spent else int(min(budget.nodes_left, _ENDLESS))
        left = budget.seconds_left
        rate = self.nodes / max(self._seconds - left, 1e-6)
        return int(min(max(rate * left * _SLICE_SHARE, _FIRST_SLICE), budget.nodes_left))

    def _replies(self, position: Node | None, most: int) -> Iterator[Move]:
        for _ in range(most):
            if position is None or not (number := self._entry(position) & MOVE):
                return
            yield (move := Move.unpack(number))
            position = position.play(move)

    def _entry(self, position: Node) -> int:
        return table.look_up(self._known, identity([*position], 0))

    def _numbers(self, numbers: Iterable[int], room: int = 0) -> Numbers:
        """Compiled code needs arrays with a sign, and plain Python needs masks without one."""
        if self._is_plain:
            return [*numbers] + [0] * room
        signed = array("q", [each - (each >> 63 << 64) if each > 0 else each for each in numbers])
        return signed + _table(room) if room else signed


def _table(size: int) -> "array[int]":
    return array("q", [0]) * size


@cache
def _shared_table() -> "array[int]":
    return _table(_LARGE_TABLE)
