"""Where everything goes, for one board in one amount of room."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour.games.in_a_row.board import Cell
from parlour.games.in_a_row.game import InARow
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
_TILES = {
    Style.RACK: ((15, 7), (11, 5), (7, 3), (5, 2), (3, 1)),
    Style.CHUTES: ((16, 7), (14, 6), (12, 5), (10, 4), (7, 2), (5, 2), (3, 1)),
    Style.RULED: (*((2 * rows + 2, rows) for rows in range(11, 2, -1)), (7, 2), (3, 1)),
    Style.GRID: ((11, 5), (7, 3), (5, 2), (3, 1), (2, 1)),
}
_MOST_RULED = 6
_LABEL_WIDTH = 3
_NARROWEST_MARKED = 3
_TALLEST_LANE = 3


@dataclass(frozen=True, slots=True)
class Tiling:
    """A grid of tiles with margins round it, all measured in characters."""

    style: Style
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    lane: int = 0
    """The height of the strip above the board in which the next disc waits."""

    @property
    def gap(self) -> int:
        """The room for a line between two tiles."""
        return int(self.style in (Style.RULED, Style.CHUTES) and self.tile_height > 1)

    @property
    def is_cramped(self) -> bool:
        """Whether a tile is too narrow for its marks, which then reach into the next."""
        return self.tile_width < _NARROWEST_MARKED

    @property
    def left(self) -> int:
        """The first column of the first tile."""
        return 1 if self.lane else _LABEL_WIDTH

    @property
    def top(self) -> int:
        """The first row of the first tile."""
        has_rim = self.style is Style.RACK and self.tile_height > 1
        return self.lane + has_rim if self.lane else 1

    @property
    def right(self) -> int:
        """The column after the last tile."""
        return self.corner((0, self.columns))[0] - self.gap

    @property
    def bottom(self) -> int:
        """The row after the last tile."""
        return self.corner((self.rows, 0))[1] - self.gap

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the whole picture."""
        return self.right + bool(self.lane or self.is_cramped), self.bottom + bool(self.lane)

    def corner(self, cell: Cell) -> tuple[int, int]:
        """Return the top left of a cell's tile."""
        row, column = cell
        return (
            self.left + column * (self.tile_width + self.gap),
            self.top + row * (self.tile_height + self.gap),
        )

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a point. Where discs fall, any height in a column gives its top."""
        column, across = divmod(x - self.left, self.tile_width + self.gap)
        row, down = (0, 0) if self.lane else divmod(y - self.top, self.tile_height + self.gap)
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        on_tile = across < self.tile_width and down < self.tile_height
        return (row, column) if inside and on_tile else None


def shows_discs(look: Look) -> bool:
    """Whether a terminal can draw solid discs, which takes colour and block characters."""
    return look.coloured and not look.ascii


def has_stones(game: InARow) -> bool:
    """Whether a game is played with stones on a grid, which does not depend on the terminal."""
    return not game.gravity and max(game.width, game.height) > _MOST_RULED


def fit_tiling(game: InARow, look: Look, width: int, height: int) -> Tiling:
    """Return the largest tiling that fits, or failing that the smallest."""
    if game.gravity:
        style = Style.RACK if shows_discs(look) else Style.CHUTES
    else:
        style = Style.GRID if has_stones(game) else Style.RULED
    tilings = [
        Tiling(style, game.width, game.height, across, down, lane)
        for across, down in _TILES[style]
        for lane in _lanes(style, down)
    ]
    fitting = (each for each in tilings if each.size[0] <= width and each.size[1] <= height)
    return next(fitting, tilings[-1])


def _lanes(style: Style, tile_height: int) -> tuple[int, ...]:
    """Return the heights that the lane may have, the best first."""
    if style is Style.RACK:
        return min(tile_height, _TALLEST_LANE), 1
    return (1,) if style is Style.CHUTES else (0,)
