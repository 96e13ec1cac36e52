"""The picture of one cell: its piece, and the marks that it carries."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.in_a_row import pieces, stones
from parlour_tui.boards.in_a_row.layout import Layout, Style
from parlour_tui.boards.marks import Mark, bracket, paint_signs
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on

_LAST = "#af0000"


class Tile(NamedTuple):
    """All that decides how a cell looks."""

    seat: int | None = None
    marks: Mark = Mark.NONE
    edge: tuple[int, int] = (0, 0)
    """On a grid: -1 in the first row, 1 in the last and else 0, and the same for columns."""
    label: str = ""
    """The key that plays it."""


@lru_cache(maxsize=1024)
def paint_tile(tile: Tile, layout: Layout, look: Look) -> Canvas:
    """Return a cell's picture, which is shared and must not be painted on."""
    palette, marks = look.palette, tile.marks
    paper, ink = palette.frame if layout.style is Style.RACK else palette.background, palette.text
    if layout.style is Style.GRID:
        paper = stones.paper_of(look, is_lit=bool(marks))
        ink = ink_on(paper) if look.blends else ink
        canvas = _paint_point(tile, layout, paper, look)
    elif tile.seat is None:
        canvas = _paint_empty(tile.label, layout, paper, look)
    elif layout.style is Style.RACK:
        canvas = _paint_disc(tile.seat, marks, layout, paper, look)
    else:
        canvas = _paint_sign(tile.seat, marks, layout, paper, look)

    if Mark.CURSOR in marks and layout.style is Style.RACK:
        _write(canvas, "▼", Pen(palette.muted, palette.background))
        marks &= ~Mark.CURSOR
    paint_signs(canvas, marks, Pen(ink, paper, bold=True), look)
    if stones.is_wide(canvas):
        canvas.put(2, 0, " ", Pen(ink, paper))
    if Mark.HINT in marks:
        word = "hint" if layout.style is Style.RULED else "*"
        _write(canvas, f" {word} " if canvas.width > 3 else word, look.chip(palette.good))
    return canvas


@lru_cache(maxsize=256)
def paint_waiting(seat: int, layout: Layout, look: Look) -> Canvas:
    """Return the disc that waits above a column."""
    canvas = Canvas(layout.square_width, layout.lane, look.plain)
    if layout.style is Style.RACK:
        pieces.paint_disc(canvas, seat, look.palette.background, look)
    else:
        _write(canvas, f" {pieces.token(seat, look)} ", look.chip(look.palette.seat(seat)))
    return canvas


def _paint_empty(label: str, layout: Layout, paper: Colour, look: Look) -> Canvas:
    canvas = _blank(layout, paper, look)
    if layout.style is Style.RACK:
        pieces.paint_round(canvas, look.palette.background, paper)
        if layout.square_height == 1:  # The holes of a column run together.
            _write(canvas, "·", Pen(look.palette.number, look.palette.background))
    elif label:
        _write(canvas, label, Pen(look.palette.number))
    elif layout.style is Style.CHUTES or not layout.gap:
        _write(canvas, look.glyph("·", "."), Pen(look.palette.number))
    return canvas


def _paint_point(tile: Tile, layout: Layout, paper: Colour, look: Look) -> Canvas:
    canvas = _blank(layout, paper, look)
    if tile.seat is None or layout.square_height == 1:
        stones.paint_crossing(canvas, tile.edge, paper, look)
    if tile.seat is None:
        return canvas
    stones.paint_stone(canvas, tile.seat, paper, look)
    is_wide = stones.is_wide(canvas)
    pen = Pen(_LAST if look.blends else look.palette.text, paper, bold=True)
    if Mark.WON in tile.marks:
        bracket(canvas, look.glyph("★", "*") * 4, "**", pen)
    elif Mark.LAST in tile.marks:
        bracket(canvas, look.glyph("╭╮╰╯", "()()"), "▸ " if is_wide else "()", pen)
    return canvas


def _paint_disc(seat: int, marks: Mark, layout: Layout, paper: Colour, look: Look) -> Canvas:
    colour = look.palette.seat(seat)
    if Mark.WON in marks:
        paper = look.palette.text
    canvas = _blank(layout, paper, look)
    pieces.paint_disc(canvas, seat, paper, look)
    if layout.square_height != 2 and marks & (Mark.WON | Mark.LAST):
        sides = "★★" if Mark.WON in marks else "()"
        _write(canvas, pieces.token(seat, look).join(sides), look.chip(colour))
    elif Mark.LAST in marks and Mark.WON not in marks:
        bracket(canvas, "╭╮╰╯", "()", Pen(look.palette.text, paper, bold=True))
    return canvas


def _paint_sign(seat: int, marks: Mark, layout: Layout, paper: Colour, look: Look) -> Canvas:
    colour = look.palette.seat(seat)
    pen = Pen(colour, paper, reverse=Mark.WON in marks)
    canvas = _blank(layout, paper, look)
    if Mark.WON in marks:
        canvas.fill(0, 0, canvas.width, canvas.height, pen)
    pieces.paint_sign(canvas, seat, pen, look)
    if Mark.WON in marks and look.ascii:
        bracket(canvas, "****", "**", pen)
    elif Mark.LAST in marks and Mark.WON not in marks:
        bracket(canvas, look.glyph("╭╮╰╯", "()()"), "()", pen)
    return canvas


def _blank(layout: Layout, paper: Colour, look: Look) -> Canvas:
    """One pen for all blank space means that a move resends only its piece."""
    width = layout.square_width + layout.is_cramped
    return Canvas(width, layout.square_height, Pen(look.palette.number, paper))


def _write(canvas: Canvas, text: str, pen: Pen) -> None:
    canvas.centre(canvas.height // 2, text, pen)
