"""Finding and making moves, on positions that lie one after another in an array.

numba can compile it. A position begins at some index `at`, with a mask for each kind of piece.
A move is one number. In castling, the king takes its own rook, as in Chess960.
"""

from random import Random

from parlour.bots.chess.attacks import (
    BACK_RANKS,
    BISHOP,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    ROOK,
    ahead_of,
    diagonal,
    reach,
    straight,
)
from parlour.bots.compiler import Numbers, bit_length, copy

US, THEM, SEAT, CASTLING, PASSING, QUIET, KEY, IN_CHECK, FIELDS = range(6, 15)
"""The mover's squares and the other side's, the rooks that may castle, the square behind a pawn
that may be taken in passing or 0, the plies since a capture or a pawn's move, and a hash of the
pieces."""

PRICES = [100, 325, 335, 510, 980, 0]
"""By kind of piece, in hundredths of a pawn."""

MOVE_BITS = 18
"""From the lowest: the squares that it leaves and reaches, the kind it then is, and its kind."""
MOVE, MOST_MOVES = (1 << MOVE_BITS) - 1, 336

KEYS = [Random(index).getrandbits(62) for index in range(2 * 6 * 64)]
"""By seat, kind and square."""


def kind_on(board: Numbers, at: int, square: int) -> int:
    """Return the kind of piece on a square. An empty one is taken in passing, so has a pawn."""
    for kind in range(KING + 1):
        if board[at + kind] >> square & 1:
            return kind
    return PAWN


def attackers(board: Numbers, at: int, square: int, seat: int, occupied: int) -> int:
    """Return the pieces that bear on a square, counting pawns as if all were a seat's."""
    queens = board[at + QUEEN]
    return (
        diagonal(square, occupied) & (board[at + BISHOP] | queens)
        | straight(square, occupied) & (board[at + ROOK] | queens)
        | KNIGHT_ATTACKS[square] & board[at + KNIGHT]
        | PAWN_ATTACKS[1 - seat << 6 | square] & board[at + PAWN]
        | KING_ATTACKS[square] & board[at + KING]
    )


def identity(board: Numbers, at: int) -> int:
    """Return a hash of all that tells one position from another."""
    castling = board[at + CASTLING]
    rights = (castling & 255 | castling >> 48 & 0xFF00) << 7 | board[at + PASSING] << 1
    return board[at + KEY] ^ (rights | board[at + SEAT]) * 0x3779B97F4B


def list_moves(board: Numbers, at: int, moves: Numbers, end: int, is_all: bool) -> int:
    """Write all moves from `end` on, or only captures and new queens, and return the new end.

    Some may leave the king in check.
    """
    us, them, seat = board[at + US], board[at + THEM], board[at + SEAT]
    occupied, pawns = us | them, board[at + PAWN] & us
    for kind in range(KNIGHT, KING + 1):
        left = board[at + kind] & us
        while left:
            source = bit_length(left) - 1
            left ^= 1 << source
            targets = reach(kind, seat, source, occupied) & (~us if is_all else them)
            if kind == KING and is_all and board[at + CASTLING] & us:
                targets |= _castling_rooks(board, at, source)
            while targets:
                target = bit_length(targets) - 1
                targets ^= 1 << target
                moves[end] = source | target << 6 | kind << 12 | kind << 15
                end += 1
    prey = them | 1 << board[at + PASSING] & ~BACK_RANKS
    free = ~occupied if is_all else BACK_RANKS & ~occupied
    while pawns:
        source = bit_length(pawns) - 1
        pawns ^= 1 << source
        targets = 1 << (source - 8 if seat else source + 8) & free
        if targets and source >> 3 == (6 if seat else 1):
            targets |= ahead_of(targets, seat) & free
        targets |= PAWN_ATTACKS[seat << 6 | source] & prey
        while targets:
            target = bit_length(targets) - 1
            targets ^= 1 << target
            least = most = PAWN
            if BACK_RANKS >> target & 1:
                least, most = KNIGHT if is_all else QUEEN, QUEEN
            for becomes in range(least, most + 1):
                moves[end] = source | target << 6 | becomes << 12
                end += 1
    return end


def _castling_rooks(board: Numbers, at: int, king: int) -> int:
    us, them, home = board[at + US], board[at + THEM], king & 56
    rooks = able = 0 if board[at + IN_CHECK] else board[at + CASTLING] & us
    while rooks:
        rook = bit_length(rooks) - 1
        rooks ^= 1 << rook
        others = (us | them) ^ 1 << king ^ 1 << rook
        way = _span(king, home + (6 if rook > king else 2))
        is_barred = (way | _span(rook, home + (5 if rook > king else 3))) & others != 0
        while way and not is_barred:
            square = bit_length(way) - 1
            way ^= 1 << square
            is_barred = attackers(board, at, square, 1 - board[at + SEAT], others) & them != 0
        if is_barred:
            able ^= 1 << rook
    return able


