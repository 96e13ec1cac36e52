"""The colours of a backgammon board, in any theme."""

from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Depth, Look

# The frame, the felt, the two kinds of point, and each seat's chequers.
_WOOD = "#5c3d2e", "#0f3534", "#1f6f68", "#94714a", "#fdf6e3", "#f0565a"
_WOOD_IN_256 = "#5f0000", "#1c1c1c", "#005f5f", "#875f00", "#ffffd7", "#ff5f5f"
_GOLD, _GREEN, _SILVER = "#ffaf00", "#5fd787", "#a8a8a8"


class Inks(NamedTuple):
    """The board's colours, those of each seat's chequers, and those of marks."""

    frame: Colour
    felt: Colour
    points: tuple[Colour, Colour]
    chequers: tuple[Colour, Colour]
    cursor: Colour
    target: Colour
    quiet: Colour


@lru_cache(maxsize=32)
def inks_for(look: Look) -> Inks:
    """Return the board's colours. With 16 or none, they are the theme's usual ones."""
    palette = look.palette
    if not look.blends:
        points, chequers = (palette.frame, palette.panel), (palette.text, palette.seat(0))
        marks = palette.accent, palette.good, palette.muted
        return Inks(palette.panel, palette.background, points, chequers, *marks)
    own = palette.game_colours("backgammon", _WOOD if look.depth is Depth.TRUE else _WOOD_IN_256)
    frame, felt, even, odd, first, second = islice(cycle(own), len(_WOOD))
    return Inks(frame, felt, (even, odd), (first, second), _GOLD, _GREEN, _SILVER)
