"""Starting positions, in Forsyth-Edwards Notation."""

import re
from random import Random

import chess

from parlour.core.errors import RuleError
from parlour.core.text import clean, quoted
from parlour.games.chess.referee import to_board, to_state
from parlour.games.chess.state import State

_FAULTS = {
    chess.STATUS_MISSING_KING: "a side has no king",
    chess.STATUS_TOO_MANY_KINGS: "a side has more than one king",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_TOO_MUCH_MATERIAL: "a side has more pieces than its pawns could have become",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
}


def check_fen(text: str, *, is_chess960: bool = False) -> str | None:
    """Return a FEN in full, or None for the usual start, or raise `RuleError`.

    Board editors write "KQkq" wherever the kings stand, so rights that the pieces rule out are
    dropped. So is an en passant square where no pawn can be taken.
    """
    text = clean(text).strip(' "')
    if not text:
        return None
    try:
        board = chess.Board(text, chess960=is_chess960)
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
    return None if board.fen() == chess.STARTING_FEN and not is_chess960 else board.fen()


def edit_position(state: State, words: str) -> str:
    """Return the FEN of a position after changes such as "clear Qd4 nf6 -e2 black"."""
    board = to_board(state)
    for word in words.split():
        if word in ("white", "black"):
            board.turn = word == "white"
        elif word == "clear":
            board.set_piece_map(board.piece_map(mask=board.kings))
        elif found := re.fullmatch("([-KQRBNPkqrbnp])([a-h][1-8])", word):
            piece = None if found[1] == "-" else chess.Piece.from_symbol(found[1])
            for square in board.pieces(chess.KING, found[1] == "K") if found[1] in "Kk" else ():
                board.remove_piece_at(square)
            board.set_piece_at(chess.parse_square(found[2]), piece)
        else:
            raise RuleError(
                f"{quoted(word)} is no change. Type Qd4 for White's piece, qd4 for Black's,"
                " -d4, clear, white or black."
            )
    board.ep_square, board.halfmove_clock = None, 0
    return board.fen()


def shuffled_fen(rng: Random) -> str:
    """Return one of the starts of Chess960."""
    return chess.Board.from_chess960_pos(rng.randrange(960)).fen()


def read_fen(fen: str | None, *, is_chess960: bool = False) -> State:
    """Return the state that a checked FEN describes, or with None the usual start."""
    return to_state(chess.Board(fen or chess.STARTING_FEN, chess960=is_chess960))
