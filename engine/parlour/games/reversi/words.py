"""Reversi in plain English."""

from collections.abc import Sequence

from parlour.core.game import Remark, Tone
from parlour.core.grid import Grid, Square
from parlour.core.refusals import typed, with_choices
from parlour.core.text import listed
from parlour.games.reversi.board import COLUMNS, FULL, NAMES, PASS, ROWS, SIDE, SQUARES, squares_in
from parlour.games.reversi.state import BLACK, WHITE, State

COLOURS = ("Black", "White")
SIGNS = "XO"

EXPLANATION = (
    "Black moves first. Place a disc so that a straight run of the other colour lies between it"
    " and another of yours: across, down or diagonally. Every run that it traps turns over.",
    "If you can trap nothing, you pass. When neither player can move, whoever has more discs wins.",
    "A disc in a corner can never be turned, so take corners, and beware the squares beside them."
    " Until near the end, having moves to choose from matters more than having discs.",
)


def narrate(state: State, names: Sequence[str]) -> Sequence[Remark]:
    """Tell the last move, and the end."""
    if state.left is not None:
        return (Remark(f"{names[state.left]} leaves the game", state.left, Tone.BAD),)
    if state.last is None:
        return ()
    mover = 1 - state.seat
    if not state.turned:
        return (Remark(f"{names[mover]} has no move, and passes", mover, Tone.BAD),)
    turned = listed(NAMES[square] for square in squares_in(state.turned))
    remarks = [Remark(f"{names[mover]} plays {NAMES[state.last]}, turning {turned}", mover)]
    if state.is_over:
        is_full = state.discs[BLACK] | state.discs[WHITE] == FULL
        remarks.append(Remark("The board is full" if is_full else "Neither player can move"))
    return remarks


def refusal(state: State, move: str, legal: Sequence[str]) -> str:
    """Say why a move is not among the `legal` ones."""
    if move == PASS:
        cause = "You may pass only when you have no move."
    elif move not in SQUARES:
        cause = f"{typed(move)} is not a square from a1 to h8."
    elif state.owner(SQUARES[move]) is not None:
        cause = f"{move} is taken."
    else:
        cause = f"{move} traps no {COLOURS[1 - state.seat].lower()} disc."
    return with_choices(cause, legal) if state.legal else f"{cause} You must pass."


def grid(state: State) -> Grid:
    """Return the position, square by square."""

    def describe(square: int) -> Square:
        if (seat := state.owner(square)) is None:
            return Square(NAMES[square], ".")
        return Square(NAMES[square], SIGNS[seat], f"{COLOURS[seat].lower()} disc")

    squares = [[describe(row * SIDE + column) for column in range(SIDE)] for row in range(SIDE)]
    counts = (f"{COLOURS[seat]} ({SIGNS[seat]}) {state.counts[seat]}" for seat in (BLACK, WHITE))
    return Grid(squares, ROWS, COLUMNS, ", ".join(counts))
