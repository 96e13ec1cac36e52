"""Searching ever deeper, for a time or for a number of positions."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from inspect import isfunction
from math import isinf
from typing import NamedTuple

from parlour.bots.budget import Budget
from parlour.bots.compiler import Numbers, fastest
from parlour.bots.gomoku import patterns, search
from parlour.bots.gomoku.search import BEST, FIRST_CELL, NODES_LEFT, STRIDE, WINNING, WON

_LARGEST_TABLE = 400_009
_FIRST_SLICE, _SLICE_SHARE = 200, 0.7
_DEEPEST = 200


class Verdict(NamedTuple):
    """A row and a column, and the lead that was seen there. Even a win is only an estimate."""

    cell: tuple[int, int]
    lead: int

    @property
    def is_winning(self) -> bool:
        """Whether the search found no defence."""
        return self.lead > WINNING


class Thinker:
    """One position, in which side 0 is to move and cannot make five."""

    def __init__(
        self,
        size: tuple[int, int],
        stones: Iterable[tuple[int, int, int]],
        values: "array[int] | None" = None,
    ) -> None:
        """`size` is a width and a height, and a stone is a row, a column and a side."""
        self._values = values or patterns.learnt_values()
        self.state = _empty_board(*size)[:]
        for side in (0, 1):
            worths = (
                self._values[each >> side * search.PATTERN_BITS & search.PATTERN]
                for each in self.state[: search.LINES]
            )
            self.state[search.SUMS + side] = sum(worths) - (search.LINES - 1) * patterns.EVEN
        for row, column, side in stones:
            cell = FIRST_CELL + row * STRIDE + column
            search.place(self.state, patterns.shapes(), self._values, cell, side)

    def think(self, budget: Budget) -> Verdict | None:
        """Search until the budget is spent. There is no verdict if no move can lead to a five."""
        for cell in range(search.LINES):
            if self._values[self.state[cell] >> search.PATTERN_BITS] & search.FIVE:
                return Verdict(divmod(cell - FIRST_CELL, STRIDE), 0)
        seconds = budget.seconds_left
        run, spent, lead, depth = fastest(search.search, wait=False), 0, 0, 2
        state, stack, shapes, values = self._tables(is_plain=isfunction(run))
        known = array("q", bytes(8 * int(min(4 * budget.nodes_left + 1, _LARGEST_TABLE))))
        # What a slice of work has found is in `known` for the next.
        while depth < _DEEPEST and abs(lead) <= WINNING:
            if (nodes := _next_slice(budget, spent, seconds)) <= 0:
                break
            stack[NODES_LEFT] = nodes
            score = run(state[:], stack, known, shapes, values, 0, 0, depth, -WON, WON)
            spent += nodes - stack[NODES_LEFT]
            budget.spend(nodes - stack[NODES_LEFT])
            if stack[NODES_LEFT] >= 0:
                lead, depth = score, depth + 2
        return Verdict(divmod(stack[BEST] - FIRST_CELL, STRIDE), lead) if stack[BEST] else None

    def _tables(self, *, is_plain: bool) -> Sequence[Numbers]:
        """Compiled code needs arrays, and plain Python is a quarter faster on lists."""
        if not is_plain:
            return self.state, array("q", bytes(8 * search.STACK)), patterns.shapes(), self._values
        is_learnt = self._values is patterns.learnt_values()
        values = _as_list(patterns.learnt_values) if is_learnt else self._values
        return list(self.state), [0] * search.STACK, _as_list(patterns.shapes), values


def _next_slice(budget: Budget, spent: int, seconds: float) -> int:
    """Return the nodes to search next. Compiled code has no clock, so time goes by its speed."""
    if isinf(left := budget.seconds_left):
        return int(budget.nodes_left)
    rate = spent / max(seconds - left, 1e-6)
    return int(rate * left * _SLICE_SHARE) if spent else _FIRST_SLICE


@cache
def _as_list(table: Callable[[], Numbers]) -> list[int]:
    shared: dict[int, int] = {}
    return [shared.setdefault(number, number) for number in table()]


@lru_cache(maxsize=8)
def _empty_board(width: int, height: int) -> "array[int]":
    state, shapes = array("q", bytes(8 * search.STATE)), patterns.shapes()
    state[search.LINES : search.SUMS] = array("q", [(1 << 56) - 1]) * (search.SUMS - search.LINES)
    state[search.BOX] = state[search.BOX + 2] = STRIDE
    cells = [(row, column) for row in range(height) for column in range(width)]
    for row, column in cells:
        for line, along, _ in search.lines_through(row, column):
            state[line] ^= patterns.WALL << 2 * along + 8
    for row, column in cells:
        state[FIRST_CELL + row * STRIDE + column] = sum(
            shapes[state[line] >> 2 * along & search.WINDOW] * search.SHAPES**way
            for way, (line, along, _) in enumerate(search.lines_through(row, column))
        )
    return state
