"""Gomoku's board: thin lines, and round stones on their crossings."""

from parlour_tui.boards.in_a_row.pieces import paint_round
from parlour_tui.boards.marks import paint_dot
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look

_TOKENS, _ASCII_TOKENS = "●○▲■◆★", "@OA#V%"
_LARGE_STONE = "⬤"
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")
_WOOD, _LINES, _LIT_WOOD = "#af875f", "#5f5f5f", "#d7af87"
_COLOURS = ("#000000", "#ffffff", "#870000", "#0000af", "#005f00", "#ffff00")
"""Those of the stones on wood."""


def token(seat: int, look: Look) -> str:
    """Return the one character that stands for a seat's stones."""
    return look.glyph("BW" + _TOKENS[2:] if look.blends else _TOKENS, _ASCII_TOKENS)[seat]


def colour_of(seat: int, look: Look) -> Colour:
    """Return the colour of a seat's stones."""
    return _COLOURS[seat] if look.blends else look.palette.seat(seat)


def paper_of(look: Look, is_lit: bool) -> Colour:
    """Return the colour of the board, which is wood where the terminal has such a colour."""
    if not look.blends:
        return look.palette.squares[1]
    return _LIT_WOOD if is_lit else _WOOD


def is_wide(tile: Canvas) -> bool:
    """Whether a cell has the large stone, which most fonts draw over the space that follows it."""
    return tile.rows[0][1][0] == _LARGE_STONE


def paint_crossing(canvas: Canvas, edge: tuple[int, int], paper: Colour, look: Look) -> None:
    """Paint two lines that cross in the middle of a canvas, or end there at the board's `edge`."""
    palette, (down, across) = look.palette, edge
    pen = Pen(_LINES if look.blends else palette.frame, paper)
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
    """Paint a stone in the middle of a canvas. Unless it is white, the second seat's is a ring."""
    colour, char, middle = colour_of(seat, look), token(seat, look), (canvas.height - 1) // 2
    pen = Pen(colour, paper, bold=True)
    if canvas.height == 1 and seat < 2 and look.blends and not look.ascii:
        canvas.text(0, 0, f" {_LARGE_STONE} ", pen)
    elif canvas.height == 1:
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
        elif seat == 1 and not look.blends:
            paint_dot(canvas, Pen(colour, paper, reverse=True), look)
