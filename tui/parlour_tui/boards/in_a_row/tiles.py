"""The picture of one cell: its piece, and the marks that it carries."""

from enum import Flag, auto
from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.in_a_row import pieces
from parlour_tui.boards.in_a_row.layout import Layout, Style, shows_discs
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look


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
    palette, marks = look.palette, tile.marks
    paper = {Style.RACK: palette.frame, Style.CHECKERED: palette.squares[tile.odd]}.get(
        layout.style, palette.background
    )
    discs = shows_discs(look) and layout.style is not Style.RULED
    if tile.seat is None:
        canvas = _paint_empty(tile.label, layout, paper, look)
    elif discs:
        canvas = _paint_disc(tile.seat, marks, layout, paper, look)
    else:
        canvas = _paint_sign(tile.seat, marks, layout, paper, look)

    if Mark.CURSOR in marks and layout.style is not Style.RACK:
        pen = Pen(palette.text if Mark.READY in marks else palette.muted, paper, bold=True)
        if discs and tile.seat is not None and layout.tile_height == 1:
            pen = look.chip(palette.seat(tile.seat))
        _bracket(canvas, look.glyph("┏┓┗┛", "[][]"), "[]", pen)
    elif Mark.CURSOR in marks:
        _write(canvas, "▼", Pen(palette.muted, palette.background))
    if Mark.HINT in marks:
        word = "hint" if layout.style is Style.RULED else "?"
        _write(canvas, f" {word} " if canvas.width > 3 else word, look.chip(palette.good))
    return canvas


@lru_cache(maxsize=256)
def paint_waiting(seat: int, layout: Layout, look: Look) -> Canvas:
    """Return the disc that waits above a column."""
    canvas = Canvas(layout.tile_width, layout.lane, look.plain)
    if layout.style is Style.RACK:
        pieces.paint_disc(canvas, seat, look.palette.background, look)
    else:
        _write(canvas, f" {pieces.token(seat, look)} ", look.chip(look.palette.seat(seat)))
    return canvas


def _paint_empty(label: str, layout: Layout, paper: Colour, look: Look) -> Canvas:
    canvas = _blank(layout, paper, look)
    if layout.style is Style.RACK:
        pieces.paint_round(canvas, look.palette.background, paper)
        if layout.tile_height == 1:  # The holes of a column run together.
            _write(canvas, "·", Pen(look.palette.number, look.palette.background))
    elif label:
        _write(canvas, label, Pen(look.palette.number))
    elif layout.style is Style.CHUTES or (layout.style is Style.CHECKERED and not look.blends):
        _write(canvas, look.glyph("·", "."), Pen(look.palette.number))
    return canvas


def _paint_disc(seat: int, marks: Mark, layout: Layout, paper: Colour, look: Look) -> Canvas:
    colour = look.palette.seat(seat)
    if Mark.WON in marks:
        paper = look.palette.text
    canvas = _blank(layout, paper, look)
    pieces.paint_disc(canvas, seat, paper, look)
    if layout.tile_height != 2 and marks & (Mark.WON | Mark.LAST):
        sides = "★★" if Mark.WON in marks else "()"
        _write(canvas, pieces.token(seat, look).join(sides), look.chip(colour))
    elif Mark.LAST in marks and Mark.WON not in marks:
        _bracket(canvas, "╭╮╰╯", "()", Pen(look.palette.text, paper, bold=True))
    return canvas


def _paint_sign(seat: int, marks: Mark, layout: Layout, paper: Colour, look: Look) -> Canvas:
    colour = look.palette.seat(seat)
    pen = Pen(colour, paper, reverse=Mark.WON in marks)
    canvas = _blank(layout, paper, look)
    if Mark.WON in marks:
        canvas.fill(0, 0, canvas.width, canvas.height, pen)
    pieces.paint_sign(canvas, seat, pen, look)
    if Mark.WON in marks and look.ascii:
        _bracket(canvas, "****", "**", pen)
    elif Mark.LAST in marks and Mark.WON not in marks:
        _bracket(canvas, look.glyph("╭╮╰╯", "()()"), "()", pen)
    return canvas


def _blank(layout: Layout, paper: Colour, look: Look) -> Canvas:
    """One pen for all blank space means that a move resends only its piece."""
    return Canvas(layout.tile_width, layout.tile_height, Pen(look.palette.number, paper))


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
