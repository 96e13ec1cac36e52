"""Pieces in a row in plain English."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.core.grid import Grid, Square
from parlour.games.in_a_row.board import Board
from parlour.games.in_a_row.notation import column_name, write_move
from parlour.games.in_a_row.state import Left, Placed, State
from parlour.games.in_a_row.win_rules import FullLine, KInARow, WinRule

SIGNS = "XOA#V+"
"""Each seat's piece in plain text."""


def narrate(state: State, names: Sequence[str], goal: str, gravity: bool) -> Sequence[Remark]:
    """Tell what led to `state`."""
    match state.event:
        case Left(seat):
            return (Remark(f"{names[seat]} leaves the game", seat, Tone.BAD),)
        case Placed(seat, cell):
            verb = "drops in column" if gravity else "plays"
            move = Remark(f"{names[seat]} {verb} {write_move(cell, gravity)}", seat)
            if state.line:
                return move, Remark(f"{names[seat]} makes {goal}!", seat, Tone.GOOD)
            return (move, Remark("The board is full")) if state.is_over else (move,)
    return ()


def grid(board: Board, names: Sequence[str], gravity: bool) -> Grid:
    """Return the board. Where pieces fall, a cell has the name of its column."""

    def square(row: int, column: int) -> Square:
        name, seat = write_move((row, column), gravity), board.owner(row, column)
        return Square(name, ".") if seat is None else Square(name, SIGNS[seat], names[seat])

    rows, columns = range(board.height), range(board.width)
    return Grid(
        [[square(row, column) for column in columns] for row in rows],
        rows=() if gravity else [str(row + 1) for row in rows],
        columns=[column_name(column, gravity) for column in columns],
    )


def explain(win_rule: WinRule, gravity: bool, players: int) -> Sequence[str]:
    """Teach the game under these rules."""
    turn = (
        "Take turns to drop a disc into a column. It falls to the lowest free cell."
        if gravity
        else "Take turns to put a piece on any free cell."
    )
    goal = f"The first to make {win_rule.goal()} wins"
    if type(win_rule) is FullLine:
        goal += ": a whole row, column or corner-to-corner diagonal"
    elif type(win_rule) is KInARow:
        longer = "does not count" if win_rule.exact else "counts too"
        goal += f": across, down or diagonally. A longer line {longer}"
    paragraphs = [
        turn,
        f"{goal}. A full board with no winner is a draw.",
        "One threat can be blocked, so look for a move that makes two at once.",
    ]
    if players > 2:
        paragraphs.append("If a player leaves, their pieces stay and the others play on.")
    return paragraphs
