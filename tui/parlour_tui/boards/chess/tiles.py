"""The picture of one square, with its piece and its marks."""

from functools import lru_cache
from typing import TypeAlias

from parlour.games.chess.state import EMPTY, WHITE, owner
from parlour_tui.boards import shades
from parlour_tui.boards.chess.shapes import shape
from parlour_tui.boards.marks import Mark, bracket, paint_dot, paint_signs
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

SIDES = shades.WHITE, shades.BLACK
_TARGET = "#afffd7"


Tile: TypeAlias = tuple[str, bool, Mark]
"""A square's piece, whether it is light, and its marks."""


@lru_cache(maxsize=1024)
def paint_tile(square: Tile, size: tuple[int, int], look: Look) -> Canvas:
    """Return a square's picture, which must not be painted on."""
    piece, is_light, marks = square
    paper = shades.shade(look, is_light, marks)
    tile = Canvas(*size, Pen(shades.BLACK, paper))
    if not (look.coloured or is_light):
        tile.fill(0, 0, *size, Pen(shades.BLACK, paper), look.glyph("░", "."))
    if piece != EMPTY:
        paint_piece(tile, 0, 0, piece, size, look)
    _mark(tile, piece, marks, look)
    return tile


def paint_piece(
    canvas: Canvas, x: int, y: int, piece: str, size: tuple[int, int], look: Look
) -> None:
    """Paint a piece over whatever is there, in a square whose top left is at `x`, `y`."""
    (width, height), colour = size, SIDES[owner(piece)]
    if not look.has_shapes:
        _paint_letter(canvas, x, y, piece, size, look)
        return
    for across, down, char, is_reversed in shape(piece.lower(), width, height):
        if not (0 <= x + across < canvas.width and 0 <= y + down < canvas.height):
            continue
        beneath = canvas.rows[y + down][x + across][1].bg or colour
        pen = Pen(beneath, colour, bold=True) if is_reversed else Pen(colour, beneath)
        canvas.put(x + across, y + down, char, pen)


def _paint_letter(
    canvas: Canvas, x: int, y: int, piece: str, size: tuple[int, int], look: Look
) -> None:
    """Paint a piece as its letter: a capital on a solid tile for White, and small for Black."""
    width, height = size
    pen = look.chip(SIDES[owner(piece)])
    if not look.coloured:
        pen = pen._replace(reverse=owner(piece) == WHITE)
    middle, row = x + width // 2, y + (height - 1) // 2
    if height == 1:
        canvas.put(middle, row, piece, pen)
    elif height < 4:
        canvas.text(
            middle - 1, row, f" {piece} " if look.coloured or pen.reverse else f"({piece})", pen
        )
    else:
        is_solid = look.coloured or pen.reverse
        rows = (
            ("     ", f"  {piece}  ", "     ") if is_solid else (".---.", f"| {piece} |", "'---'")
        )
        for down, text in enumerate(rows, -1):
            canvas.text(middle - 2, row + down, text, pen)


def _mark(tile: Canvas, piece: str, marks: Mark, look: Look) -> None:
    light, dark = Pen(shades.WHITE, bold=True), Pen(shades.BLACK)
    target = Pen(_TARGET if look.blends else shades.WHITE)
    if Mark.LAST in marks and (piece == EMPTY or not look.blends):
        bracket(tile, look.glyph("╭╮╰╯", "..''"), look.glyph("()", "''"), dark)
    if Mark.HINT in marks:
        bracket(tile, "****", "**", light)
    if Mark.TARGET in marks and piece != EMPTY:
        bracket(tile, look.glyph("▛▜▙▟", "xxxx"), "xx", target)
    elif Mark.TARGET in marks:
        paint_dot(tile, target, look)
    paint_signs(tile, marks, light, look)
