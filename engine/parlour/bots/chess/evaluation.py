"""An estimate of who stands better, and by how much. numba can compile it."""

from chess import BB_FILES, BB_RANKS, square_distance

from parlour.bots.chess.attacks import (
    BISHOP,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    QUEEN,
    ROOK,
    ahead_of,
    diagonal,
    pawn_reach,
    reach,
    straight,
)
from parlour.bots.chess.moves import FIELDS, PLACING, QUIET, SEAT, THEM, US
from parlour.bots.chess.weights import (
    BISHOP_PAIR,
    DOUBLED,
    ESCORT,
    HALF_OPEN_FILE,
    HANGING,
    HARRIED,
    ISOLATED,
    MENACE,
    MOBILITY,
    OPEN_FILE,
    PASSED,
    PRICES,
    SAFE_CHECK,
    SHELTER,
    SUPPORTED,
    TEMPO,
)
from parlour.bots.compiler import Numbers, bit_length, count_bits

FULL_PHASE, ENDGAME = 24, 10
_WORST_MENACE = 550
_PATIENCE = 20
_GUARDED, _CHECKS, _MENACE = FIELDS, FIELDS + 2, FIELDS + 4
"""Notes on each seat, kept where the next position will lie."""

_FILES = list(BB_FILES)
_BESIDE = [sum(_FILES[near] for near in (file - 1, file + 1) if 0 <= near < 8) for file in range(8)]
_AHEAD = [sum(BB_RANKS[r + 1 :]) for r in range(8)] + [sum(BB_RANKS[:r]) for r in range(8)]
"""By 8 times the seat, plus the rank."""
_KING_ZONE = [(ring | ring << 8 | ring >> 8) % (1 << 64) for ring in KING_ATTACKS]
_DISTANCE = [square_distance(one, other) for one in range(64) for other in range(64)]


def phase(board: Numbers, at: int) -> int:
    """Return how much is left besides pawns, from `FULL_PHASE` down to 0."""
    minors, rooks = count_bits(board[at + KNIGHT] | board[at + BISHOP]), board[at + ROOK]
    return min(minors + 2 * count_bits(rooks) + 4 * count_bits(board[at + QUEEN]), FULL_PHASE)


def is_passed(square: int, seat: int, enemy_pawns: int) -> bool:
    """Whether no pawn can stop the one on a square."""
    lane = _FILES[square & 7] | _BESIDE[square & 7]
    return enemy_pawns & _AHEAD[seat << 3 | square >> 3] & lane == 0


def evaluate(board: Numbers, at: int) -> int:
    """Return the mover's lead in hundredths of a pawn."""
    us, them, seat, left = board[at + US], board[at + THEM], board[at + SEAT], phase(board, at)
    packed = board[at + PLACING] + _pawns(board, at, us, them, seat)
    packed += _pieces(board, at, us, them, seat) - _pieces(board, at, them, us, 1 - seat)
    packed += _threats(board, at, us, them, seat) - _threats(board, at, them, us, 1 - seat)
    packed -= _pawns(board, at, them, us, 1 - seat)
    end = packed + 0x8000 >> 16
    blend = (packed - end * 0x10000) * left + end * (FULL_PHASE - left)
    lead = abs(blend) // FULL_PHASE
    ahead, behind = (us, them) if blend > 0 else (them, us)
    if left <= ENDGAME and not board[at + PAWN] & ahead:
        lead = _without_pawns(board, at, lead, ahead, behind)
    # A lead fades as the move limit nears, so that the side ahead makes progress.
    lead -= lead * max(board[at + QUIET] - _PATIENCE, 0) // 300
    return (lead if blend > 0 else -lead) + TEMPO


