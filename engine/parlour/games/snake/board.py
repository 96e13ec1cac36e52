"""The walled rectangle that snakes move on."""

from dataclasses import dataclass
from typing import TypeAlias

Cell: TypeAlias = int
"""A cell's number, counted from 0 along each row from the top left."""

STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
"""The rows and columns that each move adds."""
DIRECTIONS = tuple(STEPS)
OPPOSITE = {"up": "down", "right": "left", "down": "up", "left": "right"}


@dataclass(frozen=True, slots=True)
class Board:
    """A board's size, and how its cells lie."""

    width: int
    height: int

    @property
    def area(self) -> int:
        """The number of cells."""
        return self.width * self.height

    def cell(self, row: int, col: int) -> Cell | None:
        """Return the cell at a position, or None if that is off the board."""
        if 0 <= row < self.height and 0 <= col < self.width:
            return row * self.width + col
        return None

    def position(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column."""
        return divmod(cell, self.width)

    def neighbour(self, cell: Cell, direction: str) -> Cell | None:
        """Return the next cell in a direction, or None at a wall."""
        row, col = divmod(cell, self.width)
        down, across = STEPS[direction]
        return self.cell(row + down, col + across)

    def distance(self, one: Cell, other: Cell) -> int:
        """Return the steps between two cells with nothing in the way."""
        (row, col), (other_row, other_col) = self.position(one), self.position(other)
        return abs(row - other_row) + abs(col - other_col)

    def starts(self) -> tuple[tuple[Cell, str], ...]:
        """Return each seat's corner and heading. All run clockwise, so that none meet at once."""
        last = self.area - 1
        return (0, "right"), (last, "left"), (self.width - 1, "down"), (last + 1 - self.width, "up")
