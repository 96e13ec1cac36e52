"""Each seat's piece: a lettered disc, or a bare sign as in noughts and crosses."""

from parlour.games.in_a_row.words import SIGNS
from parlour_tui.boards.in_a_row import shapes
from parlour_tui.boards.in_a_row.shapes import Shape, fit
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look

_TOKENS = "XO▲■◆+"
_SIGNS = (shapes.cross, shapes.ring, shapes.triangle, shapes.square, shapes.diamond, shapes.plus)


def token(seat: int, look: Look) -> str:
    """Return the one character that stands for a seat."""
    return look.glyph(_TOKENS, SIGNS)[seat]


def paint_round(canvas: Canvas, colour: Colour, paper: Colour) -> None:
    """Fill a canvas with a plain disc or hole."""
    pen, reverse = Pen(colour, paper), Pen(colour, paper, reverse=True)
    # So small a disc comes out rounder by eye than by fitting.
    if canvas.height == 1:
        canvas.centre(0, "▐█▌", pen)
    elif canvas.height == 2:
        canvas.centre(0, "▗▆▇▆▖", pen)
        canvas.centre(1, "▙▂▁▂▟", reverse)
    elif canvas.height == 3:
        canvas.centre(0, "▃▆▇▆▃", pen)
        canvas.centre(1, "      ▎", pen)
        canvas.text(canvas.width // 2 - 3, 1, "▊     ", reverse)
        canvas.centre(2, "▅▂▁▂▅", reverse)
    else:
        _paint_shape(canvas, shapes.disc, pen)


def paint_disc(canvas: Canvas, seat: int, paper: Colour, look: Look) -> None:
    """Fill a canvas with a disc that bears the seat's token."""
    colour = look.palette.seat(seat)
    paint_round(canvas, colour, paper)
    # Two rows have no middle for a token, so there X is a whole disc and O has a hole.
    if canvas.height != 2 or seat > 1:
        canvas.centre((canvas.height - 1) // 2, token(seat, look), look.chip(colour))
    elif seat == 1:
        canvas.centre(0, "▂", Pen(paper, colour))
        canvas.centre(1, "▆", Pen(colour, paper))


def paint_sign(canvas: Canvas, seat: int, pen: Pen, look: Look) -> None:
    """Fill a canvas with the seat's own shape, or with its token where that is clearer."""
    char, bold = token(seat, look), pen._replace(bold=True)
    if canvas.height < 3:
        if look.coloured and not pen.reverse:
            bold = look.chip(pen.fg)
        for y in range(canvas.height):
            canvas.centre(y, char * (2 * canvas.height - 1), bold)
    elif look.ascii:
        for block in fit(_SIGNS[seat], canvas.width, canvas.height):
            if block.share >= 0.5:
                canvas.put(block.x, block.y, char, bold)
    else:
        _paint_shape(canvas, _SIGNS[seat], pen)


def _paint_shape(canvas: Canvas, shape: Shape, pen: Pen) -> None:
    reverse = pen._replace(reverse=not pen.reverse)
    for block in fit(shape, canvas.width, canvas.height):
        canvas.put(block.x, block.y, block.char, reverse if block.reverse else pen)
