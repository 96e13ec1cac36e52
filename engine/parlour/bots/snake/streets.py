"""A system of one-way streets on which a snake can always fill the board.

Even rows run right, odd rows left, even columns up and odd columns down. That circles each
2 × 2 block clockwise, and leaves a cell at most two exits. A snake on these streets has the
centre of a block on its right and a corner of one on its left. Call both *posts*, and count
the whole wall as one post. Each step swings round one post and trades the other for a
neighbour, through the *gate* between the two.

A snake that returns to a post by another gate than it left by has closed a ring, and shut some
cells in. One that never does can be completed to a tour of the whole board, so it always has a
move and can always reach the food. Twan van Laarhoven's "cell tree" Snake player rests on
the same streets.

The spare row or column of an odd side hangs on the street along its wall, as a detour.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from parlour.games.snake.board import Board, Cell

WALL = 0
"""The post that stands for the whole wall."""
NO_POST = 1
"""What a step along the wall trades, since it keeps both its posts."""

_Point: TypeAlias = tuple[int, int]


class Exit(NamedTuple):
    """One step that the streets allow."""

    direction: str
    cell: Cell
    gate: int
    old_post: int
    new_post: int


Streets: TypeAlias = tuple[tuple[Exit, ...], ...]
"""Each cell's exits, with the one that leaves its block first."""


def has_streets(board: Board) -> bool:
    """Whether the board holds at least one block."""
    return min(board.width, board.height) >= 2


@lru_cache(maxsize=8)
def lay_streets(board: Board) -> Streets:
    """Return the streets of a board that has some."""
    return tuple(
        tuple(_exit(board, cell, way) for way in _ways(board, *board.position(cell)))
        for cell in range(board.area)
    )


def _ways(board: Board, row: int, col: int) -> tuple[str, ...]:
    bottom, right = board.height & ~1, board.width & ~1
    if row == bottom:
        return ("left",) if col % 2 or col == right else ("up",)
    if col == right:
        # With two odd sides no tour takes in every cell. It skips the corner or the cell
        # diagonally inside it, whichever has no food, and the last piece still fills the board.
        at_corner = row == bottom - 1 == board.height - 2
        return ("down",) if row % 2 == 0 else ("left", "down") if at_corner else ("left",)
    outward, onward = {
        (0, 0): ("up", "right"),
        (0, 1): ("right", "down"),
        (1, 1): ("down", "left"),
        (1, 0): ("left", "up"),
    }[row % 2, col % 2]
    beyond = board.neighbour(row * board.width + col, outward)
    if beyond is None:
        return (onward,)
    next_row, next_col = board.position(beyond)
    return (outward,) if next_row == bottom or next_col == right else (outward, onward)


def _exit(board: Board, cell: Cell, direction: str) -> Exit:
    target = board.neighbour(cell, direction)
    assert target is not None
    for old, new in zip(_posts(board, cell), _posts(board, target), strict=True):
        if (old_post := _post(board, old)) != (new_post := _post(board, new)):
            gate = _number(board, ((old[0] + new[0]) // 2, (old[1] + new[1]) // 2))
            return Exit(direction, target, gate, old_post, new_post)
    return Exit(direction, target, 0, NO_POST, NO_POST)


def _posts(board: Board, cell: Cell) -> tuple[_Point, _Point]:
    """Return the centre and the corner of a block that a cell touches, where grid lines cross."""
    row, col = board.position(cell)
    row, col = min(row, (board.height & ~1) - 1), min(col, (board.width & ~1) - 1)
    return (row | 1, col | 1), (row + 1 & ~1, col + 1 & ~1)


def _post(board: Board, point: _Point) -> int:
    inside = 0 < point[0] < board.height & ~1 and 0 < point[1] < board.width & ~1
    return _number(board, point) if inside else WALL


def _number(board: Board, point: _Point) -> int:
    return point[0] * board.width + point[1]
