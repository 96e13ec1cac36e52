"""A board's picture, kept between paints so that only the tiles that changed are redrawn."""

from collections.abc import Mapping

from parlour.games.in_a_row.board import EMPTY
from parlour_tui.boards.in_a_row.backdrop import paint_backdrop
from parlour_tui.boards.in_a_row.layout import Layout, Style
from parlour_tui.boards.in_a_row.tiles import Tile, paint_tile
from parlour_tui.boards.marks import Mark
from parlour_tui.boards.squares import Square
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.drawing.look import Look


class Picture:
    """One layout in one look. Cells are numbered in reading order."""

    def __init__(self, layout: Layout, look: Look, numbered: bool) -> None:
        self.layout = layout
        self.look = look
        self._numbered = numbered
        self._canvas = paint_backdrop(layout, look)
        self._cells = bytes([EMPTY]) * (layout.columns * layout.rows)
        for index in range(len(self._cells)):
            self._paint(self._canvas, index)

    def show(self, cells: bytes, marks: Mapping[Square, Mark]) -> Canvas:
        """Return a new canvas with these pieces and marks."""
        if cells != self._cells:
            before, self._cells = self._cells, cells
            for index, seat in enumerate(cells):
                if seat != before[index]:
                    self._paint(self._canvas, index)
        canvas = self._canvas.copy()
        for (row, column), mark in marks.items():
            self._paint(canvas, row * self.layout.columns + column, mark)
        return canvas

    def _paint(self, canvas: Canvas, index: int, marks: Mark = Mark.NONE) -> None:
        layout, seat = self.layout, self._cells[index]
        row, column = divmod(index, layout.columns)
        edge = _edge(row, layout.rows), _edge(column, layout.columns)
        tile = Tile(
            seat=None if seat == EMPTY else seat,
            marks=marks,
            edge=edge if layout.style is Style.GRID else (0, 0),
            label=str(index + 1) if self._numbered and seat == EMPTY else "",
        )
        canvas.paste(*layout.corner((row, column)), paint_tile(tile, layout, self.look))


def _edge(index: int, count: int) -> int:
    return (index == count - 1) - (index == 0)
