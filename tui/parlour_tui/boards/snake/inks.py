"""Snake's colours, from a theme."""

from collections.abc import Sequence
from math import dist

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import Palette, blend, channels

TOKENS = "ABCD"
_ALIKE_WITHIN = 70
"""The distance, in steps of red, green and blue, within which two colours can be confused."""


class Inks:
    """The colours and pens of one match on one terminal."""

    def __init__(self, look: Look, players: int) -> None:
        self.look, self.is_duel = look, players > 1
        self._palette = palette = look.palette
        self.food = palette.game_colour("food", palette.bad)
        alone = palette.game_colours("snakes", (palette.good,))
        self._bodies = _unlike(self.food, palette.seats if self.is_duel else alone, palette)
        # Each change of background costs bytes, which more than two snakes cannot spare.
        self._checkered = look.blends and players <= 2

    def floor(self, row: int, col: int) -> Colour:
        """Return the colour of an empty cell."""
        return self._palette.squares[(row + col) % 2 if self._checkered else 0]

    def body(self, seat: int, *, dead: bool = False) -> Colour:
        """Return a snake's colour: a seat's among rivals, and alone, a snake's own."""
        colour = self._bodies[seat]
        if dead and self.look.blends:
            return blend(colour, self._palette.squares[0], 0.5)
        return self._palette.muted if dead else colour

    def head(self, seat: int, *, dead: bool = False) -> Colour:
        """Return the colour of a head, or of the mark where it crashed."""
        if self.is_duel:
            return self.body(seat)
        if dead:
            return self._palette.bad
        # A lone snake grows long enough for its head to be lost among its coils.
        return (
            blend(self.body(seat), self._palette.text, 0.4) if self.look.blends else self.body(seat)
        )


def _unlike(food: Colour, colours: Sequence[Colour], palette: Palette) -> list[Colour]:
    """Put last the colours that could be mistaken for food, in true colour or among 16."""
    basic = dict(reversed(palette.basic))

    def is_alike(colour: Colour) -> bool:
        is_near = dist(channels(colour), channels(food)) < _ALIKE_WITHIN
        return is_near or basic.get(colour) == basic.get(food)

    return sorted(colours, key=is_alike)
