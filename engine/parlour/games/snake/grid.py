"""A position of Snake as plain text."""

from collections.abc import Sequence
from string import ascii_uppercase

from parlour.core.grid import Grid, Square
from parlour.games.snake.board import Board
from parlour.games.snake.state import State

_LONGEST_SIDE = 60
"""Of a larger board, which only a program can ask for, the part around a head is drawn."""


def grid_of(board: Board, state: State, names: Sequence[str]) -> Grid:
    """Draw "A" for seat A's head, "a" for its body and "*" for the food."""
    # Snakes that are out block nobody, but the last of all stays in view.
    seats = state.live or range(len(state.snakes))

    def square(row: int, col: int) -> Square:
        name, cell = f"{row},{col}", row * board.width + col
        for seat in seats:
            snake, letter = state.snakes[seat], ascii_uppercase[seat]
            if cell == snake.body.head:
                return Square(name, letter, f"{names[seat]}'s head, facing {snake.heading}")
            if cell in snake.body:
                return Square(name, letter.lower(), f"{names[seat]}'s body")
        return Square(name, "*", "food") if cell == state.food else Square(name, ".")

    head_row, head_col = board.position(state.snakes[seats[0]].body.head)
    rows, cols = _around(head_row, board.height), _around(head_col, board.width)
    return Grid([[square(row, col) for col in cols] for row in rows], [str(row) for row in rows])


def _around(middle: int, side: int) -> range:
    first = max(min(middle - _LONGEST_SIDE // 2, side - _LONGEST_SIDE), 0)
    return range(side)[first : first + _LONGEST_SIDE]
