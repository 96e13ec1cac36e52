"""Gomoku's board: thin lines, and round stones on their crossings."""

from parlour_tui.boards.in_a_row.pieces import paint_round
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

_TOKENS, _ASCII_TOKENS = "●○▲■◆★", "@OA#V%"
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_FAINTNESS = 0.55


def token(seat: int, look: Look) -> str:
    """Return the one character that stands for a seat's stones."""
    return look.glyph(_TOKENS, _ASCII_TOKENS)[seat]


def paint_crossing(canvas: Canvas, edge: tuple[int, int], paper: Colour, look: Look) -> None:
    """Paint two lines that cross in the middle of a canvas, or end there at the board's `edge`."""
    palette, (down, across) = look.palette, edge
    pen = Pen(blend(palette.number, paper, _FAINTNESS) if look.blends else palette.frame, paper)
    x, y = canvas.width // 2, (canvas.height - 1) // 2
    left, right = (x if across < 0 else 0), (x + 1 if across > 0 else canvas.width)
    top, bottom = (y + 1 if down < 0 else 0), (y + 1 if down > 0 else canvas.height)
    upright = look.glyph("│", "|")
    canvas.fill(x, top, 1, bottom - top, pen, upright)
    if canvas.height % 2:
        canvas.fill(left, y, right - left, 1, pen, look.glyph("─", "-"))
        canvas.put(x, y, look.glyph(_CROSSINGS[down + 1][across + 1], "+"), pen)
        return
    # Two rows have no middle one, so the line runs under the first.
    pen = pen._replace(underline=not look.ascii)
    canvas.fill(left, y, right - left, 1, pen, look.glyph(" ", "_"))
    if down >= 0:
        canvas.put(x, y, upright, pen)


def paint_stone(canvas: Canvas, seat: int, paper: Colour, look: Look) -> None:
    """Paint a stone in the middle of a canvas. The first seat's is solid, the second's a ring."""
    colour, char, middle = look.palette.seat(seat), token(seat, look), (canvas.height - 1) // 2
    pen = Pen(colour, paper, bold=True)
    if canvas.height == 1:
        canvas.centre(0, char, pen)
    elif look.ascii:
        span = 2 * canvas.height - 1
        for y in range(canvas.height):
            rim = "." if y == 0 else "'" if y == canvas.height - 1 else char
            canvas.centre(y, rim + char * max(span - 2, 3) + rim, pen)
    else:
        paint_round(canvas, colour, paper)
        if seat > 1:
            canvas.centre(middle, char, look.chip(colour))
        elif seat == 1 and canvas.height == 2:
            canvas.centre(0, "▂", Pen(colour, paper, reverse=True))
            canvas.centre(1, "▆", Pen(colour, paper))
        elif seat == 1:
            canvas.centre(middle, "●", Pen(colour, paper, reverse=True))
