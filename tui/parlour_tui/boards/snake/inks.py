"""Snake's colours, from a theme."""

from parlour_tui.drawing.canvas import Colour
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.palette import blend

TOKENS = "ABCD"


class Inks:
    """The colours and pens of one match on one terminal."""

    def __init__(self, look: Look, players: int) -> None:
        self.look, self.is_duel = look, players > 1
        self._palette = look.palette
        # Each change of background costs bytes, which more than two snakes cannot spare.
        self._checkered = look.blends and players <= 2

    def floor(self, row: int, col: int) -> Colour:
        """Return the colour of an empty cell."""
        return self._palette.squares[(row + col) % 2 if self._checkered else 0]

    def body(self, seat: int, *, dead: bool = False) -> Colour:
        """Return a snake's colour: its seat's among rivals, and alone, a snake's own."""
        colour = self._palette.seat(seat) if self.is_duel else self._palette.snakes[0]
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
