"""The picture of one square: its disc, and the marks that it carries."""

from functools import lru_cache, partial
from math import hypot
from typing import NamedTuple

from parlour.games.reversi.state import WHITE
from parlour.games.reversi.words import SIGNS
from parlour_tui.boards.in_a_row.pieces import paint_round
from parlour_tui.boards.in_a_row.shapes import fit
from parlour_tui.boards.reversi.colours import colours_for
from parlour_tui.boards.squares import bracket, mark_cursor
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
    is_last: bool = False
    is_hint: bool = False
    has_cursor: bool = False


def draws_discs(look: Look) -> bool:
    """Whether a terminal has the colours and blocks for discs. If not, they are made of letters."""
    return look.coloured and not look.ascii


@lru_cache(maxsize=1024)
def paint_tile(tile: Tile, width: int, height: int, look: Look) -> Canvas:
    """Return a square's picture, which is shared and must not be painted on."""
    colours = colours_for(look)
    cloth, ink = colours.cloth[tile.is_odd], colours.discs[WHITE]
    if tile.has_cursor and look.depth is Depth.TRUE:
        cloth = blend(colours.cloth[0], ink, 0.2)
    canvas, middle = Canvas(width, height, Pen(ink, cloth)), (height - 1) // 2
    if tile.owner is not None:
        paint = _paint_disc if draws_discs(look) else _paint_letters
        paint(canvas, tile, cloth, look)
    elif tile.is_hint:
        canvas.centre(middle, " ? ", look.chip(look.palette.accent))
    elif tile.legal_for is not None and draws_discs(look):
        _paint_dot(canvas, colours.discs[tile.legal_for], cloth)
    elif tile.legal_for is not None:
        canvas.centre(middle, look.glyph("●", "*"), Pen(colours.discs[tile.legal_for], bold=True))
    elif len(set(colours.cloth)) == 1:
        canvas.centre(middle, look.glyph("·", "."), Pen(ink))
    if tile.has_cursor:
        mark_cursor(canvas, Pen(ink, cloth, bold=True), look)
    return canvas


def _paint_disc(canvas: Canvas, tile: Tile, cloth: Colour, look: Look) -> None:
    assert tile.owner is not None
    colour = colours_for(look).discs[tile.owner]
    if tile.tilt:
        for block in fit(_TILTS[tile.tilt], canvas.width, canvas.height):
            canvas.put(block.x, block.y, block.char, Pen(colour, cloth, reverse=block.reverse))
    elif canvas.height == 1:
        canvas.centre(0, "◉" if tile.is_last else "●", Pen(colour))
    else:
        paint_round(canvas, colour, cloth)
        if tile.is_last:
            _paint_dot(canvas, cloth, colour)


def _paint_letters(canvas: Canvas, tile: Tile, cloth: Colour, look: Look) -> None:
    assert tile.owner is not None
    colours, sign = colours_for(look).discs, SIGNS[tile.owner]
    is_solid = not look.coloured and tile.owner == WHITE
    pen = Pen(colours[1 - tile.owner], colours[tile.owner], reverse=is_solid)
    # A row is left free, or the discs of a column would run together.
    for y in range(max(canvas.height - 1, 1)):
        canvas.centre(y, sign * max(canvas.width - 2 - 4 * tile.tilt, 1), pen)
    if tile.is_last:
        bracket(canvas, look.glyph("╭╮╰╯", "()()"), "()", Pen(colours[WHITE], cloth, bold=True))


def _paint_dot(canvas: Canvas, colour: Colour, paper: Colour) -> None:
    """Paint a spot in the very middle, which may lie between two rows."""
    row, pen = canvas.height // 2, Pen(colour, paper)
    if canvas.height % 2:
        canvas.centre(row, "●" if canvas.height > 1 else "•", pen)
    else:
        canvas.centre(row - 1, "▂", pen)
        canvas.centre(row, "▆", pen._replace(reverse=True))
