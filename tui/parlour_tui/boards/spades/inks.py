"""The colours of a card table, in any theme."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.boards.shades import BLACK, WHITE, basic_colour
from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend


class Inks(NamedTuple):
    """Cards are white and the felt is green, as far as the terminal allows."""

    felt: Colour
    rail: Colour
    paper: Colour
    dull: Colour
    """The paper of a card that cannot be played, or that has lost its trick."""
    lit: Colour
    """The paper of a card that is picked."""
    edge: Colour
    black: Colour
    red: Colour
    back: Colour


@lru_cache(maxsize=32)
def inks_for(look: Look) -> Inks:
    """Return the table's colours. Where no solid shape can be drawn, cards are outlines."""
    palette = look.palette
    if not look.has_shapes:
        ground, line = palette.background, palette.muted
        return Inks(ground, ground, ground, ground, ground, line, palette.text, palette.bad, line)
    if look.depth is Depth.BASIC:
        felt = basic_colour(look, ("green", "cyan", "blue", "bright-black"), None)
        dull = basic_colour(look, ("white", "bright-black"), None)
        red = basic_colour(look, ("red", "bright-red", "magenta", "bright-magenta"), None)
        back = basic_colour(look, ("blue", "bright-blue", "red", "magenta"), felt)
        return Inks(felt, felt, WHITE, dull, WHITE, BLACK, BLACK, red, back)
    if look.depth is Depth.EXTENDED:  # These are among the 256.
        felt, rail, papers = "#005f00", "#875f00", ("#eeeeee", "#a8a8a8", "#ffd787")
        back = "#005faf"
    else:
        felt, rail = blend("#12704a", palette.background, 0.15), "#70452a"
        papers, back = ("#f8f5ec", "#aab3a8", "#ffe29a"), "#2f5aa8"
    felt = palette.game_colour("felt", felt)
    return Inks(felt, rail, *papers, "#808080", "#121212", "#d70000", back)
