"""What makes a win: the strategy, and the two that are built in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from parlour.core.errors import RuleError
from parlour.core.text import quoted
from parlour.games.in_a_row.board import DIRECTIONS, Board, Cell

SHORTEST_RUN = 2


class WinRule(ABC):
    """Judges each move. It must depend on the board alone, since moves get undone."""

    @abstractmethod
    def winning_cells(self, board: Board, row: int, column: int) -> Iterable[Cell]:
        """Return the cells with which the piece just placed here wins, or none if it does not."""

    def goal(self) -> str:
        """Return a few words to finish the sentence "The first to make ... wins"."""
        return "a winning pattern"


@dataclass(frozen=True)
class FullLine(WinRule):
    """A whole row, column or diagonal of a square board, told from the board's counters."""

    def winning_cells(self, board: Board, row: int, column: int) -> Iterable[Cell]:
        seat = board.owner(row, column)
        if seat is None or board.width not in board.count(seat, row, column):
            return ()
        return _runs(board, row, column, board.width)

    def goal(self) -> str:
        return "a full line"


@dataclass(frozen=True)
class KInARow(WinRule):
    """`k` pieces next to each other in any direction, or more unless it is `exact`."""

    k: int
    exact: bool = False

    def __post_init__(self) -> None:
        if type(self.k) is not int or self.k < SHORTEST_RUN:
            raise RuleError(
                f"k must be a whole number from {SHORTEST_RUN}, not {quoted(self.k)}.", "k"
            )

    def winning_cells(self, board: Board, row: int, column: int) -> Iterable[Cell]:
        return _runs(board, row, column, self.k, self.exact)

    def goal(self) -> str:
        return f"{'exactly ' if self.exact else ''}{self.k} in a row"


def _runs(board: Board, row: int, column: int, length: int, exact: bool = False) -> list[Cell]:
    """Return the cells of every unbroken run through a piece that is long enough to win."""
    seat = board.owner(row, column)
    if seat is None:
        return []
    cells: list[Cell] = []
    for down, across in DIRECTIONS:
        first, last = 0, 0
        while board.owner(row + (first - 1) * down, column + (first - 1) * across) == seat:
            first -= 1
        while board.owner(row + (last + 1) * down, column + (last + 1) * across) == seat:
            last += 1
        run = last - first + 1
        if run == length or (run > length and not exact):
            cells += [(row + n * down, column + n * across) for n in range(first, last + 1)]
    return cells
