"""Where the pieces stand, and how they may move. The rules and the bots both rest on this.

Squares are numbered 1 to 32 from Black's side. A set of squares is an int with a bit for each,
and an unused bit after every eight, so that each diagonal step is a shift by 4 or 5, and a step
off the side of the board lands on no square.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

BLACK, WHITE = 0, 1
"""The seats."""
COLOURS = ("black", "white")
SQUARES = range(1, 33)
SIDE = 8


def bit(square: int) -> int:
    """Return the set that holds one square."""
    return 1 << square - 1 + (square - 1) // 8


def bits(squares: Iterable[int]) -> int:
    """Return the set of some different squares."""
    return sum(map(bit, squares))


_SQUARE_OF = {bit(square): square for square in SQUARES}
BOARD = bits(SQUARES)
CROWNING_ROWS = (bits(range(29, 33)), bits(range(1, 5)))
"""Where each seat's men become kings."""


def squares_in(squares: int) -> list[int]:
    """Return the numbers of a set of squares, in order."""
    return [square for each, square in _SQUARE_OF.items() if squares & each]


def cell_of(square: int) -> tuple[int, int]:
    """Return a square's row and column, with Black's side at the top, as books print it.

    >>> cell_of(1), cell_of(5), cell_of(32)
    ((0, 1), (1, 0), (7, 6))
    """
    row, place = divmod(square - 1, 4)
    return row, 2 * place + 1 - row % 2


SQUARE_AT = {cell_of(square): square for square in SQUARES}
"""The number of each dark cell."""


def square_between(start: int, end: int) -> int | None:
    """Return the square that a jump from `start` to `end` passes over, if that is a jump."""
    (row, column), (end_row, end_column) = cell_of(start), cell_of(end)
    if abs(row - end_row) == abs(column - end_column) == 2:
        return SQUARE_AT[(row + end_row) // 2, (column + end_column) // 2]
    return None


def _next_to(start: int, seat: int, is_king: bool) -> Iterator[tuple[int, int]]:
    """Yield each square that a piece faces, with the one beyond it or else 0."""
    for shift in (5, 4) if is_king or seat == WHITE else ():
        if start >> shift & BOARD:
            yield start >> shift, start >> 2 * shift & BOARD
    for shift in (4, 5) if is_king or seat == BLACK else ():
        if start << shift & BOARD:
            yield start << shift, start << 2 * shift & BOARD


_NEIGHBOURS = [
    [
        {each: tuple(_next_to(each, seat, is_king)) for each in _SQUARE_OF}
        for is_king in (False, True)
    ]
    for seat in (BLACK, WHITE)
]


class Piece(NamedTuple):
    """A man or a king."""

    seat: int
    is_king: bool

    def __str__(self) -> str:
        return f"{COLOURS[self.seat]} {'king' if self.is_king else 'man'}"


class Move(NamedTuple):
    """A step, or a whole jump."""

    path: tuple[int, ...]
    """The square that it starts on, and every landing."""
    ends: int
    """The set of its first and last squares. It is empty if a king jumps round in a ring."""
    taken: int = 0
    """The set of squares jumped over."""

    def __str__(self) -> str:
        return ("x" if self.taken else "-").join(map(str, self.path))


_STEPS = {
    (start, end): Move((square, _SQUARE_OF[end]), start | end)
    for start, square in _SQUARE_OF.items()
    for end, _ in _NEIGHBOURS[BLACK][True][start]
}


class Position(NamedTuple):
    """The pieces, as the seat to move sees them."""

    own: int
    other: int
    kings: int
    seat: int

    def pieces_of(self, seat: int) -> int:
        """Return the set of squares that a seat holds."""
        return self.own if seat == self.seat else self.other

    def piece_on(self, square: int) -> Piece | None:
        """Return what stands on a square."""
        place = bit(square)
        if not place & (self.own | self.other):
            return None
        return Piece(self.seat if place & self.own else 1 - self.seat, bool(place & self.kings))

    def jumpers(self) -> int:
        """Return the set of the mover's pieces that can jump."""
        own, other, kings, seat = self
        empty = BOARD ^ own ^ other
        down = (empty >> 4 & other) >> 4 | (empty >> 5 & other) >> 5
        up = (empty << 4 & other) << 4 | (empty << 5 & other) << 5
        return own & (up | down & kings if seat == WHITE else down | up & kings)

    def steppers(self) -> int:
        """Return the set of the mover's pieces that have an empty square to step to."""
        own, other, kings, seat = self
        empty = BOARD ^ own ^ other
        down, up = empty >> 4 | empty >> 5, empty << 4 | empty << 5
        return own & (up | down & kings if seat == WHITE else down | up & kings)

    def moves(self) -> list[Move]:
        """Return the legal moves, which are all jumps if any is."""
        own, other, kings, seat = self
        empty, jumpers = BOARD ^ own ^ other, self.jumpers()
        movers, moves = jumpers or self.steppers(), []
        while movers:
            start = movers & -movers
            movers ^= start
            neighbours = _NEIGHBOURS[seat][bool(start & kings)]
            if jumpers:
                moves += _jumps((start,), other, empty | start, 0, neighbours)
            else:
                moves += [_STEPS[start, end] for end, _ in neighbours[start] if end & empty]
        return moves

    def after(self, move: Move) -> "Position":
        """Return the position after a legal move."""
        own, other, kings, seat = self
        _, ends, taken = move
        kings ^= ends if ends & kings else ends & CROWNING_ROWS[seat]
        return Position(other ^ taken, own ^ ends, kings & ~taken, 1 - seat)


def _jumps(
    path: tuple[int, ...],
    other: int,
    empty: int,
    taken: int,
    neighbours: dict[int, tuple[tuple[int, int], ...]],
) -> list[Move]:
    """Return every way to finish a jump. A man on the far row faces nothing, so it stops there."""
    moves = []
    for over, beyond in neighbours[path[-1]]:
        if over & other and beyond & empty:
            moves += _jumps((*path, beyond), other ^ over, empty, taken | over, neighbours)
    return moves or [Move(tuple(_SQUARE_OF[each] for each in path), path[0] ^ path[-1], taken)]


START = Position(bits(range(1, 13)), bits(range(21, 33)), 0, BLACK)
