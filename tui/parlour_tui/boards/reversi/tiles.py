"""The picture of one square: its disc, and the marks that it carries."""

from functools import lru_cache, partial
from math import hypot
from typing import NamedTuple

from parlour.games.reversi.state import WHITE
from parlour.games.reversi.words import SIGNS
from parlour_tui.boards.in_a_row.pieces import paint_round
from parlour_tui.boards.in_a_row.shapes import fit
from parlour_tui.boards.marks import Mark, bracket, paint_dot, paint_signs
from parlour_tui.boards.reversi.colours import colours_for
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend


def _ellipse(breadth: float, x: float, y: float, size: int) -> bool:
    return hypot(x / breadth, y) < 0.88 * size


_TILTS = {1: partial(_ellipse, 0.65), 2: partial(_ellipse, 0.25)}
"""A disc as it turns, until it is nearly on edge."""
MOST_TILT = max(_TILTS)


class Tile(NamedTuple):
    """All that decides how a square looks."""

    is_odd: bool
    owner: int | None = None
    tilt: int = 0
    legal_for: int | None = None
    """The seat that may play here."""
    marks: Mark = Mark.NONE


@lru_cache(maxsize=1024)
def paint_tile(tile: Tile, size: tuple[int, int], look: Look) -> Canvas:
    """Return a square's picture, which is shared and must not be painted on."""
    colours, (width, height) = colours_for(look), size
    cloth, ink = colours.cloth[tile.is_odd], colours.discs[WHITE]
    if Mark.CURSOR in tile.marks and look.depth is Depth.TRUE:
        cloth = blend(colours.cloth[0], ink, 0.2)
    canvas, middle = Canvas(width, height, Pen(ink, cloth)), (height - 1) // 2
    if tile.owner is not None:
        paint = _paint_disc if look.has_shapes else _paint_letters
        paint(canvas, tile, cloth, look)
    elif Mark.HINT in tile.marks:
        canvas.fill(0, 0, width, height, look.chip(look.palette.accent))
        canvas.centre(middle, "hint" if width > 3 else "?", look.chip(look.palette.accent))
        ink = look.chip(look.palette.accent).fg
    elif tile.legal_for is not None:
        paint_dot(canvas, Pen(colours.discs[tile.legal_for], cloth), look, plain="*")
    elif len(set(colours.cloth)) == 1:
        canvas.centre(middle, look.glyph("·", "."), Pen(ink))
    paint_signs(canvas, tile.marks, Pen(ink, bold=True), look)
    return canvas


def _paint_disc(canvas: Canvas, tile: Tile, cloth: Colour, look: Look) -> None:
    assert tile.owner is not None
    colour = colours_for(look).discs[tile.owner]
    if tile.tilt:
        for block in fit(_TILTS[tile.tilt], canvas.width, canvas.height):
            canvas.put(block.x, block.y, block.char, Pen(colour, cloth, reverse=block.reverse))
    elif canvas.height == 1:
        canvas.centre(0, "◉" if Mark.LAST in tile.marks else "●", Pen(colour))
    else:
        paint_round(canvas, colour, cloth)
        if Mark.LAST in tile.marks:
            paint_dot(canvas, Pen(cloth, colour), look)


def _paint_letters(canvas: Canvas, tile: Tile, cloth: Colour, look: Look) -> None:
    assert tile.owner is not None
    colours, sign = colours_for(look).discs, SIGNS[tile.owner]
    is_solid = not look.coloured and tile.owner == WHITE
    pen = Pen(colours[1 - tile.owner], colours[tile.owner], reverse=is_solid)
    # A row is left free, or the discs of a column would run together.
    for y in range(max(canvas.height - 1, 1)):
        canvas.centre(y, sign * max(canvas.width - 2 - 4 * tile.tilt, 1), pen)
    if Mark.LAST in tile.marks:
        bracket(canvas, look.glyph("╭╮╰╯", "()()"), "()", Pen(colours[WHITE], cloth, bold=True))
