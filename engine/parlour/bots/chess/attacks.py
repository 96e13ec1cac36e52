"""The squares that pieces attack, as bit masks. numba can compile it.

A slider's reach along one line is looked up by what stands on that line, which one
multiplication gathers into six bits.
"""

import chess

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)

KNIGHT_ATTACKS, KING_ATTACKS = list(chess.BB_KNIGHT_ATTACKS), list(chess.BB_KING_ATTACKS)
PAWN_ATTACKS = [*chess.BB_PAWN_ATTACKS[chess.WHITE], *chess.BB_PAWN_ATTACKS[chess.BLACK]]
"""By 64 times the seat, plus the square."""

BACK_RANKS, FILE_A = chess.BB_BACKRANKS, chess.BB_FILE_A
_NOT_FIRST, _NOT_LAST = chess.BB_ALL ^ chess.BB_RANK_1, chess.BB_ALL ^ chess.BB_RANK_8
_GATHER_FILES, _GATHER_RANKS = 0x0202020202020202, 0x0080402010080400
_INNER_FILE = FILE_A & ~BACK_RANKS


def _diagonals(slope: int) -> list[int]:
    return [
        sum(1 << to for to in range(64) if to % 8 - at % 8 == (to // 8 - at // 8) * slope)
        for at in range(64)
    ]


_RISING, _FALLING = _diagonals(1), _diagonals(-1)


def _slides() -> list[int]:
    slides = [0] * 64 * 256
    for square in range(64):
        at = square << 8
        for start, line in (at, _RISING[square]), (at + 64, _FALLING[square]):
            for blockers in chess.SquareSet(line & chess.BB_DIAG_MASKS[square]).carry_rippler():
                index = blockers * _GATHER_FILES >> 58 & 63
                slides[start + index] = chess.BB_DIAG_ATTACKS[square][blockers] & line
        for inner in range(64):
            blockers = inner << (square & 56) + 1 & chess.BB_RANK_MASKS[square]
            slides[at + 128 + inner] = chess.BB_RANK_ATTACKS[square][blockers]
        for blockers in chess.SquareSet(_INNER_FILE).carry_rippler():
            others = blockers << (square & 7) & chess.BB_FILE_MASKS[square]
            index = blockers * _GATHER_RANKS >> 58 & 63
            slides[at + 192 + index] = chess.BB_FILE_ATTACKS[square][others]
    return slides


_SLIDES = _slides()
_RISING_BLOCKS = [line & chess.BB_DIAG_MASKS[square] for square, line in enumerate(_RISING)]
_FALLING_BLOCKS = [line & chess.BB_DIAG_MASKS[square] for square, line in enumerate(_FALLING)]


def diagonal(square: int, occupied: int) -> int:
    """Return what a bishop attacks."""
    rising = (occupied & _RISING_BLOCKS[square]) * _GATHER_FILES >> 58 & 63
    falling = (occupied & _FALLING_BLOCKS[square]) * _GATHER_FILES >> 58 & 63
    return _SLIDES[square << 8 | rising] | _SLIDES[square << 8 | 64 | falling]


def straight(square: int, occupied: int) -> int:
    """Return what a rook attacks."""
    across = occupied >> (square & 56) + 1 & 63
    up = (occupied >> (square & 7) & _INNER_FILE) * _GATHER_RANKS >> 58 & 63
    return _SLIDES[square << 8 | 128 | across] | _SLIDES[square << 8 | 192 | up]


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
    return KING_ATTACKS[square] if kind == KING else PAWN_ATTACKS[seat << 6 | square]


def ahead_of(pawns: int, seat: int) -> int:
    """Return the squares one step ahead of a seat's pawns."""
    return pawns >> 8 & _NOT_LAST if seat else pawns << 8 & _NOT_FIRST
