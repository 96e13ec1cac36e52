"""An estimate of who stands better, and by how much. numba can compile it."""

from chess import BB_FILES, BB_RANKS

from parlour.bots.chess.attacks import BISHOP, KING, KNIGHT, QUEEN, ROOK
from parlour.bots.chess.moves import PRICES, QUIET, THEM, US
from parlour.bots.chess.network import estimate
from parlour.bots.compiler import Numbers, Rows, bit_length, count_bits

ENDGAME = 10
_FADING = 200
"""A lead fades over so many quiet plies, so that the side ahead makes progress."""


def phase(board: Numbers, at: int) -> int:
    """Return how much is left besides pawns, from 24 at the start down to 0."""
    minors, rooks = count_bits(board[at + KNIGHT] | board[at + BISHOP]), board[at + ROOK]
    return minors + 2 * count_bits(rooks) + 4 * count_bits(board[at + QUEEN])


def is_passed(square: int, seat: int, enemy_pawns: int) -> bool:
    """Whether no pawn can stop the one on a square."""
    rank, file = divmod(square, 8)
    ahead = sum(BB_RANKS[:rank] if seat else BB_RANKS[rank + 1 :])
    return not enemy_pawns & ahead & sum(BB_FILES[max(file - 1, 0) : file + 2])


def evaluate(board: Numbers, at: int, notes: Numbers, network: Rows) -> int:
    """Return the mover's lead in hundredths of a pawn."""
    us, them, material = board[at + US], board[at + THEM], 0
    for kind in range(KING):
        pieces = board[at + kind]
        material += PRICES[kind] * (count_bits(pieces & us) - count_bits(pieces & them))
    if count_bits(us) == 1 or count_bits(them) == 1:
        ahead, behind, sign = (us, them, 1) if material > 0 else (them, us, -1)
        if board[at + ROOK] | board[at + QUEEN]:
            return material + sign * _hunt(board[at + KING] & ahead, behind)
    lead = material + estimate(board, at, notes, network)
    return lead - lead * board[at + QUIET] // _FADING


def _hunt(hunter: int, hunted: int) -> int:
    """Reward driving a lone king to the edge, since to the network one sure win is like another."""
    one, other = bit_length(hunter) - 1, bit_length(hunted) - 1
    off_centre = abs(other // 8 * 2 - 7) + abs(other % 8 * 2 - 7)
    apart = abs(one // 8 - other // 8) + abs(one % 8 - other % 8)
    return 600 + 12 * off_centre + 16 * (14 - apart)
