"""Hulls, splashes and crosses, in block characters at any size of cell."""

import cmath
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from parlour.games.battleship.fleet import Ship
from parlour_tui.drawing.stencil import ACROSS, DOWN, Place, Stencil, block_for, braille_for

Size: TypeAlias = tuple[int, int]
"""The columns and rows of one cell of a sea."""


class Block(NamedTuple):
    """One character of a shape, which is its ink or, if `reverse`, its background."""

    x: int
    y: int
    char: str
    reverse: bool = False


def _blocks(lines: tuple[str, ...], size: Size) -> tuple[Block, ...]:
    left, top = (size[0] - len(lines[0])) // 2, (size[1] - len(lines)) // 2
    return tuple(
        Block(x, y, char)
        for y, line in enumerate(lines, top)
        for x, char in enumerate(line, left)
        if char != " "
    )


def splash(size: Size) -> tuple[Block, ...]:
    """Return the mark of a miss."""
    return _blocks({1: ("⠰⠆",), 2: ("⣠⣄", "⠙⠋")}.get(size[1], ("▐█▌",)), size)


def hole(size: Size) -> tuple[Block, ...]:
    """Return the mark on one cell of a wreck."""
    return _blocks(("╳",), size) if size[1] > 2 else cross(size)


def turret(size: Size) -> tuple[Block, ...]:
    """Return what stands on one cell of a ship's deck."""
    return _blocks({1: ("╺╸",), 2: ("▄▄", "▀▀")}.get(size[1], ("▐█▌",)), size)


def cross(size: Size) -> tuple[Block, ...]:
    """Return the mark of a hit."""
    return _blocks({1: ("><",), 2: ("╲╱", "╱╲")}.get(size[1], ("╲ ╱", " ╳ ", "╱ ╲")), size)


@lru_cache(maxsize=64)
def hull(length: int, is_upright: bool, size: Size) -> tuple[Block, ...]:
    """Return a ship with a round stern and a pointed bow, from its first cell's top left."""
    if size[1] == 1:  # So small a ship comes out better by eye than by fitting.
        along = ["██"] * (length - 1)
        lines = ("◢◣", *along) if is_upright else ("".join(along) + "█▶",)
        return _blocks(lines, (len(lines[0]), len(lines)))
    width, height = size[0] * ACROSS, size[1] * DOWN
    radius, middle = min(width, height, 21) / 2 - 0.1, complex(width, height) / 2
    way, cell = (-1j, height) if is_upright else (1, width)
    stern = middle + (length - 1) * height * 1j if is_upright else middle
    stencil, shoulder = Stencil(), stern + way * cell * (length - 1.6)
    stencil.stroke(stern, shoulder, radius)
    for step in range(1, 21):
        stencil.disc(shoulder + way * cell * step / 20, radius * (1 - 0.85 * (step / 20) ** 1.6))
    blocks = (Block(*place, *block_for(mask, vital=False)) for place, mask in stencil.masks())
    return tuple(block for block in blocks if block.reverse or block.char != " ")


def bow(ship: Ship) -> int:
    """Return the cell in which `hull` comes to a point."""
    return ship.start if ship.is_upright else ship.cells[-1]


def ring(size: Size, radius: float) -> dict[Place, str]:
    """Return a dotted circle round a cell, `radius` cells from its middle."""
    middle, reach = complex(size[0], 2 * size[1]), radius * 4 * size[1]
    points = (middle + cmath.rect(reach, turn * cmath.tau / 48) for turn in range(48))
    return braille_for((round(point.real - 0.5), round(point.imag - 0.5)) for point in points)
