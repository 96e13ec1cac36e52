"""The picture of one square, with its piece and its marks."""

from functools import lru_cache

from parlour.games.chess.state import EMPTY, WHITE, owner
from parlour_tui.boards.chess import colours
from parlour_tui.boards.chess.shapes import shape
from parlour_tui.boards.marks import Mark, bracket, paint_dot, paint_signs
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look


@lru_cache(maxsize=1024)
def paint_tile(
    piece: str, is_light: bool, marks: Mark, size: tuple[int, int], look: Look
) -> Canvas:
    """Return a square's picture, which must not be painted on."""
    shades = colours.shades(look, is_light)
    paper = shades.last if Mark.LAST in marks else shades.plain
    paper = shades.check if Mark.URGENT in marks else paper
    paper = shades.premove if Mark.PREMOVE in marks else paper
    paper = (
        shades.chosen if marks & (Mark.CHOSEN | Mark.HINT | Mark.TYPED | Mark.CANDIDATE) else paper
    )
    tile = Canvas(*size, Pen(colours.BLACK, paper))
    if not (look.coloured or is_light):
        tile.fill(0, 0, *size, Pen(colours.BLACK, paper), look.glyph("░", "."))
    if piece != EMPTY:
        paint_piece(tile, 0, 0, piece, size, look)
    _mark(tile, piece, marks, look)
    return tile


def paint_piece(
    canvas: Canvas, x: int, y: int, piece: str, size: tuple[int, int], look: Look
) -> None:
    """Paint a piece over whatever is there, in a square whose top left is at `x`, `y`."""
    (width, height), colour = size, colours.SIDES[owner(piece)]
    if not look.has_shapes or height < 2:
        _paint_letter(canvas, x, y, piece, size, look)
        return
    for across, down, char, is_reversed in shape(piece.lower(), width, height):
        if not (0 <= x + across < canvas.width and 0 <= y + down < canvas.height):
            continue
        beneath = canvas.rows[y + down][x + across][1].bg or colour
        if char.isalpha():
            pen = look.chip(colour)
        else:
            pen = Pen(beneath, colour) if is_reversed else Pen(colour, beneath)
        canvas.put(x + across, y + down, char, pen)


def _paint_letter(
    canvas: Canvas, x: int, y: int, piece: str, size: tuple[int, int], look: Look
) -> None:
    """Paint a piece as its letter: a capital on a solid tile for White, and small for Black."""
    width, height = size
    pen = look.chip(colours.SIDES[owner(piece)])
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
    light, dark = Pen(colours.WHITE, bold=True), Pen(colours.BLACK)
    if Mark.LAST in marks and not look.blends:
        bracket(tile, look.glyph("╭╮╰╯", "..''"), "''", dark)
    if Mark.HINT in marks:
        bracket(tile, "****", "**", light)
    if Mark.TARGET in marks and piece != EMPTY:
        bracket(tile, look.glyph("▛▜▙▟", "xxxx"), "xx", Pen(colours.target(look)))
    elif Mark.TARGET in marks:
        paint_dot(tile, Pen(colours.target(look)), look)
    paint_signs(tile, marks, light, look)
