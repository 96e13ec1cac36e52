"""How moves are written: "b2" for a cell, or "4" for a column where pieces fall."""

import re
from functools import cache
from string import ascii_lowercase

from parlour.core.errors import IllegalMove
from parlour.core.refusals import typed
from parlour.games.in_a_row.board import Board, Cell

_COLUMN = re.compile("0|-?[1-9][0-9]{0,8}")
_CELL = re.compile("[a-z](0|[1-9][0-9]{0,8})")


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


def check_drop(board: Board, move: str) -> None:
    """Raise `IllegalMove`, with the cause, unless a piece can fall into that column."""
    if not _COLUMN.fullmatch(move):
        raise IllegalMove(f"{typed(move)} is not a column. Choose one from 1 to {board.width}.")
    if not 1 <= int(move) <= board.width:
        raise IllegalMove(f"There is no column {move}.")
    if board.landing(int(move) - 1) is None:
        raise IllegalMove(f"Column {move} is full.")


def check_cell(board: Board, move: str) -> None:
    """Raise `IllegalMove`, with the cause, unless a piece can be put on that cell."""
    if not _CELL.fullmatch(move):
        last = write_move((board.height - 1, board.width - 1), gravity=False)
        raise IllegalMove(f"{typed(move)} is not a cell. Choose one from a1 to {last}.")
    row, column = read_cell(move)
    if column >= board.width:
        raise IllegalMove(f"There is no column {move[0]}.")
    if not 0 <= row < board.height:
        raise IllegalMove(f"There is no row {row + 1}.")
    if board.owner(row, column) is not None:
        raise IllegalMove(f"There is already a piece on {move}.")


@cache
def all_moves(width: int, height: int, gravity: bool) -> tuple[str, ...]:
    """Return every move of an empty board, in reading order."""
    rows = range(1 if gravity else height)
    return tuple(write_move((row, column), gravity) for row in rows for column in range(width))