def _pieces(board: Numbers, at: int, us: int, them: int, seat: int) -> int:
    """Return what a side's pieces do, and note what they attack."""
    pawns, occupied, kings = board[at + PAWN], us | them, board[at + KING]
    king, guarded = bit_length(kings & them) - 1, pawn_reach(pawns & us, seat)
    majors = them & (board[at + ROOK] | board[at + QUEEN])
    harried, checks, menace, raiders = guarded & them & ~pawns, 0, 0, 0
    free, zone = ~(us | pawn_reach(pawns & them, 1 - seat)), _KING_ZONE[king]
    worth = BISHOP_PAIR if count_bits(board[at + BISHOP] & us) > 1 else 0
    slants, lines = diagonal(king, occupied), straight(king, occupied)
    for kind in range(KNIGHT, KING):
        left, covered = board[at + kind] & us, 0
        while left:
            square = bit_length(left) - 1
            left ^= 1 << square
            targets = reach(kind, seat, square, occupied)
            covered |= targets
            worth += MOBILITY[kind] * count_bits(targets & free)
            if targets & free & zone:
                menace += MENACE[kind] * count_bits(targets & free & zone)
                raiders += 1
            if kind == ROOK and not _FILES[square & 7] & pawns & us:
                worth += HALF_OPEN_FILE if _FILES[square & 7] & pawns else OPEN_FILE
        guarded |= covered
        if kind < ROOK:
            harried |= covered & majors
            checks |= covered & (KNIGHT_ATTACKS[king] if kind == KNIGHT else slants)
        elif kind == ROOK:
            harried |= covered & majors & board[at + QUEEN]
            checks |= covered & lines
        else:
            checks |= covered & (slants | lines)
    board[at + _GUARDED + seat] = guarded | KING_ATTACKS[bit_length(kings & us) - 1]
    board[at + _CHECKS + seat] = checks & ~us
    board[at + _MENACE + seat] = menace if raiders > 1 else menace // 2
    return worth + HARRIED * count_bits(harried)


def _threats(board: Numbers, at: int, us: int, them: int, seat: int) -> int:
    """Return what a side gains by the other's loose pieces and open king."""
    unguarded, pawns = ~board[at + _GUARDED + 1 - seat], board[at + PAWN]
    worth = HANGING * count_bits(them & ~board[at + KING] & board[at + _GUARDED + seat] & unguarded)
    if not board[at + QUEEN] & us:
        return worth
    checks = min(count_bits(board[at + _CHECKS + seat] & unguarded), 3)
    menace = board[at + _MENACE + seat] + SAFE_CHECK * checks
    king = bit_length(board[at + KING] & them) - 1
    middle, cover = min(max(king & 7, 1), 6), pawns & them & _AHEAD[1 - seat << 3 | king >> 3]
    near = ahead_of(255 << (king & 56), 1 - seat)
    for file in range(middle - 1, middle + 2):
        shield = cover & _FILES[file]
        worth -= SHELTER[0 if shield & near else 1 if shield & ahead_of(near, 1 - seat) else 2]
    return worth + min(menace * menace // 5, _WORST_MENACE)


def _pawns(board: Numbers, at: int, us: int, them: int, seat: int) -> int:
    own, enemy = board[at + PAWN] & us, board[at + PAWN] & them
    worth, left = SUPPORTED * count_bits(pawn_reach(own, seat) & own), own
    while left:
        square = bit_length(left) - 1
        left ^= 1 << square
        file, ahead = square & 7, _AHEAD[seat << 3 | square >> 3]
        if not own & _BESIDE[file]:
            worth += ISOLATED
        if own & ahead & _FILES[file]:
            worth += DOUBLED
        elif not enemy & ahead & (_FILES[file] | _BESIDE[file]):
            advance, stop = (7 - (square >> 3), square - 8) if seat else (square >> 3, square + 8)
            nearer = 2 * _DISTANCE[stop << 6 | bit_length(board[at + KING] & them) - 1] - 3
            nearer -= _DISTANCE[stop << 6 | bit_length(board[at + KING] & us) - 1]
            worth += PASSED[advance] + ESCORT[advance] * (nearer - 5 * ((us | them) >> stop & 1))
    return worth


def _without_pawns(board: Numbers, at: int, lead: int, ahead: int, behind: int) -> int:
    """Correct the lead of a side that has no pawn, and so must mate with what it has."""
    surplus, kings = 0, board[at + KING]
    for kind in range(KNIGHT, KING):
        pieces = board[at + kind]
        surplus += PRICES[kind] * (count_bits(pieces & ahead) - count_bits(pieces & behind))
    has_only_knights = ahead & ~(board[at + KNIGHT] | kings) == 0 and count_bits(ahead) <= 3
    if surplus <= PRICES[BISHOP] or has_only_knights:
        return lead // 8
    hunter, hunted = bit_length(kings & ahead) - 1, bit_length(kings & behind) - 1
    off_centre = abs(hunted // 8 * 2 - 7) + abs(hunted % 8 * 2 - 7)
    apart = abs(hunter // 8 - hunted // 8) + abs(hunter % 8 - hunted % 8)
    return lead + 8 * off_centre + 12 * (14 - apart)
