"""Squares and discs. A set of squares is an integer, with a1 as bit 0, h1 as 7 and h8 as 63."""

from collections.abc import Iterator

SIDE = 8
COLUMNS, ROWS = "abcdefgh", "12345678"
NAMES = tuple(column + row for row in ROWS for column in COLUMNS)
SQUARES = {name: square for square, name in enumerate(NAMES)}
PASS = "pass"

FULL = 2**64 - 1
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
"""A run of discs that keeps to these cannot wrap from one row to the next."""


def mask_of(names: str) -> int:
    """Return the set of these squares, such as "a1 h8"."""
    return sum(1 << SQUARES[name] for name in names.split())


def squares_in(mask: int) -> Iterator[int]:
    """Yield the squares of a set, in reading order."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def legal_squares(mine: int, theirs: int) -> int:
    """Return the empty squares from which a run of their discs ends at one of mine."""
    ends, inner = 0, theirs & _INNER_COLUMNS
    for step, between in ((1, inner), (7, inner), (8, theirs), (9, inner)):
        run = mine << step & between
        while run:
            run <<= step
            ends |= run
            run &= between
        run = mine >> step & between
        while run:
            run >>= step
            ends |= run
            run &= between
    return ends & (FULL ^ mine ^ theirs)


def flips(mine: int, theirs: int, square: int) -> int:
    """Return their discs that one of mine on an empty square would turn over."""
    turned = 0
    for run, beyond in _RAYS[square]:
        if run & theirs:
            for bit in beyond:
                if not bit & theirs:
                    if bit & mine:
                        turned |= run
                    break
                run |= bit
    return turned


def _rays(square: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield the neighbour in each direction that has squares beyond it, and those squares."""
    row, column = divmod(square, SIDE)
    for down, across in ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)):
        places = ((row + down * far, column + across * far) for far in range(1, SIDE))
        bits = [1 << y * SIDE + x for y, x in places if 0 <= y < SIDE and 0 <= x < SIDE]
        if len(bits) > 1:
            yield bits[0], tuple(bits[1:])


_RAYS = tuple(tuple(_rays(square)) for square in range(SIDE * SIDE))
