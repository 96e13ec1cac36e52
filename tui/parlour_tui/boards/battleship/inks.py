"""The colours of a sea, in any theme."""

from functools import lru_cache
from typing import NamedTuple

from parlour.games.battleship.fleet import LENGTHS
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend

_BLUE, _RED, _EMBER = "#1479d6", "#e0362c", "#722b2c"


class Inks(NamedTuple):
    """Water is blue and fire is red, as far as the theme and the terminal allow."""

    waters: tuple[Colour, Colour]
    sights: Colour
    """The row and column of the cursor."""
    miss: Colour
    hit: Colour
    hulls: tuple[Colour, ...]
    """A shade for each ship, so that those which touch can be told apart."""
    wreck: Colour


@lru_cache(maxsize=32)
def inks_for(look: Look) -> Inks:
    """Return the sea's colours."""
    palette = look.palette
    if not look.blends:
        water, hulls = palette.background, (palette.muted,) * len(LENGTHS)
        return Inks((water, water), water, palette.text, palette.bad, hulls, palette.frame)
    hulls = tuple(blend(palette.muted, palette.text, share) for share in (0, 0.45, 0.15, 0.6, 0.3))
    if look.depth is Depth.EXTENDED:  # The nearest to a dim blue would be a grey or a green.
        water, sights = ("#005f87", "#0087af") if palette.dark else ("#afd7ff", "#87afff")
        return Inks((water, water), sights, palette.text, "#d70000", hulls, "#5f0000")
    blue, shares = palette.game_colour("sea", _BLUE), (0.3, 0.42) if palette.dark else (0.16, 0.28)
    one, other = (blend(palette.background, blue, share) for share in shares)
    sights, miss = blend(other, palette.text, 0.14), blend(other, palette.text, 0.85)
    return Inks((one, other), sights, miss, _RED, hulls, _EMBER)
