"""The picture of one cell: its piece, and the marks that it carries."""

from enum import Flag, auto
from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.in_a_row import pieces, stones
from parlour_tui.boards.in_a_row.tiling import Style, Tiling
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
    edge: tuple[int, int] = (0, 0)
    """On a grid: -1 in the first row, 1 in the last and else 0, and the same for columns."""
    label: str = ""
    """The key that plays it."""


@lru_cache(maxsize=1024)
def paint_tile(tile: Tile, tiling: Tiling, look: Look) -> Canvas:
    """Return a cell's picture, which is shared and must not be painted on."""
    palette, marks = look.palette, tile.marks
    paper = {Style.RACK: palette.frame, Style.GRID: palette.squares[1]}.get(
        tiling.style, palette.background
    )
    if tiling.style is Style.GRID:
        canvas = _paint_point(tile, tiling, paper, look)
    elif tile.seat is None:
        canvas = _paint_empty(tile.label, tiling, paper, look)
    elif tiling.style is Style.RACK:
        canvas = _paint_disc(tile.seat, marks, tiling, paper, look)
    else:
        canvas = _paint_sign(tile.seat, marks, tiling, paper, look)

    if Mark.CURSOR in marks and tiling.style is not Style.RACK:
        pen = Pen(palette.text if Mark.READY in marks else palette.muted, paper, bold=True)
        _bracket(canvas, look.glyph("┏┓┗┛", "[][]"), "[]", pen)
    elif Mark.CURSOR in marks:
        _write(canvas, "▼", Pen(palette.muted, palette.background))
    if Mark.HINT in marks:
        word = "hint" if tiling.style is Style.RULED else "*"
        _write(canvas, f" {word} " if canvas.width > 3 else word, look.chip(palette.good))
    return canvas


@lru_cache(maxsize=256)
def paint_waiting(seat: int, tiling: Tiling, look: Look) -> Canvas:
    """Return the disc that waits above a column."""
    canvas = Canvas(tiling.tile_width, tiling.lane, look.plain)
    if tiling.style is Style.RACK:
        pieces.paint_disc(canvas, seat, look.palette.background, look)
    else:
        _write(canvas, f" {pieces.token(seat, look)} ", look.chip(look.palette.seat(seat)))
    return canvas


def _paint_empty(label: str, tiling: Tiling, paper: Colour, look: Look) -> Canvas:
    canvas = _blank(tiling, paper, look)
    if tiling.style is Style.RACK:
        pieces.paint_round(canvas, look.palette.background, paper)
        if tiling.tile_height == 1:  # The holes of a column run together.
            _write(canvas, "·", Pen(look.palette.number, look.palette.background))
    elif label:
        _write(canvas, label, Pen(look.palette.number))
    elif tiling.style is Style.CHUTES or not tiling.gap:
        _write(canvas, look.glyph("·", "."), Pen(look.palette.number))
    return canvas


def _paint_point(tile: Tile, tiling: Tiling, paper: Colour, look: Look) -> Canvas:
    canvas = _blank(tiling, paper, look)
    if tile.seat is None or tiling.tile_height == 1:
        stones.paint_crossing(canvas, tile.edge, paper, look)
    if tile.seat is None:
        return canvas
    stones.paint_stone(canvas, tile.seat, paper, look)
    pen = Pen(look.palette.text, paper, bold=True)
    if Mark.WON in tile.marks and tiling.tile_height == 1:
        _write(
            canvas, f" {stones.token(tile.seat, look)} ", look.chip(look.palette.seat(tile.seat))
        )
    elif Mark.WON in tile.marks:
        _bracket(canvas, look.glyph("★", "*") * 4, "", pen)
    elif Mark.LAST in tile.marks:
        _bracket(canvas, look.glyph("╭╮╰╯", "()()"), "()", pen)
    return canvas


def _paint_disc(seat: int, marks: Mark, tiling: Tiling, paper: Colour, look: Look) -> Canvas:
    colour = look.palette.seat(seat)
    if Mark.WON in marks:
        paper = look.palette.text
    canvas = _blank(tiling, paper, look)
    pieces.paint_disc(canvas, seat, paper, look)
    if tiling.tile_height != 2 and marks & (Mark.WON | Mark.LAST):
        sides = "★★" if Mark.WON in marks else "()"
        _write(canvas, pieces.token(seat, look).join(sides), look.chip(colour))
    elif Mark.LAST in marks and Mark.WON not in marks:
        _bracket(canvas, "╭╮╰╯", "()", Pen(look.palette.text, paper, bold=True))
    return canvas


def _paint_sign(seat: int, marks: Mark, tiling: Tiling, paper: Colour, look: Look) -> Canvas:
    colour = look.palette.seat(seat)
    pen = Pen(colour, paper, reverse=Mark.WON in marks)
    canvas = _blank(tiling, paper, look)
    if Mark.WON in marks:
        canvas.fill(0, 0, canvas.width, canvas.height, pen)
    pieces.paint_sign(canvas, seat, pen, look)
    if Mark.WON in marks and look.ascii:
        _bracket(canvas, "****", "**", pen)
    elif Mark.LAST in marks and Mark.WON not in marks:
        _bracket(canvas, look.glyph("╭╮╰╯", "()()"), "()", pen)
    return canvas


def _blank(tiling: Tiling, paper: Colour, look: Look) -> Canvas:
    """One pen for all blank space means that a move resends only its piece."""
    width = tiling.tile_width + tiling.is_cramped
    return Canvas(width, tiling.tile_height, Pen(look.palette.number, paper))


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
