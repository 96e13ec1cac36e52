"""Checkers in plain English, and in plain text."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.core.grid import Grid, Square
from parlour.core.text import counted
from parlour.games.checkers.position import SIDE, SQUARE_AT, Piece, Position
from parlour.games.checkers.state import QUIET_MOVES, Ending, State

EXPLANATION = (
    "Black moves first. A man steps one square diagonally forwards. On the far row it is crowned,"
    " and a king goes backwards too.",
    "Take a piece by jumping over it to the empty square beyond. If you can jump you must, and you"
    " go on jumping for as long as that piece can. Where there are several jumps, the choice is"
    " yours. Being crowned ends the move.",
    "Whoever has no move loses. The game is drawn when a position comes up for the third time, or"
    f" after {QUIET_MOVES} moves each in which nothing is taken and no man moves.",
)

DRAWS = {
    Ending.REPETITION: "Draw by repetition",
    Ending.NO_PROGRESS: f"Draw by the {QUIET_MOVES}-move rule",
}


def sign_of(piece: Piece) -> str:
    """Return a piece's letter: "b" and "w" for men, and capitals for kings."""
    return ("BW" if piece.is_king else "bw")[piece.seat]


def narrate(state: State, names: Sequence[str]) -> Sequence[Remark]:
    """Tell what led to `state`."""
    if state.ending is Ending.LEFT:
        leaver = int(state.winner == 0)
        return [Remark(f"{names[leaver]} leaves the game", leaver, Tone.BAD)]
    if state.last is None:
        return []
    move, rival = state.last, state.position.seat
    seat = 1 - rival
    remarks = [Remark(f"{names[seat]} plays {move}", seat)]
    if move.taken:
        pieces = counted(move.taken.bit_count(), "piece")
        remarks = [Remark(f"{names[seat]} takes {pieces} with {move}", seat)]
    if state.has_crowned:
        remarks.append(Remark(f"{names[seat]} crowns a king", seat, Tone.GOOD))
    if state.ending in DRAWS:
        remarks.append(Remark(DRAWS[state.ending]))
    elif state.ending:
        lack = "move" if state.ending is Ending.BLOCKED else "pieces"
        remarks.append(Remark(f"{names[rival]} has no {lack} left", rival, Tone.BAD))
    return remarks


def grid_of(position: Position) -> Grid:
    """Return the board with Black at the top. Each row is labelled with its squares."""

    def square(row: int, column: int) -> Square:
        if (number := SQUARE_AT.get((row, column))) is None:
            return Square("", "")
        if piece := position.piece_on(number):
            return Square(str(number), sign_of(piece), str(piece))
        return Square(str(number), ".")

    cells = [[square(row, column) for column in range(SIDE)] for row in range(SIDE)]
    return Grid(cells, rows=[f"{4 * row + 1}-{4 * row + 4}" for row in range(SIDE)])
