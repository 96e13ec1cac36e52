"""The pieces on a grid, and how many each seat has in every row, column and diagonal."""

from dataclasses import dataclass
from typing import Self, TypeAlias

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from 0 at the top left."""

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
"""The step down and across along a row, a column and each diagonal."""

EMPTY = 0xFF


@dataclass(frozen=True, slots=True)
class Board:
    """An immutable grid. Win rules read it through `owner` and `count`."""

    width: int
    height: int
    cells: bytes
    """The seat on each cell, or `EMPTY`, in reading order."""
    _counters: bytes

    @classmethod
    def empty(cls, width: int, height: int, players: int) -> Self:
        """Return a board with no pieces."""
        counters = bytes(players * len(DIRECTIONS) * (width + height))
        return cls(width, height, bytes([EMPTY]) * (width * height), counters)

    def owner(self, row: int, column: int) -> int | None:
        """Return the seat whose piece is there, or None if it is empty or off the board."""
        if 0 <= row < self.height and 0 <= column < self.width:
            seat = self.cells[row * self.width + column]
            if seat != EMPTY:
                return seat
        return None

    def count(self, seat: int, row: int, column: int) -> tuple[int, ...]:
        """Count a seat's pieces on the four whole lines through a cell, in constant time.

        They are its row, its column, the diagonal that falls to the right and the one that rises.
        """
        return tuple([self._counters[index] for index in self._counters_of(seat, row, column)])

    def landing(self, column: int) -> Cell | None:
        """Return where a piece dropped into `column` comes to rest, or None if that is full."""
        row = self.cells[column :: self.width].rfind(EMPTY)
        return None if row < 0 else (row, column)

    def place(self, seat: int, row: int, column: int) -> "Board":
        """Return this board with one more piece, on a cell that is empty."""
        cells, counters = bytearray(self.cells), bytearray(self._counters)
        cells[row * self.width + column] = seat
        for index in self._counters_of(seat, row, column):
            counters[index] += 1
        return Board(self.width, self.height, bytes(cells), bytes(counters))

    def _counters_of(self, seat: int, row: int, column: int) -> tuple[int, int, int, int]:
        span = self.width + self.height
        first = seat * len(DIRECTIONS) * span
        return (
            first + row,
            first + span + column,
            first + 2 * span + row - column + self.width,
            first + 3 * span + row + column,
        )
