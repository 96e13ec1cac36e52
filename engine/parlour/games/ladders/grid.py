"""A position of Snake & Ladder as plain text."""

from collections.abc import Sequence
from string import ascii_uppercase

from parlour.core.grid import Grid, Square
from parlour.core.text import listed
from parlour.games.ladders.board import Board

_MOST_TOKENS = 2
"""More than this on one cell are drawn as a star, so that the columns stay narrow."""


def grid_of(board: Board, cells: Sequence[int], names: Sequence[str]) -> Grid:
    """Draw "4^14" for a ladder, "16v6" for a snake, and "A27" where seat A stands."""

    def square(cell: int) -> Square:
        seats = [seat for seat, at in enumerate(cells) if at == cell]
        tokens = "".join(ascii_uppercase[seat] for seat in seats)
        sign = f"{tokens if len(seats) <= _MOST_TOKENS else '*'}{cell}"
        words = [names[seat] for seat in seats]
        if end := board.ends.get(cell):
            sign += f"^{end}" if end > cell else f"v{end}"
            words.append(f"a ladder to {end}" if end > cell else f"a snake to {end}")
        return Square(str(cell), sign, listed(words) if words else "")

    side = range(board.size)
    squares = [[square(board.cell_at(column, row)) for column in side] for row in reversed(side)]
    standing = zip(ascii_uppercase, names, cells, strict=False)
    title = ", ".join(f"{token} {name} on {cell or 'the start'}" for token, name, cell in standing)
    return Grid(squares, title=title)
