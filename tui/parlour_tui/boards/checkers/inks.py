"""The colours of a checkers board, in any theme."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.shades import BLACK, WHITE, shade
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

_GOLD = "#f0b429"


class Inks(NamedTuple):
    """The colour of the squares that no piece uses, and those of each seat's pieces."""

    light: Colour
    pieces: tuple[Colour, Colour]
    ridges: tuple[Colour, Colour]
    crowns: tuple[Colour, Colour]
    labels: tuple[Colour, Colour]
    """The number of a square, where it is written on a piece."""


@lru_cache(maxsize=32)
def inks_for(look: Look) -> Inks:
    """Return the board's colours."""
    palette, pieces = look.palette, (BLACK, WHITE)
    if not look.blends:
        return Inks(shade(look, True), pieces, pieces, (palette.accent, BLACK), (WHITE, BLACK))
    return Inks(
        light=shade(look, is_light=True),
        pieces=("#121212", WHITE),
        ridges=("#303030", "#e4e4e4"),
        crowns=(_GOLD, blend(_GOLD, BLACK, 0.28)),
        labels=("#9e9e9e", "#6c6c6c"),
    )
