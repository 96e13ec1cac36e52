"""Every way to win on a board, worked out once.

The bots number cells in reading order, and hold a set of cells as a mask: an integer with one
bit for each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from parlour.games.in_a_row.board import DIRECTIONS, Board


@dataclass(frozen=True, slots=True)
class Lines:
    """The straight runs of exactly `length` cells."""

    width: int
    height: int
    length: int
    masks: tuple[int, ...]
    through: tuple[tuple[int, ...], ...]
    """For each cell, the indexes in `masks` of the lines that hold it."""
    central: tuple[float, ...]
    """For each cell, 1 at the centre of the board, falling towards 0 at the edge."""
    beside: tuple[tuple[int, ...], ...]
    """For each cell, the lines that a piece on it would make too long. Empty if none can be."""


@lru_cache(maxsize=32)
def find_lines(width: int, height: int, length: int, exact: bool = False) -> Lines:
    """Return the lines of a board, on which a longer run wins too unless they are `exact`."""
    grid = list(product(range(height), range(width)))
    masks: list[int] = []
    through: list[list[int]] = [[] for _ in grid]
    beside: list[list[int]] = [[] for _ in grid]
    for down, across in DIRECTIONS:
        stride = down * width + across
        for first, (row, column) in enumerate(grid):
            if row + (length - 1) * down < height and 0 <= column + (length - 1) * across < width:
                cells = range(first, first + length * stride, stride)
                for cell in cells:
                    through[cell].append(len(masks))
                for step in (-1, length):
                    if 0 <= row + step * down < height and 0 <= column + step * across < width:
                        beside[first + step * stride].append(len(masks))
                masks.append(sum(1 << cell for cell in cells))
    central = tuple(
        1 / (1 + (row - (height - 1) / 2) ** 2 + (column - (width - 1) / 2) ** 2)
        for row, column in grid
    )
    spoilers = tuple(map(tuple, beside)) if exact and any(beside) else ()
    return Lines(width, height, length, tuple(masks), tuple(map(tuple, through)), central, spoilers)


def cells_in(mask: int) -> Iterator[int]:
    """Yield the cells of a mask, the last first."""
    while mask:
        cell = mask.bit_length() - 1
        yield cell
        mask ^= 1 << cell


def mask_of(board: Board, owner: int) -> int:
    """Return the cells that hold `owner`, which is a seat or `EMPTY`."""
    return sum(1 << cell for cell, each in enumerate(board.cells) if each == owner)


def playable_cells(free: int, width: int, gravity: bool) -> int:
    """Return the free cells that a move can fill: with gravity, those above no other."""
    return free & ~(free >> width) if gravity else free


def every_other_row(lines: Lines, first: int) -> int:
    """Return the cells of rows `first`, `first` + 2 and so on."""
    return sum((1 << lines.width) - 1 << row * lines.width for row in range(first, lines.height, 2))
