"""The ships that each side still has afloat."""

from collections.abc import Sequence

from parlour.games.battleship.fleet import LENGTHS, SHIP_NAMES
from parlour_tui.drawing.canvas import Canvas, Colour, Pen
from parlour_tui.drawing.look import Look

_LONGEST = max(LENGTHS)


def paint_afloat(
    sides: Sequence[tuple[Sequence[int], str, Colour]], width: int, look: Look
) -> Canvas:
    """Paint the left sea's ships and the right one's, from their numbers, token and colour."""
    palette = look.palette
    canvas = Canvas(width, 1 + len(LENGTHS), Pen(palette.muted, palette.surface))
    canvas.centre(0, "Afloat", Pen(palette.muted))
    has_room = width >= 2 * (_LONGEST + 1) + max(map(len, SHIP_NAMES))
    for y, (name, length) in enumerate(zip(SHIP_NAMES, LENGTHS, strict=True), 1):
        canvas.centre(y, name if has_room else str(length), Pen(palette.muted))
    for is_right, (afloat, token, colour) in enumerate(sides):
        canvas.text(width - 3 if is_right else 0, 0, f" {token} ", look.chip(colour))
        for number, length in enumerate(LENGTHS):
            sign, ink = ("■", colour) if number in afloat else ("·", palette.muted)
            canvas.text(width - length if is_right else 0, number + 1, sign * length, Pen(ink))
    return canvas
