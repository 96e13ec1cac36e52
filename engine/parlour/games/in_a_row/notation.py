"""How moves are written: "b2" for a cell, or "4" for a column where pieces fall."""

from functools import cache
from string import ascii_lowercase

from parlour.games.in_a_row.board import Cell


def column_name(column: int, gravity: bool) -> str:
    """Return a column's number from 1 where pieces fall, and else its letter."""
    return str(column + 1) if gravity else ascii_lowercase[column]


def write_move(cell: Cell, gravity: bool) -> str:
    """Return the move that puts a piece on `cell`."""
    row, column = cell
    return column_name(column, gravity) + ("" if gravity else str(row + 1))


def read_cell(move: str) -> Cell:
    """Return the cell that a legal move without gravity names."""
    return int(move[1:]) - 1, ascii_lowercase.index(move[0])


@cache
def all_moves(width: int, height: int, gravity: bool) -> tuple[str, ...]:
    """Return every move of an empty board, in reading order."""
    rows = range(1 if gravity else height)
    return tuple(write_move((row, column), gravity) for row in rows for column in range(width))
