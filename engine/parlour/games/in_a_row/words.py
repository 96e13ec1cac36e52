"""Pieces in a row in plain English."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.games.in_a_row.notation import write_move
from parlour.games.in_a_row.state import Left, Placed, State
from parlour.games.in_a_row.win_rules import FullLine, KInARow, WinRule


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
        goal += ": across, down or diagonally. A longer line counts too"
    paragraphs = [
        turn,
        f"{goal}. A full board with no winner is a draw.",
        "One threat can be blocked, so look for a move that makes two at once.",
    ]
    if players > 2:
        paragraphs.append("If a player leaves, their pieces stay and the others play on.")
    return paragraphs
