"""Where everything goes, for one board in one amount of room."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour.games.in_a_row.board import Cell
from parlour.games.in_a_row.game import InARow
from parlour_tui.drawing.look import Look


class Style(Enum):
    """How the cells are told apart."""

    RACK = auto()
    """A solid frame with round holes. It takes colour and block characters."""
    CHUTES = auto()
    """Upright lines between the columns: the rack of a plainer terminal."""
    RULED = auto()
    """The lines of noughts and crosses."""
    CHECKERED = auto()


# The columns and rows of a cell, largest first. Larger still would only cost bytes on each move.
# A rack's are odd where they can be, so that a disc has a middle for its letter.
_SMALL = ((5, 2), (4, 2), (3, 1))
_TILES = {
    Style.RACK: ((15, 7), (11, 5), (7, 3), *_SMALL),
    Style.CHUTES: ((14, 7), (12, 6), (10, 5), (8, 4), (7, 3), *_SMALL),
    Style.RULED: tuple((2 * rows + 3, rows) for rows in range(11, 2, -1)),
    Style.CHECKERED: ((11, 5), (9, 4), (7, 3), *_SMALL),
}
_MOST_RULED = 6
_LABEL_WIDTH = 3
_TALL_LANE = 3


@dataclass(frozen=True, slots=True)
class Layout:
    """A grid of tiles with margins round it, all measured in characters."""

    style: Style
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    lane: int = 0
    """The height of the strip above the board in which the next disc waits."""

    @property
    def gap_x(self) -> int:
        """The width of the line between two columns."""
        return int(self.style in (Style.RULED, Style.CHUTES) and self.tile_height > 1)

    @property
    def gap_y(self) -> int:
        """The height of the line between two rows."""
        return int(self.style is Style.RULED)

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
        return self.corner((0, self.columns))[0] - self.gap_x

    @property
    def bottom(self) -> int:
        """The row after the last tile."""
        return self.corner((self.rows, 0))[1] - self.gap_y

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the whole picture."""
        return self.right + bool(self.lane), self.bottom + bool(self.lane)

    def corner(self, cell: Cell) -> tuple[int, int]:
        """Return the top left of a cell's tile."""
        row, column = cell
        return (
            self.left + column * (self.tile_width + self.gap_x),
            self.top + row * (self.tile_height + self.gap_y),
        )

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a point. Where discs fall, any height in a column gives its top."""
        column, across = divmod(x - self.left, self.tile_width + self.gap_x)
        row, down = (0, 0) if self.lane else divmod(y - self.top, self.tile_height + self.gap_y)
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        on_tile = across < self.tile_width and down < self.tile_height
        return (row, column) if inside and on_tile else None


def lay_out(game: InARow, look: Look, width: int, height: int) -> Layout:
    """Return the largest layout that fits, or failing that the smallest."""
    if game.gravity:
        styles = [Style.RACK if look.coloured and not look.ascii else Style.CHUTES]
    elif max(game.width, game.height) <= _MOST_RULED:
        styles = [Style.RULED, Style.CHECKERED]
    else:
        styles = [Style.CHECKERED]
    layouts = [
        Layout(style, game.width, game.height, across, down, lane)
        for style in styles
        for across, down in _TILES[style]
        for lane in ((_TALL_LANE, 1)[down < _TALL_LANE :] if game.gravity else (0,))
    ]
    fitting = (each for each in layouts if each.size[0] <= width and each.size[1] <= height)
    return next(fitting, layouts[-1])
