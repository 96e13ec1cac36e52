"""A moment in a match of Snake & Ladder."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour.games.ladders.movement import Roll, Route


class Phase(Enum):
    """What the match waits for."""

    ROLL = auto()
    """The seat to move throws the dice."""
    DICE = auto()
    """The dice are in the air: chance's turn."""
    PICK = auto()
    """The seat to move chooses how to use ordered dice."""
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Moved:
    """A token followed a route. `pick` is None where nothing was asked."""

    seat: int
    route: Route
    pick: str | None
    again: bool


@dataclass(frozen=True, slots=True)
class Left:
    """A player gave up."""

    seat: int


@dataclass(frozen=True, slots=True)
class State:
    """Where the tokens stand, whose turn it is, and what just happened."""

    cells: tuple[int, ...]
    places: tuple[int, ...]
    """Each seat's final place, or 0 while it plays."""
    seat: int = 0
    phase: Phase = Phase.ROLL
    roll: Roll = ()
    """The dice as they last fell."""
    streak: int = 0
    """Extra rolls earned so far in this turn."""
    anchor: int = 0
    """Where the seat to move stood when its turn began."""
    event: Moved | Left | None = None
