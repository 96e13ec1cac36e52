"""Judging a position by the patterns that its discs make along lines and round corners.

Each shape has a learnt weight for every way to fill it. A filling is a number in base 3, whose
digits are 0 for the mover's disc, 1 for none and 2 for the other's. A position's `features` are
the places of all its fillings in the table of weights, packed into one integer, so that a move
updates them all with a few additions.
"""

import lzma
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate, product
from operator import itemgetter
from struct import Struct

from parlour.games.reversi.board import SIDE, SQUARES, squares_in

DISC = 8
"""What one disc of the final margin counts for in a score."""
STAGES, DISCS_PER_STAGE = 5, 12
"""Each stage of the game has weights of its own."""
ZERO = 128
"""A weight is stored as one byte, with this added."""

SHAPES = (
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
)
*_STARTS, TABLE_SIZE = accumulate((3 ** len(shape.split()) for shape in SHAPES), initial=0)


def images() -> Iterator[tuple[int, list[int]]]:
    """Yield each shape in all eight mirror images: where its weights start, and its squares."""
    for start, shape in zip(_STARTS, SHAPES, strict=True):
        for mirror, is_transposed in product((0o00, 0o07, 0o70, 0o77), (False, True)):
            places = (divmod(SQUARES[name] ^ mirror, SIDE) for name in shape.split())
            yield start, [x * SIDE + y if is_transposed else y * SIDE + x for y, x in places]


PATTERNS = tuple({frozenset(squares): (start, squares) for start, squares in images()}.values())
"""The images that cover different squares."""

_FIELD_BITS = 32
_FIELDS = Struct(f"<{len(PATTERNS)}I")
_DIGITS = [
    sum(
        3 ** squares.index(square) << _FIELD_BITS * field
        for field, (_, squares) in enumerate(PATTERNS)
        if square in squares
    )
    for square in range(SIDE * SIDE)
]
"""What the features gain when a square's digit rises by one."""
_TURNS = {1 << square: 2 * digit for square, digit in enumerate(_DIGITS)}
_EMPTY = sum(_DIGITS) + sum(at << _FIELD_BITS * field for field, (at, _) in enumerate(PATTERNS))
_SWAPPED = 2 * _EMPTY
"""Taking features from this gives those of the same discs with the other side to move."""


def features_of(mine: int, theirs: int) -> int:
    """Return the features of a position."""
    own, other = (sum(_DIGITS[square] for square in squares_in(side)) for side in (mine, theirs))
    return _EMPTY - own + other


def after_pass(features: int) -> int:
    """Return the features after the mover has passed."""
    return _SWAPPED - features


def after_move(features: int, square: int, turned: int) -> int:
    """Return the features after the mover has taken a square and turned these discs."""
    features = _SWAPPED - features + _DIGITS[square]
    while turned:
        bit = turned & -turned
        features += _TURNS[bit]
        turned ^= bit
    return features


def estimate(features: int, discs: int) -> int:
    """Return the mover's likely final margin, with so many `discs` on the board."""
    places = _FIELDS.unpack(features.to_bytes(_FIELDS.size, "little"))
    weights: tuple[int, ...] = itemgetter(*places)(_tables()[discs])
    return sum(weights) - ZERO * len(PATTERNS)


def stage_of(discs: int) -> int:
    """Return the stage of a game that has so many discs on the board."""
    return min(max(discs - 5, 0) // DISCS_PER_STAGE, STAGES - 1)


@cache
def _tables() -> list[bytes]:
    """Return the weights for each number of discs."""
    stored = lzma.decompress(files(__package__).joinpath("weights.xz").read_bytes())
    tables = [stored[stage * TABLE_SIZE : (stage + 1) * TABLE_SIZE] for stage in range(STAGES)]
    return [tables[stage_of(discs)] for discs in range(SIDE * SIDE + 1)]
