"""The colours of a sea, in any theme."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

_BLUE, _RED = "#1479d6", "#e0362c"


class Inks(NamedTuple):
    """Water is blue and fire is red, as far as the theme and the terminal allow."""

    waters: tuple[Colour, Colour]
    sights: Colour
    """The row and column of the cursor."""
    miss: Colour
    hit: Colour
    hull: Colour
    wreck: Colour


@lru_cache(maxsize=32)
def inks_for(look: Look) -> Inks:
    """Return the sea's colours."""
    palette = look.palette
    if not look.blends:
        water = palette.background
        return Inks((water, water), water, palette.text, palette.bad, palette.muted, palette.frame)
    shares = (0.3, 0.42) if palette.dark else (0.16, 0.28)
    one, other = (blend(palette.background, _BLUE, share) for share in shares)
    return Inks(
        waters=(one, other),
        sights=blend(other, palette.text, 0.14),
        miss=blend(other, palette.text, 0.8),
        hit=_RED,
        hull=blend(palette.muted, one, 0.1),
        wreck=blend(_RED, "#30242c", 0.62),
    )
