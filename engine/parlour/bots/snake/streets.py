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

from parlour.games.snake.board import STEPS, Board, Cell

_WALL = 0
"""The post that stands for the whole wall, which is the lowest bit of a mask of posts."""
_NO_POST = 1
"""What a step along the wall trades, since it keeps both its posts."""

_ROUND_A_BLOCK = ((("up", "right"), ("right", "down")), (("left", "up"), ("down", "left")))
"""By a cell's row and column within its block: the way out of the block, and the way on round."""

_Post: TypeAlias = tuple[int, int]
"""A post's number, and the crossing of grid lines where it stands, numbered as cells are."""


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
    positions = [board.position(cell) for cell in range(board.area)]
    posts = [_posts(board, row, col) for row, col in positions]
    return tuple(
        tuple([_exit(board, posts, cell, way) for way in _ways(board, row, col)])
        for cell, (row, col) in enumerate(positions)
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
    outward, onward = _ROUND_A_BLOCK[row % 2][col % 2]
    down, across = STEPS[outward]
    if board.cell(row + down, col + across) is None:
        return (onward,)
    return (outward,) if row + down == bottom or col + across == right else (outward, onward)


def _exit(board: Board, posts: list[tuple[_Post, _Post]], cell: Cell, direction: str) -> Exit:
    down, across = STEPS[direction]
    target = cell + down * board.width + across
    for (old, old_point), (new, new_point) in zip(posts[cell], posts[target], strict=True):
        if old != new:
            return Exit(direction, target, (old_point + new_point) // 2, old, new)
    return Exit(direction, target, 0, _NO_POST, _NO_POST)


def _posts(board: Board, row: int, col: int) -> tuple[_Post, _Post]:
    """Return the centre and the corner of a block that a cell touches."""
    bottom, right = board.height & ~1, board.width & ~1
    row, col = min(row, bottom - 1), min(col, right - 1)
    centre = (row | 1) * board.width + (col | 1)
    row, col = (row + 1) & ~1, (col + 1) & ~1
    corner = row * board.width + col
    return (centre, centre), (corner if 0 < row < bottom and 0 < col < right else _WALL, corner)
