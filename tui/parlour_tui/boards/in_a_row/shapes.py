"""The outlines of the pieces, fitted to any size from block characters.

A shape says whether it covers a point, measured from its middle in columns, of which a row is as
tall as two. It may reach `size` in each direction.
"""

from collections.abc import Callable
from functools import lru_cache
from math import floor, hypot
from typing import NamedTuple, TypeAlias

from parlour_tui.drawing.stencil import ACROSS, AREA, DOWN, block_for

Shape: TypeAlias = Callable[[float, float, int], bool]

_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def disc(x: float, y: float, size: int) -> bool:
    return hypot(x / 1.03, y) < 0.88 * size


def ring(x: float, y: float, size: int) -> bool:
    return disc(x, y, size) and hypot(x, y) > 0.55 * size


def cross(x: float, y: float, size: int) -> bool:
    x, y = _step(x), _step(y)
    return abs(x - y) <= size // 4 and max(x, y) < _reach(size)


def triangle(x: float, y: float, size: int) -> bool:
    return _step(y) < _reach(size) and 2 * _step(x) <= floor(y) + _reach(size) + 1


def square(x: float, y: float, size: int) -> bool:
    return max(_step(x), _step(y)) < 0.72 * size


def diamond(x: float, y: float, size: int) -> bool:
    return _step(x) + _step(y) <= _reach(size)


def plus(x: float, y: float, size: int) -> bool:
    x, y = _step(x), _step(y)
    return min(x, y) < size / 4 and max(x, y) < _reach(size)


def _step(offset: float) -> float:
    """Round to the middle of a half block. Straight edges look cleanest in those alone."""
    return floor(abs(offset)) + 0.5


def _reach(size: int) -> int:
    """Leave a margin, where one can be spared."""
    return size - (size > 4)


class Block(NamedTuple):
    """One character of a shape, which is its ink or, if `reverse`, its background."""

    x: int
    y: int
    char: str
    reverse: bool
    share: float
    """How much of the character the shape covers."""


@lru_cache(maxsize=128)
def fit(shape: Shape, columns: int, rows: int) -> tuple[Block, ...]:
    """Return the characters of a shape in the middle of a box."""
    points = [((bit % ACROSS + 0.5) / ACROSS, (bit // ACROSS + 0.5) / DOWN) for bit in range(AREA)]
    blocks = []
    for y in range(rows):
        for x in range(columns):
            mask = sum(
                shape(x + across - columns / 2, 2 * (y + down) - rows, rows) << bit
                for bit, (across, down) in enumerate(points)
            )
            char, reverse = block_for(mask, vital=False)
            if not reverse and char in _QUARTERS[1:-1]:
                # Its opposite, reversed, shares a pen with the inside, which saves many bytes.
                char, reverse = _QUARTERS[~_QUARTERS.index(char)], True
            if reverse or char != " ":
                blocks.append(Block(x, y, char, reverse, mask.bit_count() / AREA))
    return tuple(blocks)
