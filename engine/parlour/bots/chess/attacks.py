"""The squares that pieces attack, as bit masks, from python-chess's tables."""

import chess
from chess import (
    BB_DIAG_ATTACKS,
    BB_DIAG_MASKS,
    BB_FILE_ATTACKS,
    BB_FILE_MASKS,
    BB_RANK_ATTACKS,
    BB_RANK_MASKS,
)

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)

KNIGHT_ATTACKS, KING_ATTACKS = chess.BB_KNIGHT_ATTACKS, chess.BB_KING_ATTACKS
PAWN_ATTACKS = chess.BB_PAWN_ATTACKS[chess.WHITE], chess.BB_PAWN_ATTACKS[chess.BLACK]
"""By seat, and then by square."""

_NOT_A, _NOT_H = chess.BB_ALL ^ chess.BB_FILE_A, chess.BB_ALL ^ chess.BB_FILE_H


def diagonal(square: int, occupied: int) -> int:
    """Return what a bishop attacks."""
    return BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]


def straight(square: int, occupied: int) -> int:
    """Return what a rook attacks."""
    return (
        BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
        | BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
    )


def reach(kind: int, seat: int, square: int, occupied: int) -> int:
    """Return what any piece attacks."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == BISHOP:
        return diagonal(square, occupied)
    if kind == ROOK:
        return straight(square, occupied)
    if kind == QUEEN:
        return diagonal(square, occupied) | straight(square, occupied)
    return KING_ATTACKS[square] if kind == KING else PAWN_ATTACKS[seat][square]


def pawn_reach(pawns: int, seat: int) -> int:
    """Return what all of a seat's pawns attack."""
    beside = (pawns & _NOT_A) >> 1 | (pawns & _NOT_H) << 1
    return beside >> 8 if seat else beside << 8


def is_attacked(
    square: int, pieces: tuple[int, ...], attackers: int, seat: int, occupied: int
) -> bool:
    """Whether any of `attackers`, which belong to `seat`, bears on a square."""
    pawns, knights, bishops, rooks, queens, kings = pieces
    return bool(
        attackers
        & (
            diagonal(square, occupied) & (bishops | queens)
            | straight(square, occupied) & (rooks | queens)
            | KNIGHT_ATTACKS[square] & knights
            | PAWN_ATTACKS[1 - seat][square] & pawns
            | KING_ATTACKS[square] & kings
        )
    )


def squares_of(mask: int) -> list[int]:
    """Return the squares in a mask."""
    squares = []
    while mask:
        squares.append(square := mask.bit_length() - 1)
        mask ^= 1 << square
    return squares
