"""The picture of one cell: its piece, and the marks that it carries."""

from enum import Flag, auto
from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.in_a_row.layout import Layout, Style
from parlour_tui.boards.in_a_row.shapes import Block, Shape, fit
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend, ink_on


class Mark(Flag):
    """What is special about a cell."""

    NONE = 0
    CURSOR = auto()
    READY = auto()
    """With `CURSOR`: Enter would place a piece here."""
    LAST = auto()
    WON = auto()
    HINT = auto()


class Tile(NamedTuple):
    """All that decides how a cell looks."""

    seat: int | None = None
    marks: Mark = Mark.NONE
    odd: bool = False
    """Which of a checkered board's two colours it has."""
    label: str = ""
    """The key that plays it."""


@lru_cache(maxsize=1024)
def paint_tile(tile: Tile, layout: Layout, look: Look) -> Canvas:
    """Return a cell's picture, which is shared and must not be painted on."""
    paint = _paint_hole if layout.style is Style.RACK else _paint_square
    canvas = paint(tile, layout, look)
    if Mark.HINT in tile.marks:
        _write(canvas, look.glyph("★", "*"), Pen(look.palette.good, bold=True))
    return canvas


@lru_cache(maxsize=256)
def paint_waiting(seat: int, layout: Layout, look: Look) -> Canvas:
    """Return the disc that waits above a column."""
    canvas = Canvas(layout.tile_width, layout.lane, look.plain)
    colour, token = look.palette.seat(seat), Shape.of(seat).token(look.ascii)
    if layout.style is Style.RACK and layout.lane > 1:
        _stamp(canvas, Shape.DISC, colour, look)
        _write(canvas, token, Pen(ink_on(colour), colour, bold=True))
    else:
        arrow = look.glyph("▼", "v") * (layout.tile_width > 4)
        _write(canvas, f"{arrow}   {arrow}", Pen(colour))
        _write(canvas, f" {token} ", look.chip(colour))
    return canvas


def _paint_hole(tile: Tile, layout: Layout, look: Look) -> Canvas:
    palette, won = look.palette, Mark.WON in tile.marks
    paper = palette.text if won else palette.frame
    canvas = Canvas(layout.tile_width, layout.tile_height, Pen(paper, paper))
    colour = palette.background if tile.seat is None else palette.seat(tile.seat)
    _stamp(canvas, Shape.DISC, colour, look)
    if tile.seat is not None:
        token = Shape.of(tile.seat).token(look.ascii)
        roomy = layout.tile_height > 1
        if Mark.LAST in tile.marks or won:
            sides = "★★" if won else "()"
            token = token.join(sides) if roomy or not won else token
        _write(canvas, token, Pen(ink_on(colour), colour, bold=True))
    elif Mark.READY in tile.marks:
        _write(canvas, "▼", Pen(palette.muted))
    return canvas


def _paint_square(tile: Tile, layout: Layout, look: Look) -> Canvas:
    palette, marks = look.palette, tile.marks
    checkered = layout.style is Style.CHECKERED
    paper = palette.squares[tile.odd] if checkered else palette.background
    shaded = look.depth in (Depth.TRUE, Depth.EXTENDED)
    ink = palette.number if tile.seat is None else palette.seat(tile.seat)
    won = Mark.WON in marks
    if won:
        ink, paper = palette.background, ink
    blank = Pen(ink, paper, reverse=won and not look.coloured)
    canvas = Canvas(layout.tile_width, layout.tile_height, blank)

    if tile.seat is None:
        # A dot shows the cell where neither lines nor colours do.
        dotted = layout.style is Style.CHUTES or (checkered and not shaded)
        _write(canvas, tile.label or look.glyph("·", ".") * dotted, Pen(ink))
    elif layout.tile_height > 1:
        _stamp(canvas, Shape.of(tile.seat), ink, look)
    else:
        _write(canvas, Shape.of(tile.seat).token(look.ascii), blank._replace(bold=True))

    if Mark.CURSOR in marks:
        pen = Pen(palette.text if Mark.READY in marks else palette.muted, paper, bold=True)
        _bracket(canvas, look.glyph("┏┓┗┛", "++++"), "[]", pen)
    elif Mark.LAST in marks and not won:
        _bracket(canvas, look.glyph("╭╮╰╯", "..''"), "()", Pen(ink, paper))
    return canvas


def _stamp(canvas: Canvas, shape: Shape, ink: Colour, look: Look) -> None:
    """Paint a shape as large as suits the canvas, over its blank colour."""
    blank = canvas.rows[0][0][1]
    rows = canvas.height
    radius = min(rows * 0.88, canvas.width / 2) if rows > 1 else 1.0
    plain = blank._replace(fg=ink)
    if look.coloured and blank.bg:
        inverted = Pen(blank.bg, ink)
    else:
        inverted = plain._replace(reverse=not blank.reverse)
    for y, row in enumerate(fit(shape, canvas.width, rows, radius)):
        for x, block in enumerate(row):
            if block != Block(" "):
                canvas.put(x, y, block.char, inverted if block.inverted else plain)


def _bracket(canvas: Canvas, corners: str, sides: str, pen: Pen) -> None:
    right, bottom = canvas.width - 1, canvas.height - 1
    if bottom:
        places = [(0, 0), (right, 0), (0, bottom), (right, bottom)]
    else:
        places, corners = [(0, 0), (right, 0)], sides
    for (x, y), char in zip(places, corners, strict=True):
        canvas.put(x, y, char, pen)


def _write(canvas: Canvas, text: str, pen: Pen) -> None:
    canvas.centre(canvas.height // 2, text, pen)
