"""Setting a board and its panel side by side, as tables and replays both do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len

from parlour.bots.strategy import Forecast
from parlour.core.text import ordinal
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


def set_stage(
    view: BoardView[Any, Any], scene: Scene[Any], panel: Panel, width: int, banner: str = ""
) -> Stage:
    """Paint the board in the middle of what the panel leaves, with a `banner` across it."""
    look, room, height = view.look, width - panel.canvas.width, panel.canvas.height
    canvas, board = Canvas(width, height, look.plain), view.paint(scene, room, height)
    left, top = (room - board.width) // 2, (height - board.height) // 2
    canvas.paste(left, top, board)
    canvas.paste(room, 0, panel.canvas)
    if banner:
        length, pen = cell_len(banner) + 6, look.chip(look.palette.accent)
        canvas.fill((room - length) // 2, height // 2 - 1, length, 3, pen)
        canvas.text((room - length) // 2 + 3, height // 2, banner, pen)
    return Stage(canvas, (left, top), panel)


def figures(
    view: BoardView[Any, Any],
    scene: Scene[Any],
    ranks: Sequence[int] | None,
    forecast: Forecast | None,
) -> list[str]:
    """Return each seat's cell or score, with its final place or its chance of winning."""
    seats = range(view.game.players)
    verdicts = [""] * len(seats)
    if ranks and len(ranks) > 1:
        verdicts = [ordinal(rank) for rank in ranks]
    elif forecast and not ranks:
        verdicts = [_percent(chance) for chance in forecast.chances]
    longest = max(map(len, verdicts))
    return [f"{view.standing(scene, n)} {verdicts[n]:>{longest}}".strip() for n in seats]


def _percent(chance: float) -> str:
    """Round a chance, but never to a certainty that it is not."""
    percent = round(chance * 100)
    return f"{min(max(percent, 1), 99) if 1e-9 < chance < 1 - 1e-9 else percent:2}%"
