"""A moment in a game of checkers."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour.games.checkers.position import Move, Position

QUIET_MOVES = 40
"""So many moves each without a capture or a man's move draw the game."""
REPETITIONS = 3


class Ending(Enum):
    """Why a game is over."""

    ALL_TAKEN = auto()
    BLOCKED = auto()
    LEFT = auto()
    REPETITION = auto()
    NO_PROGRESS = auto()


@dataclass(frozen=True, slots=True)
class State:
    """The position, what led to it, and what the drawing rules must remember."""

    position: Position
    earlier: tuple[Position, ...] = ()
    """The positions before this one, since the last capture or man's move."""
    last: Move | None = None
    has_crowned: bool = False
    """Whether the last move made a king."""
    ending: Ending | None = None
    winner: int | None = None

    def after(self, move: Move) -> "State":
        """Return the state after a legal move."""
        old, new = self.position, self.position.after(move)
        by_king = old.piece_on(move.path[0]) == (old.seat, True)
        earlier = (*self.earlier, old) if by_king and not move.taken else ()
        has_crowned = not by_king and new.piece_on(move.path[-1]) == (old.seat, True)
        ending = winner = None
        if not (new.jumpers() or new.steppers()):
            ending, winner = Ending.BLOCKED if new.own else Ending.ALL_TAKEN, old.seat
        elif earlier.count(new) + 1 >= REPETITIONS:
            ending = Ending.REPETITION
        elif len(earlier) >= 2 * QUIET_MOVES:
            ending = Ending.NO_PROGRESS
        return State(new, earlier, move, has_crowned, ending, winner)
