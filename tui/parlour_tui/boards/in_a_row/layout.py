"""The style of a board, and the size of its squares in some room."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from parlour.games.in_a_row.game import InARow
from parlour_tui.boards.squares import Square, Squares, largest
from parlour_tui.drawing.look import Look


class Style(Enum):
    """How the cells are told apart."""

    RACK = auto()
    """A solid frame with round holes."""
    CHUTES = auto()
    """Upright lines between the columns: the rack of a plainer terminal."""
    RULED = auto()
    """The lines of noughts and crosses."""
    GRID = auto()
    """Thin lines, with stones on their crossings."""


# The columns and rows of a cell, largest first. Larger still would only cost bytes on each move.
# Discs want odd numbers, to have a middle for their letter, and crosses want even ones.
_SIZES = {
    Style.RACK: ((15, 7), (11, 5), (7, 3), (5, 2), (3, 1)),
    Style.CHUTES: ((16, 7), (14, 6), (12, 5), (10, 4), (7, 2), (5, 2), (3, 1)),
    Style.RULED: (*((2 * rows + 2, rows) for rows in range(11, 2, -1)), (7, 2), (3, 1)),
    Style.GRID: ((11, 5), (7, 3), (5, 2), (3, 1), (2, 1)),
}
_MOST_RULED = 6
_NARROWEST_MARKED = 3
_TALLEST_LANE = 3


@dataclass(frozen=True, slots=True)
class Layout(Squares):
    """Squares in one style, with the margins that it needs."""

    style: Style = Style.GRID
    lane: int = 0
    """The height of the strip above the board in which the next disc waits."""

    @property
    def is_cramped(self) -> bool:
        """Whether a square is too narrow for its marks, which then reach into the next."""
        return self.square_width < _NARROWEST_MARKED

    @property
    def extent(self) -> tuple[int, int]:
        return self.right + bool(self.lane or self.is_cramped), self.bottom + bool(self.lane)

    def square_at(self, x: int, y: int) -> Square | None:
        """Where discs fall, any height in a column gives its top."""
        return Squares.square_at(self, x, self.top if self.lane else y)


def has_stones(game: InARow) -> bool:
    """Whether a game is played with stones on a grid, which does not depend on the terminal."""
    return not game.gravity and max(game.width, game.height) > _MOST_RULED


@lru_cache(maxsize=64)
def fit_layout(game: InARow, look: Look, width: int, height: int) -> Layout:
    """Return the largest layout that fits, or failing that the smallest."""
    if game.gravity:
        style = Style.RACK if look.has_shapes else Style.CHUTES
    else:
        style = Style.GRID if has_stones(game) else Style.RULED
    layouts = []
    for across, down in _SIZES[style]:
        gap = int(style in (Style.RULED, Style.CHUTES) and down > 1)
        rim = int(style is Style.RACK and down > 1)
        for lane in (min(down, _TALLEST_LANE), 1) if rim else (int(game.gravity),):
            left, top = (1, lane + rim) if lane else (3, 1)
            shape = across, down, game.height, game.width
            layouts.append(Layout(*shape, left=left, top=top, gap=gap, style=style, lane=lane))
    return largest(layouts, width, height)
