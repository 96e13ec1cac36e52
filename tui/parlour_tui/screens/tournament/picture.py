"""Painting what a tournament's pages share: its heading, its podium and a list."""

from collections.abc import Sequence

from rich.cells import cell_len

from parlour.core.text import listed, ordinal
from parlour.hall import Place, TournamentView, User
from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.drawing.look import Look
from parlour_tui.screens.tournament.sheets import Line
from parlour_tui.wording import tournaments as words

HEADING_ROWS = 3
PODIUM_ROWS = 6
_STEP_WIDTH = 22


def paint_heading(
    canvas: Canvas, look: Look, view: TournamentView, now: float, pages: Sequence[str], page: int
) -> list[int]:
    """Paint the name, the terms and the pages' tabs. Return the column at which each tab ends."""
    palette, width, stage = look.palette, canvas.width, words.stage(view, now)
    canvas.fill(0, 0, width, 2, Pen(palette.text, palette.surface))
    canvas.text(1, 0, view.name, Pen(palette.text, bold=True), width - cell_len(stage) - 4)
    canvas.text(width - cell_len(stage) - 1, 0, stage, Pen(palette.accent, bold=True))
    canvas.text(1, 1, words.terms(view), Pen(palette.muted), width - len(view.code) - 4)
    canvas.text(width - len(view.code) - 1, 1, view.code, Pen(palette.text))
    ends, x = [], 0
    for number, title in enumerate(pages):
        pen = look.chip(palette.accent) if number == page else Pen(palette.muted)
        ends.append(x := canvas.text(x, 2, f" {title} ", pen))
    return ends


def paint_podium(look: Look, podium: Sequence[Place], width: int) -> Canvas:
    """Paint three steps, the highest in the middle, with the names on them."""
    canvas, palette = Canvas(width, PODIUM_ROWS, look.plain), look.palette
    step = min(width // 3, _STEP_WIDTH)
    for rank, column, colour in (
        (2, 0, palette.muted),
        (1, 1, palette.accent),
        (3, 2, palette.warning),
    ):
        if names := listed(each.name for each in podium if each.rank == rank):
            x = (width - 3 * step) // 2 + column * step
            # Names may spread along their row, as far as a higher step or the edge.
            left, right = x if rank == 3 else 0, x + step if rank == 2 else width
            name = clip(names, right - left - 1)
            start = min(max(x + (step - cell_len(name)) // 2, left), right - cell_len(name))
            canvas.text(start, rank, name, Pen(palette.text, bold=True))
            canvas.fill(x, rank + 1, step, PODIUM_ROWS - rank - 2, look.chip(colour))
            canvas.text(x + (step - 3) // 2, rank + 1, ordinal(rank), look.chip(colour))
    return canvas


def paint_lines(
    look: Look, lines: Sequence[Line], chosen: Line | None, me: User, size: tuple[int, int]
) -> Canvas:
    """Paint the rows that are in view. The viewer's own have a mark."""
    canvas, palette = Canvas(*size, look.plain), look.palette
    for y, line in enumerate(lines):
        value = line.value
        is_own = value and me.name in ([value.name] if isinstance(value, Place) else value.names)
        pen = Pen(palette.accent if is_own else palette.text, bold=bool(is_own))
        if line is chosen:
            canvas.fill(0, y, canvas.width, 1, pen := look.chip(palette.accent))
        canvas.text(
            1, y, line.text.rstrip(), pen if value else Pen(palette.muted), canvas.width - 1
        )
        if is_own:
            canvas.put(0, y, look.glyph("▸", ">"), pen)
    return canvas
