"""The colours of a chequered board. Both are middle tones, so that black and white stand out."""

from functools import lru_cache

from parlour_tui.boards.marks import Mark
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour
from parlour_tui.drawing.palette import BASIC_COLOURS, blend, contrast

WHITE, BLACK = "#ffffff", "#000000"

_GREY = "#808080"
_LIGHT, _DARK = 3.0, 4.6
"""The contrast of a white piece with each square. A black one's is 21 divided by it."""
_BASIC_LIGHT = ("cyan", "green", "yellow", "bright-blue", "magenta", "red", "white")
_BASIC_DARK = ("bright-black", "blue", "magenta", "red", "green", "bright-blue")
# A light square's colour and a dark one's, the most important first. All are among the 256.
_MARKED = {
    Mark.CHOSEN | Mark.HINT | Mark.TYPED: ("#00af5f", "#00875f"),
    Mark.PREMOVE: ("#af5fff", "#875fd7"),
    Mark.URGENT: ("#ff5f5f", "#d70000"),
    Mark.LAST: ("#af8700", "#878700"),
}


@lru_cache(maxsize=512)
def shade(look: Look, is_light: bool, marks: Mark = Mark.NONE) -> Colour:
    """Return the colour of a square. With 16 colours, marks leave it as it is."""
    if look.depth is Depth.BASIC:
        light = basic_colour(look, _BASIC_LIGHT, None)
        return light if is_light else basic_colour(look, _BASIC_DARK, light)
    own = look.palette.game_colours("chessboard", (look.palette.frame,))
    colours = next((pair for mark, pair in _MARKED.items() if mark & marks), own)
    if len(colours) == 1:
        return _toned(blend(colours[0], _GREY, 0.4), _LIGHT if is_light else _DARK)
    return colours[0 if is_light else 1]


def _toned(colour: Colour, wanted: float) -> Colour:
    """Return a colour lightened or darkened until white has the `wanted` contrast with it."""
    tones = [blend(colour, end, step / 20) for end in (WHITE, BLACK) for step in range(16)]
    return min(tones, key=lambda tone: abs(contrast(tone, WHITE) - wanted))


def basic_colour(look: Look, names: tuple[str, ...], besides: Colour | None) -> Colour:
    """Return a colour of the theme's that a 16-colour terminal shows as one of `names`."""
    shown = {reduce_colour(colour, look).number: colour for colour, _ in look.palette.basic}
    found = (shown.get(BASIC_COLOURS.index(name)) for name in names)
    return next((colour for colour in found if colour and colour != besides), look.palette.frame)
