"""Ladders: two rails and the rungs between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from parlour.games.ladders.board import Jump
from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.stencil import ACROSS, DOWN, Place, braille_for, middle_of, place_of

_BLANK_BRAILLE = 0x2800


def ladder_path(grid: Grid, jump: Jump) -> tuple[complex, complex]:
    """Return the middle of a ladder's foot and of its top."""
    foot, top = (middle_of(*grid.centre(cell)) + 1 for cell in jump)
    # The foot stands clear of the label below it.
    lift = DOWN * 0.7j if grid.height == 2 and foot.imag != top.imag else 0
    return foot - lift, top


def paint_ladders(canvas: Canvas, grid: Grid, look: Look, jumps: Iterable[Jump]) -> None:
    """Paint ladders in braille, which keeps rails and rungs apart even in small cells."""
    pen = Pen(look.palette.ladder, bold=True)
    dots: defaultdict[Place, int] = defaultdict(int)
    for jump in jumps:
        foot, top = ladder_path(grid, jump)
        if look.ascii:
            _paint_typed(canvas, foot, top, pen)
        else:
            for place, bits in braille_for(_timbers(grid, foot, top)).items():
                dots[place] |= bits
    for (x, y), bits in dots.items():
        canvas.put(x, y, chr(_BLANK_BRAILLE + bits), pen)


def _timbers(grid: Grid, foot: complex, top: complex) -> Iterator[tuple[complex, complex]]:
    span = top - foot
    across = span / abs(span) * 1j
    half = 2 + grid.height
    side = across * half
    # A thick rail is two lines, exactly one dot apart so that no gap opens between them.
    beside = 2 if abs(span.imag) > abs(span.real) else 2j
    for rail in (side, -side):
        yield foot + rail, top + rail
        if grid.height > 2:
            yield foot + rail + beside, top + rail + beside
    rungs = max(round(abs(span) / (half * 1.1 + 3.6)), 2)
    for rung in range(rungs):
        middle = foot + span * (rung + 0.5) / rungs
        yield middle - side, middle + side


def _paint_typed(canvas: Canvas, foot: complex, top: complex, pen: Pen) -> None:
    span = top - foot
    columns, rows = abs(span.real) / ACROSS, abs(span.imag) / DOWN
    if columns > 3.2 * rows:
        steps, piece = round(columns), "#"
    else:
        rail = "|" if columns < rows / 2 else "/" if span.real > 0 else "\\"
        steps, piece = round(rows), rail + "-" * (1 + round(columns / rows)) + rail
    for step in range(steps + 1):
        x, y = place_of(foot + span * step / steps)
        canvas.text(x - len(piece) // 2, y, piece, pen)
