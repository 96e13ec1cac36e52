"""The theme's colours for Snake & Ladder."""

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.palette import Palette


def ladder_colour(palette: Palette) -> Colour:
    """Return the colour of every ladder."""
    return palette.game_colour("ladder", palette.accent)


def snake_colours(palette: Palette) -> tuple[Colour, ...]:
    """Return the colours that the snakes share out."""
    return palette.game_colours("snakes", (palette.good,))


def tongue_colour(palette: Palette) -> Colour:
    """Return the colour of a snake's tongue."""
    return palette.game_colour("food", palette.bad)
