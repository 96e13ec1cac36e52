"""Proofs that one side can never give mate, however badly the other plays.

They look at the material, at pawns that wall the board off, and along forced lines. Their work is
bounded and reads no clock, so that a log always replays to the same result.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_

import chess

LONGEST_LINE = 40
MOST_POSITIONS = 300


def can_ever_mate(board: chess.Board, side: chess.Color) -> bool:
    """Whether some series of legal moves may let `side` give mate. False is always proven."""
    board, seen = board.copy(stack=False), set()

    def search(plies: int) -> bool:
        if (position := board.epd()) in seen:
            return False
        seen.add(position)
        if board.is_checkmate():
            return board.turn != side
        if board.has_insufficient_material(side) or _is_walled_off(board, side):
            return False
        if plies == LONGEST_LINE or len(seen) > MOST_POSITIONS:
            return True
        for move in list(board.legal_moves):
            board.push(move)
            if search(plies + 1):
                return True
            board.pop()
        return False

    return search(0)


def _is_walled_off(board: chess.Board, side: chess.Color) -> bool:
    """Whether no pawn can ever take, be taken or promote, and `side` can never give check."""
    if board.knights | board.rooks | board.queens or board.has_legal_en_passant():
        return False
    paths = {square: _path(board, square) for square in chess.scan_forward(board.pawns)}
    if not paths or any(path & chess.BB_BACKRANKS for path in paths.values()):
        return False
    wall = _union(path for square, path in paths.items() if path == chess.BB_SQUARES[square])
    pawns, attacks, kings, bishops = {}, {}, {}, {}
    for color in chess.COLORS:
        pawns[color] = _union(paths[each] for each in board.pieces(chess.PAWN, color))
        attacks[color] = _pawn_attacks(pawns[color], color)
    for color in chess.COLORS:
        barred = wall & pawns[color] | _pawn_attacks(wall & pawns[not color], not color)
        king = board.pieces_mask(chess.KING, color)
        kings[color] = _flood(king, barred, chess.BB_KING_ATTACKS.__getitem__)
        own = board.pieces_mask(chess.BISHOP, color)
        bishops[color] = _flood(own, wall & pawns[color], _diagonal_neighbours)
        can_take = (attacks[color] | kings[color] | bishops[color]) & pawns[not color]
        if can_take or bishops[color] & attacks[not color]:
            return False
    return not (bishops[side] | attacks[side]) & kings[not side]


def _path(board: chess.Board, square: chess.Square) -> chess.Bitboard:
    """Return the squares that a pawn could stand on if it took nothing, and no pawn were taken."""
    color = bool(board.color_at(square))
    path, step = 0, 8 if color else -8
    while 0 <= square < 64 and board.piece_at(square) != chess.Piece(chess.PAWN, not color):
        path |= chess.BB_SQUARES[square]
        square += step
    return path


def _pawn_attacks(pawns: chess.Bitboard, color: chess.Color) -> chess.Bitboard:
    return _union(chess.BB_PAWN_ATTACKS[color][each] for each in chess.scan_forward(pawns))


def _diagonal_neighbours(square: chess.Square) -> chess.Bitboard:
    return chess.BB_PAWN_ATTACKS[chess.WHITE][square] | chess.BB_PAWN_ATTACKS[chess.BLACK][square]


def _flood(
    start: chess.Bitboard, barred: chess.Bitboard, steps: Callable[[chess.Square], chess.Bitboard]
) -> chess.Bitboard:
    """Return all the squares that can be reached from `start` without stepping on the `barred`."""
    reached = edge = start
    while edge:
        edge = _union(map(steps, chess.scan_forward(edge))) & ~barred & ~reached
        reached |= edge
    return reached


def _union(sets: Iterable[chess.Bitboard]) -> chess.Bitboard:
    return reduce(or_, sets, 0)
