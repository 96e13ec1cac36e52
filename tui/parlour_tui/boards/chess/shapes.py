"""The pieces in block characters: set out one by one where small, from outlines where large."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import cos, pi, sin
from typing import NamedTuple, TypeAlias

from parlour_tui.drawing.stencil import ACROSS, DOWN, block_for

Outline: TypeAlias = Sequence[tuple[float, float]]
"""The corners of a shape, in a square 100 high: across from its middle, and down from its top."""


class Block(NamedTuple):
    """One character of a piece. In reverse, the piece is its paper and the square its ink."""

    x: int
    y: int
    char: str
    is_reversed: bool


_ORDER = "pnbrqk"
# By the height of a square. Each stops short of its top, so as not to touch the piece above.
_DRAWN = {
    1: (" ♙ | ♞ | ♝ | ♜ | ♛ | ♚ ",),  # Terminals show the solid pawn as an emoji.
    2: (
        "  ▄  | ▄▆▖ |  ▲  | ▆▃▆ | •●• | ▂▆▂ ",
        " ▗▆▖ | ▗█▙ | ▐╱▌ | ▟█▙ | ▙█▟ | ▄█▄ ",
    ),
    3: (
        "   ▂   |  ▂▆▄  |   ▅   | ▗▖▄▗▖ | ▗ ▅ ▖ |  ▃▇▃  ",
        "  ▝█▘  | ▝▀▟█▌ |  ▐▙▌  |  ███  |  ▙█▟  | ▄▄█▄▄ ",
        "  ▟█▙  |  ▟██▙ | ▗▄█▄▖ | ▗███▖ | ▗▟█▙▖ | ▝███▘ ",
    ),
    4: (
        "         |   ▗▆▄   |   ▗▆▖   |  ▄ ▄ ▄  | ▗  ▆  ▖ |   ▃▇▃   ",
        "   ▗▆▖   |  ▟▙███▖ |  ▐█▞█▌  |  ▜███▛  | ▝▙▗█▖▟▘ | ▗▄▖█▗▄▖ ",
        "   ▝█▘   | ▝▀▘▟██▌ |   ▜█▛   |  ▐███▌  |  ▜███▛  | ▝█████▘ ",
        "  ▗▟█▙▖  |  ▗████▌ | ▗▄███▄▖ | ▗█████▖ | ▗▟███▙▖ | ▗▟███▙▖ ",
    ),
}


def _mirrored(*half: tuple[float, float]) -> Outline:
    return [*half, *((-x, y) for x, y in reversed(half))]


def _oval(x: float, y: float, across: float, down: float) -> Outline:
    return [(x + across * cos(step * pi / 8), y + down * sin(step * pi / 8)) for step in range(16)]


_FOOT = _mirrored((24, 80), (31, 86), (31, 93))
_CHEST = (-20, 82), (-14, 68), (-1, 54), (-2, 46)
_MUZZLE = (-14, 52), (-24, 60), (-35, 52), (-22, 28), (-12, 21)
_MANE = (-12, 9), (0, 18), (14, 22), (25, 36), (30, 58), (29, 82)
_OUTLINES: dict[str, Sequence[Outline]] = {
    "p": (
        _oval(0, 42, 16, 18),
        _mirrored((6, 50), (6, 66), (12, 78), (25, 86), (25, 93)),
    ),
    "n": ((*_CHEST, *_MUZZLE, *_MANE), _FOOT),
    "b": (
        _oval(0, 14, 6, 6),
        _mirrored((2, 18), (15, 31), (20, 44), (17, 55), (9, 62), (9, 72), (18, 80)),
        _FOOT,
    ),
    "r": (
        _mirrored((4, 17), (4, 30), (16, 30), (16, 17), (28, 17), (28, 39), (18, 46)),
        _mirrored((18, 40), (19, 74), (24, 81)),
        _FOOT,
    ),
    "q": (
        _mirrored((2, 10), (10, 46), (20, 18), (22, 50), (39, 28), (27, 66), (20, 73), (23, 80)),
        _oval(0, 12, 6, 6),
        *(_oval(side * x, y, 5, 5) for side in (-1, 1) for x, y in ((20, 19), (38, 29))),
        _FOOT,
    ),
    "k": (
        _mirrored((4, 4), (4, 13), (15, 13), (15, 22), (4, 22), (4, 42)),
        _mirrored((4, 41), (20, 35), (33, 40), (36, 52), (22, 72), (23, 80)),
        _FOOT,
    ),
}
_HOLES: dict[str, Sequence[Outline]] = {
    "n": (_oval(-12, 33, 3.5, 3.5),),
    "b": ([(10, 24), (16, 31), (3, 48), (-2, 43)],),
    "k": (_oval(-16, 53, 6, 7), _oval(16, 53, 6, 7)),
}


@cache
def shape(kind: str, width: int, height: int) -> tuple[Block, ...]:
    """Return the characters that draw a kind of piece in a square."""
    if height not in _DRAWN:
        return tuple(_traced(kind, width, height))
    rows = [row.split("|")[_ORDER.index(kind)] for row in _DRAWN[height]]
    return tuple(
        Block(x, y, char, char == "╱")
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char != " "
    )


def _traced(kind: str, width: int, height: int) -> Iterator[Block]:
    lines = [
        _line(_OUTLINES[kind], line, width, height)
        & ~_line(_HOLES.get(kind, ()), line, width, height)
        for line in range(height * DOWN)
    ]
    for y in range(height):
        for x in range(width):
            rows = enumerate(lines[y * DOWN : (y + 1) * DOWN])
            if mask := sum((bits >> x * ACROSS & 0xF) << row * ACROSS for row, bits in rows):
                yield Block(x, y, *block_for(mask, vital=False))


def _line(outlines: Sequence[Outline], line: int, width: int, height: int) -> int:
    """Return one bit for each point on a line that lies within any of the outlines."""
    scale, bits = height * DOWN / 100, 0
    y = (line + 0.5) / scale
    for outline in outlines:
        inside = 0
        for (x1, y1), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True):
            if (y1 <= y) != (y2 <= y):
                crossing = x1 + (x2 - x1) * (y - y1) / (y2 - y1)
                inside ^= (1 << width * ACROSS // 2 + round(crossing * scale)) - 1
        bits |= inside
    return bits
