"""What every way of drawing the board has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from parlour.games.snake.board import Board, Cell
from parlour_tui.boards.snake.inks import Inks
from parlour_tui.boards.snake.pieces import Pieces
from parlour_tui.drawing.canvas import Canvas, Colour, Pen


class Window(NamedTuple):
    """The part of the whole picture that is in view, in characters."""

    x: int
    y: int
    width: int
    height: int


@lru_cache(maxsize=512)
def pen_for(ink: Colour, paper: Colour, *, reverse: bool = False) -> Pen:
    """Return a pen for the floor or what is on it.

    Faces are bold, so all are: a change of pen is short only where one thing differs.
    """
    return Pen(ink, paper, bold=True, reverse=reverse)


class Skin(ABC):
    """Keeps a picture of the board at one scale, and repaints only the cells that change.

    A cell is `pitch` characters wide and half as many high, which looks square.
    """

    def __init__(self, board: Board, inks: Inks, pitch: int) -> None:
        self.board, self.inks, self.pitch = board, inks, pitch
        self._window = Window(0, 0, 0, 0)
        self._canvas = Canvas(0, 0, inks.look.plain)
        self._pieces: Pieces | None = None

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The width and height of the whole picture, walls included."""

    def centre(self, cell: Cell) -> tuple[int, int]:
        """Return the character of the whole picture that lies in the middle of a cell."""
        row, col = self.board.position(cell)
        return 1 + col * self.pitch + self.pitch // 2, 1 + (row * self.pitch + self.pitch // 2) // 2

    def paint(self, pieces: Pieces, window: Window) -> Canvas:
        """Return a canvas of the caller's own."""
        before = self._pieces
        if before is None or window != self._window:
            self._window = window
            self._canvas = Canvas(window.width, window.height, self.inks.look.plain)
            self._clear()
            self._update(pieces, pieces.covered())
        elif pieces.state is not before.state:
            self._update(pieces, pieces.changed_since(before))
        self._pieces = pieces
        return self._canvas.copy()

    @abstractmethod
    def _clear(self) -> None:
        """Paint the walls and the empty floor on a new canvas."""

    @abstractmethod
    def _update(self, pieces: Pieces, cells: Iterable[Cell]) -> None:
        """Repaint the segments of `cells`, and all the figures."""

    def _put(self, x: int, y: int, char: str, pen: Pen) -> None:
        left, top, width, height = self._window
        if 0 <= x - left < width and 0 <= y - top < height:
            self._canvas.rows[y - top][x - left] = char, pen
