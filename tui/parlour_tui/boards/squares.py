"""What boards of squares share: their size, their coordinates, and finding a square."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from parlour_tui.boards.view import DIRECTIONS
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

Square: TypeAlias = tuple[int, int]
"""A row and a column, from the top left of a board that is not flipped."""

SIZES = ((15, 7), (13, 6), (11, 5), (9, 4), (7, 3), (5, 2), (3, 1))
"""The columns and rows of characters that look square, largest first. Each has a middle column."""

_LEFT, _TOP = 3, 1


@dataclass(frozen=True, slots=True)
class Squares:
    """Where each square lies, with the rows' names to the left and the columns' names above."""

    square_width: int
    square_height: int
    rows: int = 8
    columns: int = 8
    is_flipped: bool = False
    """Whether it is seen from the other side."""

    @classmethod
    @lru_cache(maxsize=64)
    def fit(
        cls,
        width: int,
        height: int,
        *,
        rows: int = 8,
        columns: int = 8,
        is_flipped: bool = False,
        sizes: tuple[tuple[int, int], ...] = SIZES,
    ) -> "Squares":
        """Return the largest board that fits, or failing that the smallest."""
        boards = [cls(*size, rows, columns, is_flipped) for size in sizes]
        fitting = (each for each in boards if each.width <= width and each.height <= height)
        return next(fitting, boards[-1])

    @property
    def width(self) -> int:
        """The width of the whole picture."""
        return _LEFT + self.columns * self.square_width

    @property
    def height(self) -> int:
        """The height of the whole picture."""
        return _TOP + self.rows * self.square_height

    def __iter__(self) -> Iterator[Square]:
        return (divmod(index, self.columns) for index in range(self.rows * self.columns))

    def corner(self, square: Square) -> tuple[int, int]:
        """Return the x and y of a square's top left."""
        row, column = self._as_seen(square)
        return _LEFT + column * self.square_width, _TOP + row * self.square_height

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square under a click."""
        row, column = (y - _TOP) // self.square_height, (x - _LEFT) // self.square_width
        is_inside = 0 <= row < self.rows and 0 <= column < self.columns
        return self._as_seen((row, column)) if is_inside else None

    def step(self, cursor: Square, key: str) -> Square:
        """Return where a key takes the cursor, which stops at the edges. Most keys leave it."""
        (row, column), (across, down) = self._as_seen(cursor), DIRECTIONS.get(key, (0, 0))
        row = min(max(row + down, 0), self.rows - 1)
        return self._as_seen((row, min(max(column + across, 0), self.columns - 1)))

    def blank(self, look: Look, rows: Sequence[str] = (), columns: Sequence[str] = ()) -> Canvas:
        """Return a new canvas for the squares, with the names of the rows and columns."""
        canvas, pen = Canvas(self.width, self.height, look.plain), Pen(look.palette.number)
        for row, name in enumerate(rows):
            y = self.corner((row, 0))[1] + (self.square_height - 1) // 2
            canvas.text(0, y, name.rjust(_LEFT - 1), pen)
        for column, name in enumerate(columns):
            canvas.text(self.corner((0, column))[0] + self.square_width // 2, 0, name, pen)
        return canvas

    def _as_seen(self, square: Square) -> Square:
        row, column = square
        return (self.rows - 1 - row, self.columns - 1 - column) if self.is_flipped else square


def bracket(tile: Canvas, corners: str, sides: str, pen: Pen) -> None:
    """Mark one square's picture at its four `corners`, or if it is one row high, its `sides`."""
    right, bottom = tile.width - 1, tile.height - 1
    places = [(0, 0), (right, 0), (0, bottom), (right, bottom)]
    for (x, y), char in zip(places, corners if bottom else sides, strict=False):
        tile.put(x, y, char, pen)


def mark_cursor(tile: Canvas, pen: Pen, look: Look) -> None:
    """Mark one square's picture as the one under the cursor."""
    bracket(tile, look.glyph("┏┓┗┛", "[][]"), "[]", pen)
