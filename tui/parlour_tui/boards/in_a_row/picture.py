"""A board's picture, kept between paints so that only the tiles that changed are redrawn."""

from collections.abc import Mapping

from parlour.games.in_a_row.board import EMPTY
from parlour_tui.boards.in_a_row.backdrop import paint_backdrop
from parlour_tui.boards.in_a_row.layout import Layout, Style
from parlour_tui.boards.in_a_row.tiles import Mark, Tile, paint_tile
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
        self._marks: Mapping[int, Mark] = {}
        for index in range(len(self._cells)):
            self._redraw(index)

    def show(self, cells: bytes, marks: Mapping[int, Mark]) -> Canvas:
        """Return a new canvas with these pieces and marks."""
        stale = {index for index, _ in marks.items() ^ self._marks.items()}
        if cells != self._cells:
            stale |= {index for index, seat in enumerate(cells) if seat != self._cells[index]}
        self._cells, self._marks = cells, marks
        for index in stale:
            self._redraw(index)
        return self._canvas.copy()

    def _redraw(self, index: int) -> None:
        layout, seat = self.layout, self._cells[index]
        cell = divmod(index, layout.columns)
        tile = Tile(
            seat=None if seat == EMPTY else seat,
            marks=self._marks.get(index, Mark.NONE),
            odd=layout.style is Style.CHECKERED and sum(cell) % 2 == 1,
            label=str(index + 1) if self._numbered and seat == EMPTY else "",
        )
        self._canvas.paste(*layout.corner(cell), paint_tile(tile, layout, self.look))
