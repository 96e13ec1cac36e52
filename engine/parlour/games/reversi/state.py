"""A moment in a match of Reversi."""

from dataclasses import dataclass

from parlour.games.reversi.board import legal_squares

BLACK, WHITE = 0, 1


@dataclass(frozen=True, slots=True)
class State:
    """The discs, whose turn it is, and what just happened."""

    discs: tuple[int, int]
    """Black's squares and White's."""
    seat: int = BLACK
    last: int | None = None
    """The square of the newest disc."""
    turned: int = 0
    """The discs that the last move turned over. A pass turns none."""
    left: int | None = None
    """The seat that gave up."""

    @property
    def sides(self) -> tuple[int, int]:
        """The discs of the seat to move, and the other's."""
        return self.discs[self.seat], self.discs[1 - self.seat]

    @property
    def legal(self) -> int:
        """The squares that the seat to move may take."""
        return legal_squares(*self.sides)

    @property
    def counts(self) -> tuple[int, int]:
        """How many discs each seat has."""
        return self.discs[BLACK].bit_count(), self.discs[WHITE].bit_count()

    @property
    def is_over(self) -> bool:
        """Whether somebody has left, or neither can move."""
        mine, theirs = self.sides
        return self.left is not None or not (self.legal or legal_squares(theirs, mine))

    def owner(self, square: int) -> int | None:
        """Return the seat whose disc is on a square."""
        black, white = self.discs
        return BLACK if black >> square & 1 else WHITE if white >> square & 1 else None
