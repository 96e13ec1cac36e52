"""Where the squares of a board lie on a canvas, and what their rows and columns are called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias, TypeVar

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

Square: TypeAlias = tuple[int, int]
"""A row and a column, from the top left of a board that is not flipped."""

SIZES = ((15, 7), (13, 6), (11, 5), (9, 4), (7, 3), (5, 2), (3, 1))
"""The columns and rows of characters that look square, largest first. Each has a middle column."""


@dataclass(frozen=True, slots=True)
class Squares:
    """The layout of a board, with the rows' names to the left and the columns' names above."""

    square_width: int
    square_height: int
    rows: int = 8
    columns: int = 8
    is_flipped: bool = False
    """Whether it is seen from the other side."""
    left: int = 3
    top: int = 1
    gap: int = 0
    """The room for a line between two squares."""

    @classmethod
    @lru_cache(maxsize=64)
    def fit(cls, width: int, height: int, *, is_flipped: bool = False) -> "Squares":
        """Return the largest board of eight squares a side that fits, or else the smallest."""
        boards = [cls(*size, is_flipped=is_flipped) for size in SIZES]
        # Squares that can show a piece are worth more than margins.
        boards[-1:-1] = [replace(boards[-2], left=0, top=top) for top in (1, 0)]
        return largest(boards, width, height)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of one square."""
        return self.square_width, self.square_height

    @property
    def right(self) -> int:
        """The column after the last square."""
        return self.left + self.columns * (self.square_width + self.gap) - self.gap

    @property
    def bottom(self) -> int:
        """The row after the last square."""
        return self.top + self.rows * (self.square_height + self.gap) - self.gap

    @property
    def extent(self) -> tuple[int, int]:
        """The width and height of the whole picture."""
        return self.right, self.bottom

    def __iter__(self) -> Iterator[Square]:
        return (divmod(index, self.columns) for index in range(self.rows * self.columns))

    def corner(self, square: Square) -> tuple[int, int]:
        """Return the x and y of a square's top left."""
        row, column = self._as_seen(square)
        x, y = column * (self.square_width + self.gap), row * (self.square_height + self.gap)
        return self.left + x, self.top + y

    def between(self, start: Square, end: Square, share: float) -> tuple[int, int]:
        """Return the top left of a piece that has gone a `share` of its way."""
        (x, y), (end_x, end_y) = self.corner(start), self.corner(end)
        return round(x + (end_x - x) * share), round(y + (end_y - y) * share)

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square under a click."""
        column, across = divmod(x - self.left, self.square_width + self.gap)
        row, down = divmod(y - self.top, self.square_height + self.gap)
        is_inside = 0 <= row < self.rows and 0 <= column < self.columns
        is_on_line = across == self.square_width or down == self.square_height
        return self._as_seen((row, column)) if is_inside and not is_on_line else None

    def step(self, cursor: Square, across: int, down: int) -> Square:
        """Return the square beside the cursor, as the board is seen. It stops at the edges."""
        row, column = self._as_seen(cursor)
        row = min(max(row + down, 0), self.rows - 1)
        return self._as_seen((row, min(max(column + across, 0), self.columns - 1)))

    def label(
        self, canvas: Canvas, look: Look, rows: Sequence[str], columns: Sequence[str]
    ) -> None:
        """Name the rows and columns in the margins, or where there is none, in the squares."""
        beside, inside = Pen(look.palette.number), Pen("#ffffff")
        for row, name in enumerate(rows):
            y = self.corner((row, 0))[1] + (self.square_height - 1) // 2
            canvas.text(0, y, name.rjust(min(self.left, 2)), beside if self.left else inside)
        across = self.square_width // 2 if self.top else self.square_width - 1
        for column, name in enumerate(columns):
            canvas.text(
                self.corner((0, column))[0] + across, 0, name, beside if self.top else inside
            )

    def _as_seen(self, square: Square) -> Square:
        row, column = square
        return (self.rows - 1 - row, self.columns - 1 - column) if self.is_flipped else square


L = TypeVar("L", bound=Squares)


def largest(layouts: Sequence[L], width: int, height: int) -> L:
    """Return the first layout that fits, or failing that the last."""
    fitting = (each for each in layouts if each.extent[0] <= width and each.extent[1] <= height)
    return next(fitting, layouts[-1])
