"""A chess position as plain values. Squares count from 0 for a1, through 7 for h1, to 63 for h8."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

WHITE, BLACK = 0, 1
FILES, RANKS = "abcdefgh", "12345678"
SQUARES = tuple(file + rank for rank in RANKS for file in FILES)
KINDS = "pnbrqk"
"""The pieces' letters. A piece is one of them, in capitals for White."""
EMPTY = "."
POINTS = dict(zip(KINDS, (1, 3, 3, 5, 9, 0), strict=True))


def owner(piece: str) -> int:
    """Return the seat that a piece belongs to."""
    return WHITE if piece.isupper() else BLACK


def ends(move: str) -> tuple[int, int]:
    """Return the squares that a move of the log leaves and reaches."""
    return SQUARES.index(move[:2]), SQUARES.index(move[2:4])


class Position(NamedTuple):
    """All that must be equal for a position to be repeated. Sets of squares are bit masks."""

    kinds: tuple[int, ...]
    """Where the pieces of each of `KINDS` stand."""
    white: int
    seat: int
    castling: int
    """The rooks that may still castle."""
    en_passant: int | None
    """The square behind a pawn that can now be taken in passing."""

    def piece(self, square: int) -> str:
        """Return the piece on a square, or `EMPTY`."""
        for kind, mask in zip(KINDS, self.kinds, strict=True):
            if mask >> square & 1:
                return kind.upper() if self.white >> square & 1 else kind
        return EMPTY

    def pieces(self) -> str:
        """Return what stands on each square."""
        return "".join(map(self.piece, range(64)))

    def lead(self, seat: int) -> int:
        """Return how many points of material a seat is ahead."""
        lead = sum(
            points * (2 * (mask & self.white).bit_count() - mask.bit_count())
            for points, mask in zip(POINTS.values(), self.kinds, strict=True)
        )
        return lead if seat == WHITE else -lead


class Ending(Enum):
    """How a game ended."""

    CHECKMATE = auto()
    RESIGNATION = auto()
    TIME = auto()
    TIME_WITHOUT_MATERIAL = auto()
    TIME_WITHOUT_MATE = auto()
    STALEMATE = auto()
    DEAD_MATERIAL = auto()
    REPETITION = auto()
    MOVE_LIMIT = auto()


@dataclass(frozen=True, slots=True)
class State:
    """A position, with what the rules and the board need to know of its past."""

    position: Position
    number: int = 1
    """The number of the move being played, as a score sheet counts."""
    quiet: int = 0
    """The plies since the last capture or pawn's move."""
    earlier: tuple[Position, ...] = ()
    """The positions since then, which alone could come again."""
    captured: str = ""
    """The pieces taken in this game, in order."""
    last_move: str | None = None
    taken_on: int | None = None
    """Where the piece stood that the last move took, if it took one."""
    has_castled: bool = False
    """Whether the last move was castling."""
    is_check: bool = False
    ending: Ending | None = None
    winner: int | None = None
    is_chess960: bool = False
    """Whether castling is written as the king taking its rook."""
    opening: str = field(default="", compare=False)
    """The name of the last position of the game that had one."""

    @property
    def seat(self) -> int:
        """The seat to move."""
        return self.position.seat
