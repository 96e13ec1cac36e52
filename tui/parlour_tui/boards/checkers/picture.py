"""Painting a checkers board. Every dark square shows its number, since moves are typed by them."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from parlour.games.checkers.position import SQUARE_AT, WHITE, Piece
from parlour_tui.boards.checkers.inks import inks_for
from parlour_tui.boards.checkers.pieces import paint_piece
from parlour_tui.boards.marks import Mark, bracket, paint_signs
from parlour_tui.boards.shades import shade
from parlour_tui.boards.squares import Square, Squares
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import ink_on


def paint_board(
    pieces: Mapping[Square, Piece],
    marks: Mapping[Square, Mark],
    jumped: Collection[Square],
    squares: Squares,
    look: Look,
) -> Canvas:
    """Paint every square."""
    canvas, light = (
        Canvas(*squares.extent, look.plain),
        Pen(look.palette.muted, inks_for(look).light),
    )
    filling = " " if look.coloured else "░"
    canvas.fill(squares.left, squares.top, canvas.width, canvas.height, light, filling)
    for square, number in SQUARE_AT.items():
        piece, mark = pieces.get(square), marks.get(square, Mark.NONE)
        tile = _paint_tile(number, piece, mark, square in jumped, squares.size, look)
        canvas.paste(*squares.corner(square), tile)
    return canvas


def paint_moving(
    canvas: Canvas, left: int, top: int, piece: Piece, size: tuple[int, int], look: Look
) -> None:
    """Paint a piece that is between squares, over whatever is there."""
    paper = shade(look, False)
    for y, row in enumerate(paint_piece(piece, *size, paper, look).rows, top):
        for x, (char, pen) in enumerate(row, left):
            if pen.bg != paper:
                canvas.put(x, y, char, pen)
            elif char != " " or pen.reverse:
                canvas.put(x, y, char, pen._replace(bg=None))


@lru_cache(maxsize=1024)
def _paint_tile(
    number: int,
    piece: Piece | None,
    marks: Mark,
    is_jumped: bool,
    size: tuple[int, int],
    look: Look,
) -> Canvas:
    inks, height = inks_for(look), size[1]
    paper = shade(look, False, marks)
    pen = Pen(inks.pieces[WHITE], paper, bold=True)
    tile = paint_piece(piece, *size, paper, look).copy() if piece else Canvas(*size, pen)
    label = Pen(ink_on(paper), paper)
    if height == 2 and look.has_shapes:  # A piece leaves no room beside it.
        label = Pen(inks.labels[piece.seat], inks.pieces[piece.seat]) if piece else label
        tile.centre(1, str(number), label)
    elif height > 1 or not piece:
        tile.text(1 if marks and height > 1 else 0, 0, str(number), label)
    if not piece and (is_jumped or Mark.TARGET in marks):
        sign = look.glyph("✕", "x") if is_jumped else look.glyph("●", "*")
        tile.centre(0 if height == 2 and look.has_shapes else height // 2, sign, pen)
    if Mark.LAST in marks and not (piece and look.blends):
        bracket(tile, look.glyph("╭╮╰╯", "()()"), "()", pen._replace(bold=False))
    if Mark.HINT in marks:
        bracket(tile, "****", "**", pen)
    paint_signs(tile, marks, pen, look)
    return tile