def _span(one: int, other: int) -> int:
    return (2 << max(one & 7, other & 7)) - (1 << min(one & 7, other & 7)) << (one & 56)


def play(board: Numbers, at: int, move: int) -> bool:
    """Write the position after a move behind this one, and return whether the move is legal."""
    to = at + FIELDS
    copy(board, to, board, at, US)
    source, target, becomes, kind = move & 63, move >> 6 & 63, move >> 12 & 7, move >> 15 & 7
    us, them, seat = board[at + US], board[at + THEM], board[at + SEAT]
    key, own = board[at + KEY], seat * 384
    castling = board[at + CASTLING] & ~(1 << source | 1 << target)
    quiet, passing, taken = board[at + QUIET] + 1, 0, target
    if kind == PAWN:
        quiet = 0
        if target and target == board[at + PASSING]:
            taken = target ^ 8
        elif source ^ target == 16 and PAWN_ATTACKS[seat << 6 | target ^ 8] & board[at] & them:
            passing = target ^ 8
    elif kind == KING:
        castling &= them
        if us >> target & 1:
            rook, beside = target, (source & 56) + (5 if target > source else 3)
            target = beside + (1 if rook > source else -1)
            board[to + ROOK] ^= 1 << rook ^ 1 << beside
            us ^= 1 << rook ^ 1 << beside
            key ^= KEYS[own + 64 * ROOK + rook] ^ KEYS[own + 64 * ROOK + beside]
    if them >> taken & 1:
        victim, quiet = kind_on(board, at, taken), 0
        board[to + victim] ^= 1 << taken
        them ^= 1 << taken
        key ^= KEYS[384 - own + 64 * victim + taken]
    board[to + kind] ^= 1 << source
    board[to + becomes] ^= 1 << target
    us ^= 1 << source ^ 1 << target
    kings = board[to + KING]
    if attackers(board, to, bit_length(kings & us) - 1, 1 - seat, us | them) & them:
        return False
    checkers = attackers(board, to, bit_length(kings & them) - 1, seat, us | them) & us
    leaves, reaches = own + 64 * kind + source, own + 64 * becomes + target
    board[to + US], board[to + THEM], board[to + SEAT] = them, us, 1 - seat
    board[to + CASTLING], board[to + PASSING], board[to + QUIET] = castling, passing, quiet
    board[to + KEY] = key ^ KEYS[leaves] ^ KEYS[reaches]
    board[to + IN_CHECK] = 1 if checkers else 0
    return True


def skip(board: Numbers, at: int) -> None:
    """Write the position as it would be if the mover, who is not in check, could pass."""
    to = at + FIELDS
    copy(board, to, board, at, FIELDS)
    board[to + US], board[to + THEM] = board[at + THEM], board[at + US]
    board[to + SEAT] = 1 - board[at + SEAT]
    board[to + PASSING] = board[to + QUIET] = 0


def gain(board: Numbers, at: int, move: int) -> int:
    """Return the material that a move gains at once."""
    target, becomes, kind = move >> 6 & 63, move >> 12 & 7, move >> 15 & 7
    if board[at + THEM] >> target & 1 or (kind == PAWN and (move ^ target) & 7):
        return PRICES[kind_on(board, at, target)] + PRICES[becomes] - PRICES[kind]
    return PRICES[becomes] - PRICES[kind]


def loses(board: Numbers, at: int, move: int, most: int) -> bool:
    """Whether a move loses more than `most`, if both sides take on its square while that pays."""
    target, kind = move >> 6 & 63, move >> 12 & 7
    balance = gain(board, at, move) + most - PRICES[kind]
    occupied = (board[at + US] | board[at + THEM]) ^ 1 << (move & 63)
    is_ours = False
    while balance < 0:
        side, seat = board[at + (US if is_ours else THEM)], board[at + SEAT] ^ (not is_ours)
        takers = attackers(board, at, target, seat, occupied) & side & occupied
        if not takers:
            break
        kind = PAWN
        while not takers & board[at + kind]:
            kind += 1
        occupied ^= 1 << bit_length(takers & board[at + kind]) - 1
        if kind == KING and attackers(board, at, target, 1 - seat, occupied) & occupied & ~side:
            break
        balance, is_ours = -balance - 1 - PRICES[kind], not is_ours
    return is_ours
