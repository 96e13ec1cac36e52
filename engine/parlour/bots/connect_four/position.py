"""A Connect Four position, and what can be seen in it without a search."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from parlour.bots.connect_four.search import (
    BOARD,
    CELLS,
    COLUMN,
    FLOOR,
    STRIDE,
    WIDTH,
    find_threats,
    rate_move,
)
from parlour.core.errors import IllegalMove

CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)
LEFT_HALF = (3, 2, 1, 0)


class Outcome(IntEnum):
    """How best play ends for the side to move. The value is the sign of the score."""

    LOSS = -1
    DRAW = 0
    WIN = 1


@dataclass(frozen=True, slots=True)
class Position:
    """The discs of the side to move, and all the discs, as sets of cells. Nobody has won."""

    mine: int = 0
    filled: int = 0

    @classmethod
    def after(cls, columns: Iterable[int]) -> Self:
        """Return the position after these moves, counted from 0. The game must still be open."""
        position = cls()
        for number, column in enumerate(columns, 1):
            if not (isinstance(column, int) and 0 <= column < WIDTH):
                raise IllegalMove(f"Move {number} is {column!r}, but the columns are 0 to 6.")
            if not position.landing(column):
                raise IllegalMove(f"Move {number} is in column {column}, which is full.")
            if position.landing(column) & position.wins or number == CELLS:
                raise IllegalMove(f"Move {number} ends the game, so there is no move to choose.")
            position = position.play(column)
        return position

    @property
    def ply(self) -> int:
        """The number of discs played."""
        return self.filled.bit_count()

    @property
    def key(self) -> int:
        """A 49-bit number that no other position has."""
        return self.mine + self.filled

    @property
    def wins(self) -> int:
        """The cells where the side to move wins at once."""
        return find_threats(self.mine, self.filled) & self.filled + FLOOR

    @property
    def rival_threats(self) -> int:
        """The empty cells that would give the other side four in a row."""
        return find_threats(self.mine ^ self.filled, self.filled)

    def landing(self, column: int) -> int:
        """Return the cell where a disc dropped in `column` lands, or 0 if that is full."""
        return self.filled + FLOOR & BOARD & COLUMN << STRIDE * column

    def play(self, column: int) -> Self:
        """Return the position after a legal move that does not win."""
        return type(self)(self.mine ^ self.filled, self.filled | self.landing(column))

    def mirrored(self) -> Self:
        """Return the position with left and right swapped."""
        return type(self)(_mirror(self.mine), _mirror(self.filled))

    def columns(self) -> list[int]:
        """Return the legal moves, the most promising first. Wins lead, and then blocks.

        In a symmetrical position the right half would repeat the left, and is left out.
        """
        wins, rival_threats, ply = self.wins, self.rival_threats, self.ply

        def promise(column: int) -> tuple[bool, bool, bool, int]:
            cell = self.landing(column)
            threats = find_threats(self.mine | cell, self.filled | cell)
            rating = rate_move(cell, threats, rival_threats, ply)
            safe = not cell << 1 & rival_threats
            return bool(cell & wins), bool(cell & rival_threats), safe, rating

        distinct = LEFT_HALF if self == self.mirrored() else CENTRE_FIRST
        return sorted(filter(self.landing, distinct), key=promise, reverse=True)

    def win_score(self, moves: int) -> int:
        """Return the score for winning with the mover's `moves`th move from now, or 1 if later."""
        return max(1, (CELLS + 1 - self.ply) // 2 + 1 - moves)


def _mirror(cells: int) -> int:
    return sum(
        (cells >> STRIDE * column & COLUMN) << STRIDE * (WIDTH - 1 - column)
        for column in range(WIDTH)
    )
