"""The colours of a checkers board, in any theme."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend, ink_on

_BLACK, _WHITE = "#000000", "#ffffff"
_GOLD, _LIME, _RED, _GREEN = "#f0b429", "#b5c445", "#d81e2c", "#0a7d3b"


class Inks(NamedTuple):
    """The dark squares are a middle tone, so that both black and white stand out on them."""

    dark: Colour
    light: Colour
    number: Colour
    last: Colour
    """The squares of the last move."""
    chosen: Colour
    """The squares of the move being made."""
    jump: Colour
    pieces: tuple[Colour, Colour]
    ridges: tuple[Colour, Colour]
    crowns: tuple[Colour, Colour]
    labels: tuple[Colour, Colour]
    """The number of a square, where it is written on a piece."""


@lru_cache(maxsize=32)
def inks_for(look: Look) -> Inks:
    """Return the board's colours."""
    palette = look.palette
    if not look.blends:
        return Inks(
            dark=palette.frame,
            light=palette.background,
            number=ink_on(palette.frame),
            last=palette.frame,
            chosen=palette.good,
            jump=palette.bad,
            pieces=(_BLACK, _WHITE),
            ridges=(_BLACK, _WHITE),
            crowns=(palette.accent, _BLACK),
            labels=(_WHITE, _BLACK),
        )
    dark, light = palette.frame, blend(palette.frame, _WHITE, 0.5 if palette.dark else 0.68)
    black, white = blend(_BLACK, dark, 0.14), blend(_WHITE, dark, 0.03)
    return Inks(
        dark=dark,
        light=light,
        number=blend(dark, _WHITE, 0.6),
        last=blend(dark, _LIME, 0.6),
        chosen=blend(_LIME, _GREEN, 0.3),
        jump=_RED,
        pieces=(black, white),
        ridges=(blend(black, _WHITE, 0.13), blend(white, _BLACK, 0.11)),
        crowns=(_GOLD, blend(_GOLD, _BLACK, 0.28)),
        labels=(blend(black, _WHITE, 0.5), blend(white, _BLACK, 0.5)),
    )
