"""Pieces at any size, fitted from the block characters that terminals draw edge to edge."""

from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from math import hypot, sqrt
from typing import NamedTuple


class Shape(Enum):
    """An outline. The first six are the seats' pieces, with their tokens and ASCII tokens."""

    CROSS = "XX"
    RING = "OO"
    TRIANGLE = "▲A"
    SQUARE = "■#"
    DIAMOND = "◆V"
    PLUS = "++"
    DISC = "●@"

    @classmethod
    def of(cls, seat: int) -> "Shape":
        """Return a seat's piece."""
        return list(cls)[seat]

    def token(self, ascii: bool) -> str:
        """Return the one character that stands for this shape."""
        return self.value[ascii]


class Block(NamedTuple):
    """One character of a piece. If `inverted`, the piece is its background, not its ink."""

    char: str
    inverted: bool = False


_BLANK, _SOLID = Block(" "), Block(" ", inverted=True)

# How far a point lies outside each shape, which reaches to 1 from the middle. y grows downwards.
_DISTANCES: dict[Shape, Callable[[float, float], float]] = {
    Shape.CROSS: lambda x, y: max(abs(abs(x) - abs(y)) / sqrt(2) - 0.2, abs(x) - 0.9, abs(y) - 0.9),
    Shape.RING: lambda x, y: abs(hypot(x, y) - 0.8) - 0.2,
    Shape.TRIANGLE: lambda x, y: max((2 * abs(x) - y - 1.1) / sqrt(5), abs(y) - 0.9),
    Shape.SQUARE: lambda x, y: max(abs(x), abs(y)) - 0.8,
    Shape.DIAMOND: lambda x, y: (abs(x) + abs(y) - 1.1) / sqrt(2),
    Shape.PLUS: lambda x, y: max(min(abs(x), abs(y)) - 0.25, abs(x) - 0.95, abs(y) - 0.95),
    Shape.DISC: lambda x, y: hypot(x, y) - 1,
}

_SAMPLES = [((x + 0.5) / 8, (y + 0.5) / 8) for y in range(8) for x in range(8)]


@lru_cache(maxsize=256)
def fit(shape: Shape, columns: int, rows: int, radius: float) -> list[list[Block]]:
    """Draw `shape` in the middle of a box. `radius` is in columns, and a row is as tall as two."""

    def distance(column: float, row: float) -> float:
        return (
            _DISTANCES[shape]((column - columns / 2) / radius, (2 * row - rows) / radius) * radius
        )

    def block(column: int, row: int) -> Block:
        if abs(middle := distance(column + 0.5, row + 0.5)) > hypot(0.5, 1):
            return _SOLID if middle < 0 else _BLANK
        covered = _mask(lambda x, y: distance(column + x, row + y) < 0)
        return min(_blocks(), key=lambda pair: (pair[0] ^ covered).bit_count())[1]

    return [[block(column, row) for column in range(columns)] for row in range(rows)]


def _mask(covers: Callable[[float, float], bool]) -> int:
    return sum(1 << bit for bit, point in enumerate(_SAMPLES) if covers(*point))


@cache
def _blocks() -> list[tuple[int, Block]]:
    """Pair each block with the samples that it covers."""
    every = (1 << len(_SAMPLES)) - 1
    quarters = [
        (_quarters(bits) ^ every, Block(char, inverted=True))
        for bits, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟")
    ]
    bars = [
        (_bar(eighths, upright), char)
        for upright, chars in ((True, "▁▂▃▄▅▆▇"), (False, "▏▎▍▌▋▊▉"))
        for eighths, char in enumerate(chars, 1)
    ]
    # Of equals the first is taken. Inverted ones share a pen with the inside, which saves bytes.
    return [
        (0, _BLANK),
        *quarters,
        *((mask ^ every, Block(char, inverted=True)) for mask, char in bars),
        *((mask, Block(char)) for mask, char in bars),
    ]


def _quarters(bits: int) -> int:
    return _mask(lambda x, y: bool(bits >> (x > 0.5) + 2 * (y > 0.5) & 1))


def _bar(eighths: int, upright: bool) -> int:
    return _mask(lambda x, y: (1 - y if upright else x) < eighths / 8)
