"""The search's own positions and moves, which are several times quicker than python-chess's."""

from typing import NamedTuple, TypeAlias

from chess import BB_ALL, BB_BACKRANKS, BB_RANK_3, BB_RANK_6, between

from parlour.bots.chess.attacks import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    ROOK,
    is_attacked,
    pawn_reach,
    reach,
    squares_of,
)
from parlour.bots.chess.weights import PLACES
from parlour.games.chess import Position
from parlour.games.chess.state import KINDS, SQUARES

Move: TypeAlias = tuple[int, int, int, int]
"""The kind of piece, the square that it leaves, the one it reaches, and the kind it then is."""

_HOME_RANKS = (0xFF, 0xFF << 56)


class Node(NamedTuple):
    """A position. The first `IDENTITY` fields tell it from another."""

    pieces: tuple[int, ...]
    us: int
    """The mover's squares."""
    seat: int
    castling: int
    en_passant: int
    """The square behind a pawn that may be taken in passing, or 0."""
    them: int
    quiet: int
    placing: int
    """The mover's lead by `PLACES`, kept up move by move."""
    in_check: bool
    melee: int = 0
    """How many captures have followed one another, with only answers to check between."""
    last_target: int = 0


IDENTITY = 5


def to_node(position: Position, quiet: int = 0) -> Node:
    """Return a position of the game as the search holds it."""
    pieces, seat, occupied = position.kinds, position.seat, sum(position.kinds)
    us = occupied ^ position.white if seat else position.white
    them = occupied ^ us
    placing = sum(
        PLACES[seat][kind][square] if us >> square & 1 else -PLACES[1 - seat][kind][square]
        for kind, mask in enumerate(pieces)
        for square in squares_of(mask)
    )
    in_check = is_attacked((pieces[KING] & us).bit_length() - 1, pieces, them, 1 - seat, occupied)
    passing = position.en_passant or 0
    return Node(pieces, us, seat, position.castling, passing, them, quiet, placing, in_check)


def write_move(move: Move) -> str:
    """Return a move in UCI."""
    kind, source, target, becomes = move
    return SQUARES[source] + SQUARES[target] + (KINDS[becomes] if becomes != kind else "")


def kind_on(pieces: tuple[int, ...], square: int) -> int:
    """Return the kind of piece on a square. An empty one is taken in passing, so has a pawn."""
    for kind in (PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING):
        if pieces[kind] >> square & 1:
            return kind
    return PAWN


def captures(node: Node) -> list[Move]:
    """Return the captures and the promotions to a queen. Some may leave the king in check."""
    pieces, us, seat, them = node.pieces, node.us, node.seat, node.them
    occupied, pawns = us | them, pieces[PAWN] & us
    moves = []
    if targets := pawn_reach(pawns, seat) & (them | 1 << node.en_passant & ~BB_BACKRANKS):
        for target in squares_of(targets):
            becomes = QUEEN if BB_BACKRANKS >> target & 1 else PAWN
            for source in squares_of(PAWN_ATTACKS[1 - seat][target] & pawns):
                moves.append((PAWN, source, target, becomes))
    if targets := (pawns >> 8 if seat else pawns << 8) & BB_BACKRANKS & ~occupied:
        moves += [(PAWN, to + (8 if seat else -8), to, QUEEN) for to in squares_of(targets)]
    for kind in (KNIGHT, BISHOP, ROOK, QUEEN, KING):
        left = pieces[kind] & us
        while left:
            source = left.bit_length() - 1
            left ^= 1 << source
            if targets := reach(kind, seat, source, occupied) & them:
                moves += [(kind, source, target, kind) for target in squares_of(targets)]
    return moves


def quiet_moves(node: Node) -> list[Move]:
    """Return all other moves. Some may leave the king in check."""
    pieces, us, seat = node.pieces, node.us, node.seat
    occupied, pawns = us | node.them, pieces[PAWN] & us
    empty = BB_ALL ^ occupied
    moves = _castling(node) if node.castling & us and not node.in_check else []
    for kind in (KNIGHT, BISHOP, ROOK, QUEEN, KING):
        for source in squares_of(pieces[kind] & us):
            targets = reach(kind, seat, source, occupied) & empty
            moves += [(kind, source, target, kind) for target in squares_of(targets)]
    steps = (pawns >> 8 if seat else pawns << 8) & empty
    leaps = ((steps & BB_RANK_6) >> 8 if seat else (steps & BB_RANK_3) << 8) & empty
    back = 8 if seat else -8
    moves += [(PAWN, to + 2 * back, to, PAWN) for to in squares_of(leaps)]
    moves += [(PAWN, to + back, to, PAWN) for to in squares_of(steps & ~BB_BACKRANKS)]
    if (pawns >> 8 if seat else pawns << 8) & BB_BACKRANKS:
        moves += [
            (PAWN, source, target, lesser)
            for kind, source, target, becomes in captures(node)
            if becomes != kind
            for lesser in (KNIGHT, ROOK, BISHOP)
        ]
    return moves


def _castling(node: Node) -> list[Move]:
    king, occupied = 60 if node.seat else 4, node.us | node.them
    return [
        (KING, king, king + 2 * step, KING)
        for rook, step in ((king + 3, 1), (king - 4, -1))
        if node.castling >> rook & 1
        and not between(king, rook) & occupied
        and not is_attacked(king + step, node.pieces, node.them, 1 - node.seat, occupied)
    ]


def play(node: Node, move: Move) -> Node | None:
    """Return the position after a move, or None if it would leave the king in check."""
    before, us, seat, castling, en_passant, them, quiet, placing, was_check, melee, _ = node
    kind, source, target, becomes = move
    leaves, reaches, places, rival = 1 << source, 1 << target, PLACES[seat], 1 - seat
    masks, passing, taken = list(before), 0, target
    quiet += 1
    if kind == PAWN:
        quiet = 0
        if target == en_passant != 0:
            taken = target ^ 8
        elif source ^ target == 16 and PAWN_ATTACKS[seat][target ^ 8] & before[PAWN] & them:
            passing = target ^ 8
    elif kind == KING:
        castling &= ~_HOME_RANKS[seat]
        if abs(target - source) == 2:
            corner, beside = source + 3 if target > source else source - 4, (source + target) // 2
            masks[ROOK] ^= 1 << corner | 1 << beside
            us ^= 1 << corner | 1 << beside
            placing += places[ROOK][beside] - places[ROOK][corner]
    if them >> taken & 1:
        victim = kind_on(before, taken)
        masks[victim] ^= 1 << taken
        them ^= 1 << taken
        placing += PLACES[rival][victim][taken]
        quiet, melee = 0, melee + 1
    elif not was_check:
        melee = 0
    masks[kind] ^= leaves
    masks[becomes] ^= reaches
    us ^= leaves | reaches
    pieces, occupied, kings = tuple(masks), us | them, masks[KING]
    if is_attacked((kings & us).bit_length() - 1, pieces, them, rival, occupied):
        return None
    checks = is_attacked((kings & them).bit_length() - 1, pieces, us, seat, occupied)
    placing += places[becomes][target] - places[kind][source]
    castling &= ~(leaves | reaches)
    return Node(pieces, them, rival, castling, passing, us, quiet, -placing, checks, melee, target)


def skip(node: Node) -> Node:
    """Return the position as it would be if the mover, who is not in check, could pass."""
    pieces, us, seat, castling, _, them, quiet, placing, *_ = node
    return Node(pieces, them, 1 - seat, castling, 0, us, quiet, -placing, False)
