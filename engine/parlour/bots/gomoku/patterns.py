"""What a stone would make: a shape along each line through it, and so a pattern of four shapes.

A pattern is a number in base 12. Its worth and its appeal are sums of learnt weights, one for each
pair of its shapes.
"""

import lzma
from array import array
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache
from importlib.resources import files
from itertools import combinations, product
from random import Random

from parlour.bots.gomoku import search
from parlour.bots.gomoku.search import PATTERN_BITS, SHAPES

WEIGHTS = 4 * SHAPES * SHAPES
"""A table of pairs each for worth with the move and without, and appeal to attack and to defend."""
UNIT = 200
"""The lead that makes the odds of winning e to 1."""
FINENESS = 16
"""Weights are in parts of this many to the unit."""
EVEN = 0x8000_8000
"""No worth. Starting halfway up each field keeps a negative one out of the next."""
WALL = 3

_MIDDLE = 1 << 4


class Shape(IntEnum):
    """An open shape is one move from the next open one, and a closed one from the next closed."""

    DEAD = 0
    ONE = auto()
    OPEN_ONE = auto()
    TWO = auto()
    OPEN_TWO = auto()
    WIDE_TWO = auto()
    THREE = auto()
    OPEN_THREE = auto()
    WIDE_THREE = auto()
    FOUR = auto()
    OPEN_FOUR = auto()
    FIVE = auto()


@cache
def shapes() -> "array[int]":
    """Return both sides' shapes for the middle of each run of nine cells, at two bits a cell."""
    halves = []
    for cells in product(range(4), repeat=4):
        masks = [sum(1 << n for n, each in enumerate(cells) if each == k) for k in range(3)]
        halves.append((sum(each << 2 * n for n, each in enumerate(cells)), *masks))
    table = array("q", bytes(8 << 18))
    for (low, *left), (high, *right) in product(halves, repeat=2):
        free, black, white = (a | b << 5 for a, b in zip(left, right, strict=True))
        first, second = _shape(black | _MIDDLE, free), _shape(white | _MIDDLE, free)
        table[high << 10 | low] = first | second << PATTERN_BITS
    return table


@cache
def learnt_values() -> "array[int]":
    """Return `values` for the weights that come with Parlour."""
    packed = files(__package__).joinpath("weights.xz").read_bytes()
    return values(list(map(int, lzma.decompress(packed).split())))


def values(weights: Sequence[int]) -> "array[int]":
    """Return the search's table of each pattern's worth, threats and appeal, and of hashes."""

    @cache
    def weigh(four: tuple[int, ...]) -> tuple[int, int, int]:
        moving, waiting, attack, defence = (
            round(sum(weights[start + pair] for pair in pairs_in(four)) / FINENESS)
            for start in range(0, WEIGHTS, SHAPES * SHAPES)
        )
        return EVEN + moving + (waiting << 16) + _threats(four), attack, defence

    table, rng = array("q", bytes(8 * search.HASHES)), Random(0)
    for pattern, four in enumerate(product(range(SHAPES), repeat=4)):
        table[pattern], table[search.ATTACKS + pattern], table[search.DEFENCES + pattern] = weigh(
            tuple(sorted(four))
        )
    table.extend(rng.getrandbits(62) for _ in range(2 * search.LINES))
    return table


def pairs_in(four: Sequence[int]) -> list[int]:
    """Return where in a table of pairs each two of a pattern's shapes are."""
    return [low * SHAPES + high for low, high in combinations(sorted(four), 2)]


def _threats(four: Sequence[int]) -> int:
    """Count a pattern among the kinds of threat that it makes. Its shapes are in order."""
    *_, second, best = four
    if best == Shape.FIVE:
        return search.FIVE
    if best < Shape.FOUR:
        return search.SURE_FORK * (second >= Shape.OPEN_THREE)
    is_fork = best == Shape.OPEN_FOUR or second == Shape.FOUR
    return (
        search.FOUR
        + search.FORK * is_fork
        + search.SURE_FORK * (second >= Shape.OPEN_THREE)
        + search.GOOD_FOUR * (is_fork or second >= Shape.TWO)
    )


@cache
def _shape(own: int, free: int) -> Shape:
    """Return the shape of the stones in a run of nine, counting only fives through the middle."""
    fives = [five for five in (31 << start for start in range(5)) if not five & ~(own | free)]
    if not fives or any(not five & free for five in fives):
        return Shape.FIVE if fives else Shape.DEAD
    cells = [1 << n for n in range(9) if any(five & free & 1 << n for five in fives)]
    following = [_shape(own | cell, free ^ cell) for cell in cells]
    best = max(following)
    ways = following.count(best)
    match best:
        case Shape.FIVE:
            return Shape.OPEN_FOUR if ways > 1 else Shape.FOUR
        case Shape.OPEN_FOUR:
            return Shape.WIDE_THREE if ways > 1 else Shape.OPEN_THREE
        case Shape.WIDE_THREE | Shape.OPEN_THREE:
            return Shape.WIDE_TWO if best is Shape.WIDE_THREE else Shape.OPEN_TWO
        case Shape.WIDE_TWO | Shape.OPEN_TWO:
            return Shape.OPEN_ONE
    return {Shape.FOUR: Shape.THREE, Shape.THREE: Shape.TWO}.get(best, Shape.ONE)
