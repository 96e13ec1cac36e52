"""Which part of a big board is in view."""

from dataclasses import dataclass

from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.stencil import Place


@dataclass
class Camera:
    """A window on a grid. It moves seldom and far, because each move redraws the whole board."""

    grid: Grid
    width: int
    height: int
    x: int = 0
    y: int = 0

    @property
    def scrolls(self) -> bool:
        """Whether some of the board is out of view."""
        return self.width < self.grid.columns or self.height < self.grid.rows

    def take(self, whole: Canvas) -> Canvas:
        """Return the part in view, less any number that the edge cuts and would make another."""
        view = whole.crop(self.x, self.y, self.width, self.height)
        for edge, inward in ((0, 1), (view.width - 1, -1)):
            if 0 <= (beyond := self.x + edge - inward) < whole.width:
                for row, source in zip(view.rows, whole.rows[self.y :], strict=False):
                    x = edge
                    while source[beyond][0].isdigit() and 0 <= x < len(row) and row[x][0].isdigit():
                        row[x] = " ", row[x][1]
                        x += inward
        return view

    def follow(self, place: Place) -> None:
        """Centre on a place, unless it is comfortably in view already."""
        x, y = place
        if not self.grid.width <= x - self.x < self.width - self.grid.width:
            self.x = x - self.width // 2
        if not self.grid.height <= y - self.y < self.height - self.grid.height:
            self.y = y - self.height // 2
        self._settle()

    def pan(self, across: int, down: int) -> None:
        """Move some steps of three cells."""
        self.x += 3 * across * self.grid.width
        self.y += 3 * down * self.grid.height
        self._settle()

    def beyond(self) -> tuple[bool, bool, bool, bool]:
        """Return whether there is more to the left, above, below and to the right."""
        right, bottom = self.x + self.width, self.y + self.height
        return self.x > 0, self.y > 0, bottom < self.grid.rows, right < self.grid.columns

    def _settle(self) -> None:
        self.x = _snap(self.x, self.grid.width, self.grid.columns - self.width)
        self.y = _snap(self.y, self.grid.height, self.grid.rows - self.height)


def _snap(offset: int, cell: int, furthest: int) -> int:
    return max(min(round(offset / cell) * cell, furthest), 0)
