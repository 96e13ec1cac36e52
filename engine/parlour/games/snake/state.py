"""A moment in a match of Snake."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour.games.snake.board import Cell
from parlour.games.snake.body import Body


class Cause(Enum):
    """What put a snake out."""

    WALL = auto()
    ITSELF = auto()
    RIVAL = auto()
    """It ran into another's body."""
    HEAD_ON = auto()
    """Its head met another's, or swapped cells with it."""
    LEFT = auto()


@dataclass(frozen=True, slots=True)
class Fate:
    """How and when a snake went out."""

    cause: Cause
    tick: int
    outlasted: int
    """How many were already out, which orders two leavings between the same ticks."""
    rival: int | None = None
    """The seat that it hit."""


@dataclass(frozen=True, slots=True)
class Snake:
    """One seat's snake. Once out it blocks nobody, but keeps its last body for the record."""

    body: Body
    heading: str
    """The way that it last moved, or tried to."""
    fate: Fate | None = None

    @property
    def score(self) -> int:
        """The food that it has eaten."""
        return self.body.length - 1


@dataclass(frozen=True, slots=True)
class State:
    """Where the snakes and the food lie, and what just happened."""

    snakes: tuple[Snake, ...]
    live: tuple[int, ...]
    food: Cell | None
    ticks: int = 0
    hunger: int = 0
    """Ticks since anybody ate."""
    eater: int | None = None
    """The seat that ate in the move that led here."""
    fallen: tuple[int, ...] = ()
    """The seats that went out in the move that led here."""

    @property
    def eaten(self) -> int:
        """The food that all the snakes together have eaten."""
        return sum(snake.score for snake in self.snakes)

    @property
    def covered(self) -> int:
        """The number of cells under live snakes."""
        return sum(self.snakes[seat].body.length for seat in self.live)
