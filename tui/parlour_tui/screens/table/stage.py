"""Setting a board and its panel side by side, as tables and replays both do."""

from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len

from parlour_tui.boards.view import BoardView, Move, Scene
from parlour_tui.drawing.canvas import Canvas
from parlour_tui.screens.table.panel import Panel


@dataclass(frozen=True, slots=True)
class Stage:
    """A painted table, and where its board and panel ended up."""

    canvas: Canvas
    board_at: tuple[int, int]
    panel: Panel

    def click(self, view: BoardView[Any, Any], scene: Scene[Any], x: int, y: int) -> Move | None:
        """Pass a click on to the board or to its part of the panel."""
        panel_x, rows = self.canvas.width - self.panel.canvas.width, self.panel.own_rows
        if x >= panel_x:
            return view.click_panel(scene, x - panel_x - 1, y - rows.start) if y in rows else None
        left, top = self.board_at
        return view.click(scene, x - left, y - top) if x >= left and y >= top else None

    def ply_at(self, x: int, y: int) -> int | None:
        """Return the length of the log after the move that the panel lists at a place."""
        x -= self.canvas.width - self.panel.canvas.width
        return next((ply for left, ply in self.panel.moves.get(y, ())[::-1] if x >= left), None)


def set_stage(
    view: BoardView[Any, Any],
    scene: Scene[Any],
    panel: Panel,
    width: int,
    banner: str = "",
    frame: str = "",
) -> Stage:
    """Paint the board in the middle of what the panel leaves.

    A `banner` goes across it, and a `frame` is the words of a border around it.
    """
    look, room, height = view.look, width - panel.canvas.width, panel.canvas.height
    canvas, board = Canvas(width, height, look.plain), view.paint(scene, room, height)
    left, top = (room - board.width) // 2, (height - board.height) // 2
    canvas.paste(left, top, board)
    canvas.paste(room, 0, panel.canvas)
    if frame:
        pen = look.chip(look.palette.warning)
        for x in (0, room - 1):
            canvas.fill(x, 0, 1, height, pen, look.glyph(" ", "|"))
        canvas.text(0, 0 if top else height - 1, f" {frame} ".center(room if top else 0), pen)
    if banner:
        length, pen = cell_len(banner) + 6, look.chip(look.palette.accent)
        x = max((room - length) // 2, 0)

        def variety(y: int) -> int:
            return len({cell for row in canvas.rows[y - 1 : y + 4] for cell in row[x : x + length]})

        # It goes where it hides least, since a countdown is for finding one's snake.
        y = min((height * quarters // 4 - 1 for quarters in (2, 1, 3)), key=variety)
        canvas.fill(x, y, length, 3, pen)
        canvas.text(x + 3, y + 1, banner, pen)
    return Stage(canvas, (left, top), panel)
