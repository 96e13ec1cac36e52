"""An estimate of who stands better, and by how much."""

from functools import lru_cache

from chess import BB_FILES, BB_RANKS, square_distance, square_manhattan_distance

from parlour.bots.chess import weights
from parlour.bots.chess.attacks import (
    BISHOP,
    KING,
    KING_ATTACKS,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    pawn_reach,
    reach,
    squares_of,
)
from parlour.bots.chess.position import Node
from parlour.bots.chess.weights import MENACE, MOBILITY, both

FULL_PHASE, ENDGAME = 24, 10
_WORST_MENACE = 450
_PATIENCE = 20

_BESIDE = [
    sum(BB_FILES[near] for near in (file - 1, file + 1) if 0 <= near < 8) for file in range(8)
]
_AHEAD = (
    [sum(BB_RANKS[rank + 1 :]) for rank in range(8)],
    [sum(BB_RANKS[:rank]) for rank in range(8)],
)
_KING_ZONE = [ring | ring << 8 | ring >> 8 for ring in KING_ATTACKS]


def phase(node: Node) -> int:
    """Return how much is left besides pawns, from `FULL_PHASE` down to 0."""
    _, knights, bishops, rooks, queens, _ = node.pieces
    left = (knights | bishops).bit_count() + 2 * rooks.bit_count() + 4 * queens.bit_count()
    return min(left, FULL_PHASE)


def is_passed(square: int, seat: int, enemy_pawns: int) -> bool:
    """Whether no pawn can stop the one on a square."""
    rank, file = divmod(square, 8)
    return not enemy_pawns & _AHEAD[seat][rank] & (BB_FILES[file] | _BESIDE[file])


def evaluate(node: Node) -> int:
    """Return the mover's lead in hundredths of a pawn."""
    pieces, us, them, seat, left = node.pieces, node.us, node.them, node.seat, phase(node)
    packed = (
        node.placing + _side(pieces, us, them, seat, left) - _side(pieces, them, us, 1 - seat, left)
    )
    middle, end = weights.unpack(packed)
    lead = int((middle * left + end * (FULL_PHASE - left)) / FULL_PHASE)
    ahead, behind = (us, them) if lead > 0 else (them, us)
    if left <= ENDGAME and not pieces[PAWN] & ahead:
        lead = _without_pawns(abs(lead), pieces, ahead, behind) * (1 if lead > 0 else -1)
    # A lead fades as the move limit nears, so that the side ahead makes progress.
    if node.quiet > _PATIENCE:
        lead = int(lead * (1 - (node.quiet - _PATIENCE) / 300))
    return lead + weights.TEMPO


def _side(pieces: tuple[int, ...], us: int, them: int, seat: int, left: int) -> int:
    """Return all that one side has besides where its pieces stand."""
    pawns, kings, occupied = pieces[PAWN], pieces[KING], us | them
    own_pawns = pawns & us
    king, their_king = (kings & us).bit_length() - 1, (kings & them).bit_length() - 1
    worth, passed, attacked, guarded = _pawns(own_pawns, pawns & them, seat)
    worth += weights.HARRIED * (attacked & them & ~pawns).bit_count()
    free, zone, menace, attackers = ~(us | guarded), _KING_ZONE[their_king], 0, 0
    for kind in (KNIGHT, BISHOP, ROOK, QUEEN):
        mask = pieces[kind] & us
        if kind == BISHOP and mask & mask - 1:
            worth += weights.BISHOP_PAIR
        while mask:
            square = mask.bit_length() - 1
            mask ^= 1 << square
            targets = reach(kind, seat, square, occupied) & free
            worth += MOBILITY[kind] * targets.bit_count()
            if targets & zone:
                menace += MENACE[kind] * (targets & zone).bit_count()
                attackers += 1
            if kind == ROOK and not BB_FILES[square & 7] & own_pawns:
                is_shut = BB_FILES[square & 7] & pawns
                worth += weights.HALF_OPEN_FILE if is_shut else weights.OPEN_FILE
    if pieces[QUEEN] & us and attackers > 1:
        worth += min(menace * menace // 5, _WORST_MENACE)
    if pieces[QUEEN] & them:
        worth += _shelter(king, own_pawns, seat)
    if left <= ENDGAME:
        for square, rank in passed:
            stop = square + (-8 if seat else 8)
            nearer = 2 * square_distance(their_king, stop) - square_distance(king, stop)
            is_blocked = occupied >> stop & 1
            worth += both(0, weights.ESCORT[rank] * (nearer - 3 - 5 * is_blocked))
    return worth


@lru_cache(maxsize=8192)
def _pawns(own: int, enemy: int, seat: int) -> tuple[int, tuple[tuple[int, int], ...], int, int]:
    """Return what a side's pawns are worth, the passed ones, and what it and its enemy guard."""
    attacked, passed = pawn_reach(own, seat), []
    worth = weights.SUPPORTED * (attacked & own).bit_count()
    for square in squares_of(own):
        rank, file = divmod(square, 8)
        if not own & _BESIDE[file]:
            worth += weights.ISOLATED
        if own & _AHEAD[seat][rank] & BB_FILES[file]:
            worth += weights.DOUBLED
        elif is_passed(square, seat, enemy):
            advance = 7 - rank if seat else rank
            worth += weights.PASSED[advance]
            passed.append((square, advance))
    return worth, tuple(passed), attacked, pawn_reach(enemy, 1 - seat)


@lru_cache(maxsize=4096)
def _shelter(king: int, pawns: int, seat: int) -> int:
    rank, middle = king // 8, min(max(king % 8, 1), 6)
    worth = 0
    for file in BB_FILES[middle - 1 : middle + 2]:
        cover = squares_of(pawns & file & _AHEAD[seat][rank])
        steps = min((abs(square // 8 - rank) for square in cover), default=3)
        worth += weights.SHELTER[min(steps, 3) - 1]
    return worth


def _without_pawns(lead: int, pieces: tuple[int, ...], ahead: int, behind: int) -> int:
    """Correct the lead of a side that has no pawn, and so must mate with what it has."""
    surplus = sum(
        weights.PRICES[kind]
        * ((pieces[kind] & ahead).bit_count() - (pieces[kind] & behind).bit_count())
        for kind in (KNIGHT, BISHOP, ROOK, QUEEN)
    )
    has_only_knights = not ahead & ~(pieces[KNIGHT] | pieces[KING]) and ahead.bit_count() <= 3
    if surplus <= weights.PRICES[BISHOP] or has_only_knights:
        return lead // 8
    hunter, hunted = (
        (pieces[KING] & ahead).bit_length() - 1,
        (pieces[KING] & behind).bit_length() - 1,
    )
    off_centre = abs(hunted // 8 * 2 - 7) + abs(hunted % 8 * 2 - 7)
    return lead + 8 * off_centre + 12 * (14 - square_manhattan_distance(hunter, hunted))
