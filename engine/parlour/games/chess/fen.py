"""Starting positions, in Forsyth-Edwards Notation."""

import chess

from parlour.core.errors import RuleError
from parlour.core.text import clean
from parlour.games.chess.referee import to_state
from parlour.games.chess.state import State

_FAULTS = {
    chess.STATUS_MISSING_KING: "a side has no king",
    chess.STATUS_TOO_MANY_KINGS: "a side has more than one king",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_TOO_MUCH_MATERIAL: "a side has more pieces than its pawns could have become",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
}


def check_fen(text: str) -> str | None:
    """Return a FEN in full, or None for the usual start, or raise `RuleError`.

    Board editors write "KQkq" wherever the kings stand, so rights that the pieces rule out are
    dropped. So is an en passant square where no pawn can be taken.
    """
    text = clean(text).strip(' "')
    if not text:
        return None
    try:
        board = chess.Board(text)
    except ValueError as error:
        cause = str(error).partition(": ")[0].removesuffix(" in fen").removesuffix(" of fen")
        raise RuleError(
            f'That is not a FEN: {cause}. One looks like "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".', "fen"
        ) from None
    board.promoted = chess.BB_EMPTY
    status = board.status()
    for flag, fault in _FAULTS.items():
        if status & flag:
            raise RuleError(f"That position cannot be played: {fault}.", "fen")
    if status & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    return None if board.fen() == chess.STARTING_FEN else board.fen()


def read_fen(fen: str | None) -> State:
    """Return the state that a checked FEN describes, or with None the usual start."""
    return to_state(chess.Board(fen or chess.STARTING_FEN))
