"""What can be special about a square, and the signs that say so on every board."""

from enum import Flag, auto

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look

PREMOVE_COLOUR = "#af87ff"


class Mark(Flag):
    """What is special about a square."""

    NONE = 0
    CURSOR = auto()
    HINT = auto()
    CHOSEN = auto()
    """It is part of the move being picked."""
    TARGET = auto()
    """A move may go here."""
    CANDIDATE = auto()
    """It is part of one of the moves that the typed text could mean."""
    TYPED = auto()
    """It is part of the only such move."""
    PREMOVE = auto()
    LAST = auto()
    URGENT = auto()
    """Its king is in check, or its piece must jump."""
    WON = auto()


def bracket(tile: Canvas, corners: str, sides: str, pen: Pen) -> None:
    """Mark one square's picture at its four `corners`, or if it is one row high, its `sides`."""
    right, bottom = tile.width - 1, tile.height - 1
    places = [(0, 0), (right, 0), (0, bottom), (right, bottom)]
    for (x, y), char in zip(places, corners if bottom else sides, strict=False):
        tile.put(x, y, char, pen)


def paint_signs(tile: Canvas, marks: Mark, pen: Pen, look: Look) -> None:
    """Bracket a square's picture, so that no mark rests on colour. Later signs cover earlier."""
    if Mark.URGENT in marks:
        bracket(tile, "!!!!", "!!", pen)
    if Mark.CANDIDATE in marks:
        bracket(tile, look.glyph("┌┐└┘", "::::"), "::", pen)
    if Mark.CHOSEN in marks:
        bracket(tile, look.glyph("╔╗╚╝", "/\\\\/"), "<>", pen)
    if Mark.TYPED in marks:
        bracket(tile, look.glyph("╔╗╚╝", "/\\\\/"), "<>", look.chip(look.palette.accent))
    if Mark.CURSOR in marks:
        bracket(tile, look.glyph("┏┓┗┛", "[][]"), "[]", pen)
    if Mark.PREMOVE in marks:
        bracket(tile, look.glyph("»«»«", "{}{}"), "{}", look.chip(PREMOVE_COLOUR))


def paint_dot(tile: Canvas, pen: Pen, look: Look, plain: str = "o") -> None:
    """Paint a spot in the very middle of a square's picture, which may lie between two rows."""
    x, y = tile.width // 2, (tile.height - 1) // 2
    if tile.height % 2 or not look.has_shapes:
        tile.put(x, y, look.glyph("●" if tile.height > 1 else "•", plain), pen)
    else:
        tile.put(x, y, "▂", pen)
        tile.put(x, y + 1, "▆", pen._replace(reverse=not pen.reverse))
