"""Single positions and moves of the search, for code that is not compiled."""

from typing import NamedTuple, Self

from chess import scan_forward

from parlour.bots.chess import moves
from parlour.bots.chess.attacks import KING
from parlour.bots.chess.moves import FIELDS, KEYS, MOST_MOVES
from parlour.games.chess import Position
from parlour.games.chess.state import KINDS, SQUARES


class Move(NamedTuple):
    """A move. In castling, the king's target is its own rook."""

    kind: int
    source: int
    target: int
    becomes: int

    @classmethod
    def unpack(cls, number: int) -> Self:
        """Return the move that the search holds as a number."""
        return cls(number >> 15 & 7, number & 63, number >> 6 & 63, number >> 12 & 7)

    @property
    def number(self) -> int:
        """The move as the search holds it."""
        return self.source | self.target << 6 | self.becomes << 12 | self.kind << 15


class Node(NamedTuple):
    """A position, with the fields that `moves` describes."""

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    kings: int
    us: int
    them: int
    seat: int
    castling: int
    passing: int
    quiet: int
    key: int
    in_check: int

    def kind_on(self, square: int) -> int:
        """Return the kind of piece on a square, which is a pawn if it is empty."""
        return moves.kind_on([*self], 0, square)

    def is_guarded(self, square: int) -> bool:
        """Whether the mover bears on a square."""
        return bool(moves.attackers([*self], 0, square, self.seat, self.us | self.them) & self.us)

    def moves(self) -> list[Move]:
        """Return the moves, of which some may leave the king in check."""
        return [*map(Move.unpack, self._listed(is_all=True))]

    def good_captures(self) -> list[Move]:
        """Return the captures that lose nothing by the exchange, the greatest first."""
        board = [*self]
        good = [each for each in self._listed(is_all=False) if not moves.loses(board, 0, each, 50)]
        good.sort(key=lambda each: (-moves.gain(board, 0, each), each))
        return [*map(Move.unpack, good)]

    def play(self, move: Move) -> "Node | None":
        """Return the position after a move, or None if it would leave the king in check."""
        board = [*self, *self]
        return Node(*board[FIELDS:]) if moves.play(board, 0, move.number) else None

    def skip(self) -> "Node":
        """Return the position as it would be if the mover, who is not in check, could pass."""
        moves.skip(board := [*self, *self], 0)
        return Node(*board[FIELDS:])

    def children(self) -> dict[Move, "Node"]:
        """Return each legal move, with the position after it."""
        return {move: child for move in self.moves() if (child := self.play(move))}

    def is_mated(self) -> bool:
        """Whether the mover is checkmated."""
        return bool(self.in_check) and not any(map(self.play, self.moves()))

    def _listed(self, *, is_all: bool) -> list[int]:
        found = [0] * MOST_MOVES
        return found[: moves.list_moves([*self], 0, found, 0, is_all)]


def to_node(position: Position, quiet: int = 0) -> Node:
    """Return a position of the game as the search holds it."""
    seat, occupied, key = position.seat, sum(position.kinds), 0
    us = occupied ^ position.white if seat else position.white
    for kind, mask in enumerate(position.kinds):
        for square in scan_forward(mask):
            key ^= KEYS[64 * kind + square + (0 if position.white >> square & 1 else 384)]
    king, them = (position.kinds[KING] & us).bit_length() - 1, occupied ^ us
    checkers = moves.attackers([*position.kinds], 0, king, 1 - seat, occupied) & them
    rights = position.castling, position.en_passant or 0
    return Node._make((*position.kinds, us, them, seat, *rights, quiet, key, min(checkers, 1)))


def write_move(move: Move, *, is_chess960: bool = False) -> str:
    """Return a move in UCI."""
    kind, source, target, becomes = move
    if kind == KING and abs(target - source) in (3, 4) and not is_chess960:
        target = source + (2 if target > source else -2)
    return SQUARES[source] + SQUARES[target] + (KINDS[becomes] if becomes != kind else "")
