"""What a game's bots provide."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from parlour.core.game import Game

G = TypeVar("G", bound=Game[Any])
S = TypeVar("S")

SUREST_ESTIMATE = 0.995
"""Only a proof gives a move a better chance than this."""


@dataclass(frozen=True, slots=True)
class Advice:
    """A move, and a few words on why: "wins in 3", "blocks b2"."""

    move: str
    reason: str


@dataclass(frozen=True, slots=True)
class Forecast:
    """Each seat's chance of coming first, and whether those are exact or estimates."""

    chances: tuple[float, ...]
    exact: bool


@dataclass(frozen=True, slots=True)
class Judgement:
    """What one move is worth to the seat that would make it."""

    move: str
    chance: float
    """The score to expect after it, from 0 for a sure loss through 0.5 to 1 for a sure win."""
    is_proven: bool
    reason: str
    replies: tuple[str, ...] = ()
    """The best play after it, as far as that is known."""


class Strategy(ABC, Generic[G, S]):
    """One level of play at one game.

    It may remember things between moves to save time, but must answer well for any state:
    moves get undone, and a fresh strategy may take over in mid-match.
    """

    instant: ClassVar[bool] = False
    """Whether it always answers within a millisecond, and so needs no process of its own."""
    glance: ClassVar[float] = inf
    """The most seconds that a review needs, to see whether a move deserves a closer look."""

    def __init__(self, game: G, rng: Random) -> None:
        self.game = game
        self.rng = rng

    @abstractmethod
    def advise(self, state: S, seat: int, seconds: float) -> Advice:
        """Pick one of the seat's legal moves, within `seconds`.

        In a game with secrets, `state` holds only what that seat may know.
        """

    def judge(self, state: S, seat: int, seconds: float) -> Sequence[Judgement]:
        """Weigh the legal moves, the best first, within `seconds`. Not every bot can.

        It may leave out those that are not worth its time.
        """
        return ()

    def weigh(
        self, state: S, seat: int, seconds: float, most: int, including: str | None = None
    ) -> Sequence[Judgement]:
        """Judge at least the `most` best moves, and if it can, the one to be `including`.

        A search that is spared the others sees further than `judge` does.
        """
        return self.judge(state, seat, seconds)

    def stake(self, state: S) -> float:
        """Return how much of the chance of winning rides on play here: less in a long match."""
        return 1.0

    def luck(self, before: S, after: S, seat: int) -> float | None:
        """Return the chance of winning that a move of chance's gave a seat, if it can tell."""
        return None

    def is_short_sighted(self) -> bool:
        """Whether its estimates are too shallow for a review to trust the small ones."""
        return False


class StrategyMaker(Hashable, Protocol):
    """What a listing's `bots` hold for a level: a `Strategy` class, or what stands for one."""

    @property
    def instant(self) -> bool:
        """Whether its strategies are `instant`."""

    def __call__(self, game: Any, rng: Random) -> Strategy[Any, Any]:
        """Return a strategy for one match."""
