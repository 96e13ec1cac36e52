"""Black and white discs on a cloth, in the shades of each theme."""

from functools import lru_cache
from typing import NamedTuple

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.palette import blend, contrast

_BLACK, _WHITE = "#000000", "#ffffff"


class Colours(NamedTuple):
    """Those of the discs, by seat, and of the two kinds of square."""

    discs: tuple[Colour, Colour]
    cloth: tuple[Colour, Colour]


@lru_cache(maxsize=64)
def colours_for(look: Look) -> Colours:
    """Return colours in which both sides' discs stand out equally."""
    palette = look.palette
    if not look.blends:
        cloth = palette.game_colour("cloth", palette.frame)
        return Colours((_BLACK, _WHITE), (cloth, cloth))
    ends = (palette.background, palette.text)
    dark, light = ends if palette.dark else reversed(ends)
    dark, light = blend(dark, _BLACK, 0.4), blend(light, _WHITE, 0.4)
    shades = (blend(palette.good, end, step / 20) for end in (_BLACK, light) for step in range(20))
    middle = max(shades, key=lambda shade: min(contrast(shade, dark), contrast(shade, light)))
    cloth = palette.game_colour("cloth", middle)
    # Among 256 colours, the nearest to a slightly darker green may be a grey.
    darker = blend(cloth, _BLACK, 0.12) if look.depth is Depth.TRUE else cloth
    return Colours((dark, light), (cloth, darker))
