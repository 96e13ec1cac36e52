"""Where a board's cells lie on a canvas."""

from dataclasses import dataclass
from typing import Self

from parlour.games.ladders.board import Board
from parlour_tui.drawing.stencil import Place

MIN_HEIGHT = 2
"""One row for a cell's number, and one for tokens."""
MAX_HEIGHT = 7
_NARROW, _USUAL = 4, 6
"""The widths of a cell that holds only its number or a token, and of one with a label too."""
_USUAL_ROOM = 60


@dataclass(frozen=True)
class Grid:
    """A board with cells of `width` × `height` characters, inside a frame `margin` thick."""

    board: Board
    width: int
    height: int
    margin: int = 0

    @classmethod
    def fitting(cls, board: Board, columns: int, rows: int) -> Self:
        """Return the largest grid that fits, or if none does, the smallest that is readable."""
        size = max(board.size, 1)
        # A cell has to hold a number and where it leads, as in "847↓326".
        narrowest = max(len(f"{board.goal - 1}↑{board.goal}"), _USUAL)
        if size * _NARROW <= columns < min(size * narrowest, _USUAL_ROOM):
            narrowest = (
                _NARROW  # On a narrow screen, whole rows are worth more than snakes' labels.
            )
        width = max(columns // size, narrowest)
        height = max(min(rows // size, max(width // 2, 3), MAX_HEIGHT), MIN_HEIGHT)
        width = max(min(width, 3 * height + (height == MIN_HEIGHT)), narrowest)
        framed = width * size + 2 <= columns and height * size + 2 <= rows
        return cls(board, width, height, int(framed))

    @property
    def columns(self) -> int:
        """The width of the whole board."""
        return self.board.size * self.width + 2 * self.margin

    @property
    def rows(self) -> int:
        """The height of the whole board."""
        return self.board.size * self.height + 2 * self.margin

    @property
    def tall(self) -> bool:
        """Whether a cell has a row both above and below its centre."""
        return self.height > MIN_HEIGHT

    @property
    def narrow(self) -> bool:
        """Whether a cell has no room for a label beside its number."""
        return self.width < _USUAL

    @property
    def small(self) -> bool:
        """Whether cells are so low or narrow that shapes must be slim, or they would tangle."""
        return self.narrow or not self.tall

    @property
    def roomy(self) -> bool:
        """Whether cells are large enough for ornament."""
        return self.height > MIN_HEIGHT + 1

    @property
    def cells(self) -> range:
        """The cells that have a square. A faulty board may name others."""
        return range(1, self.board.size**2 + 1)

    def corner(self, cell: int) -> Place:
        """Return the top left character of a cell."""
        column, row = self.board.locate(cell)
        down = self.board.size - 1 - row
        return self.margin + column * self.width, self.margin + down * self.height

    def centre(self, cell: int) -> Place:
        """Return the character on which a lone token stands. Cell 0 lies below cell 1."""
        x, y = self.corner(max(cell, 1))
        return x + self.width // 2, y + self.height // 2 if cell else self.rows

    def cell_at(self, x: int, y: int) -> int | None:
        """Return the cell that holds a character, if any does."""
        size = self.board.size
        column, down = (x - self.margin) // self.width, (y - self.margin) // self.height
        if 0 <= column < size and 0 <= down < size:
            return self.board.cell_at(column, size - 1 - down)
        return None
