"""The board's colours. Both squares are middle tones, so that both sides stand out on each."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.marks import PREMOVE_BLUE
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.output import reduce_colour
from parlour_tui.drawing.palette import BASIC_COLOURS, blend, contrast

WHITE, BLACK = "#ffffff", "#000000"
SIDES = (WHITE, BLACK)

_GREY = "#808080"
_LIGHT, _DARK = 3.0, 4.6
"""The contrast of a white piece with each square. A black one's is 21 divided by it."""
_BASIC_LIGHT = ("cyan", "green", "yellow", "bright-blue", "magenta", "red", "white")
_BASIC_DARK = ("bright-black", "blue", "magenta", "red", "green", "bright-blue")


class Shades(NamedTuple):
    """The colours of a light square or of a dark one."""

    plain: Colour
    last: Colour
    chosen: Colour
    check: Colour
    premove: Colour


@lru_cache(maxsize=64)
def shades(look: Look, is_light: bool) -> Shades:
    """Return a square's colours: the theme's own, made as light or dark as the pieces need."""
    palette = look.palette
    if look.depth is Depth.BASIC:
        light = _basic(look, _BASIC_LIGHT, None)
        plain = light if is_light else _basic(look, _BASIC_DARK, light)
        return Shades(plain, plain, plain, plain, plain)
    tone = _LIGHT if is_light else _DARK
    plain = blend(palette.game_colour("chessboard", palette.frame), _GREY, 0.4)
    parts = (
        plain,
        blend(plain, palette.accent, 0.65),
        blend(plain, palette.good, 0.8),
        _vivid(palette.bad),
        PREMOVE_BLUE,
    )
    return Shades(*(_toned(colour, tone) for colour in parts))


@lru_cache(maxsize=64)
def target(look: Look) -> Colour:
    """Return the colour that marks where a piece may go."""
    return _toned(blend(look.palette.good, "#00ff80", 0.3), 1.3) if look.blends else WHITE


def _vivid(colour: Colour) -> Colour:
    return blend(colour, "#ff0000", 0.5)


def _toned(colour: Colour, wanted: float) -> Colour:
    """Return a colour lightened or darkened until white has the `wanted` contrast with it."""
    tones = [blend(colour, end, step / 20) for end in SIDES for step in range(16)]
    return min(tones, key=lambda tone: abs(contrast(tone, WHITE) - wanted))


def _basic(look: Look, names: tuple[str, ...], besides: Colour | None) -> Colour:
    """Return a colour of the theme's that a 16-colour terminal shows as one of `names`."""
    shown = {reduce_colour(colour, look).number: colour for colour, _ in look.palette.basic}
    found = (shown.get(BASIC_COLOURS.index(name)) for name in names)
    return next((colour for colour in found if colour and colour != besides), look.palette.frame)
