"""The heat map: how often tokens land on each cell."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from parlour_tui.boards.ladders.grid import Grid
from parlour_tui.boards.ladders.picture import Picture, Tint, picture_of
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend
from parlour_tui.drawing.shading import ASCII_SHADES, SHADES, top_of_scale

_BANDS = len(SHADES)
_BLENDED_BANDS = 10


@lru_cache(maxsize=4)
def heat_picture(grid: Grid, look: Look, visits: tuple[float, ...]) -> Picture:
    """Paint the board with its squares glowing, or where colours cannot blend, shaded."""
    if look.depth is Depth.TRUE:
        picture, bands = picture_of(grid, look), _bands(visits, _BLENDED_BANDS)
        tints = {cell: Tint(_glow(look, bands[cell]), 1) for cell in grid.cells[:-1]}
        return replace(picture, canvas=picture.tinted(tints))
    # Shading would be lost among the snakes, so each jump is left with its label alone.
    picture = picture_of(replace(grid, board=replace(grid.board, jumps=())), look)
    canvas, bands = picture.canvas.copy(), _bands(visits, _BANDS)
    for cell in grid.cells[:-1]:
        (x, y), (char, pen) = grid.corner(cell), _shade(look, bands[cell])
        canvas.fill(x, y, grid.width, grid.height, look.plain)
        canvas.fill(x, y + 1, grid.width - 1, grid.height - 1, pen, char)
        x = canvas.text(x, y, str(cell), Pen(look.palette.number))
        if end := grid.board.ends.get(cell):
            canvas.text(x, y, f"{'↑' if end > cell else '↓'}{end}", look.plain._replace(bold=True))
    return replace(picture, canvas=canvas)


def paint_heat_key(canvas: Canvas, look: Look, x: int, y: int) -> int:
    """Paint the scale from cold to hot, and return the column after it."""
    muted = Pen(look.palette.muted)
    x = canvas.text(x, y, "Landings: few ", muted)
    for band in range(_BLENDED_BANDS):
        char, pen = _shade(look, band * _BANDS // _BLENDED_BANDS)
        if look.depth is Depth.TRUE:
            char, pen = " ", Pen(pen.fg, _glow(look, band))
        x = canvas.text(x, y, char, pen)
    return canvas.text(x, y, " many", muted)


def _bands(visits: Sequence[float], count: int) -> list[int]:
    top = top_of_scale(visits)
    return [int(each / top * count) if each < top else count - 1 for each in visits]


def _glow(look: Look, band: int) -> Colour:
    """Return a colour that is dim enough for snakes and ladders to show on it."""
    palette, heat = look.palette, band / (_BLENDED_BANDS - 1)
    return blend(palette.background, blend(palette.frame, palette.bad, heat**1.5), 0.8 * heat)


def _shade(look: Look, band: int) -> tuple[str, Pen]:
    palette = look.palette
    colours = palette.frame, palette.frame, palette.good, palette.accent, palette.bad
    return look.glyph(SHADES, ASCII_SHADES)[band], Pen(colours[band], palette.background)
