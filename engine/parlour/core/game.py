"""The one contract that every game keeps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from parlour.core.options import Option
from parlour.core.turn import Turn, name_result

S = TypeVar("S")


class Tone(Enum):
    """Whether a remark is good or bad news for its seat."""

    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Remark:
    """One sentence of a match's story."""

    text: str
    seat: int | None = None
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[S]):
    """A validated set of rules, with pure functions over immutable states of type `S`.

    Moves are short text. `play` and `leave` may assume that what they are given is legal,
    because `Match` checks first. Games are hashable, and games and states can be pickled, since
    bots think in other processes.
    """

    key: ClassVar[str]
    """The game's name in save files."""
    options: ClassVar[tuple[Option, ...]] = ()

    players: int

    # Setting up

    @classmethod
    @abstractmethod
    def from_rules(cls, players: int, rules: Mapping[str, object], rng: Random) -> Self:
        """Check outside `rules` and build the game, or raise `RuleError`.

        `rng` decides whatever the rules leave to luck, such as a random board.
        """

    @abstractmethod
    def rules(self) -> dict[str, Any]:
        """Return plain TOML data from which `from_rules` builds this very game."""

    # Playing

    @abstractmethod
    def start(self) -> S:
        """Return the first state."""

    @abstractmethod
    def turn(self, state: S) -> Turn:
        """Say who acts."""

    @abstractmethod
    def moves(self, state: S, seat: int) -> Sequence[str]:
        """Return the legal moves of a seat whose turn it is."""

    def outcomes(self, state: S) -> Sequence[str]:
        """Return chance's equally likely moves, when it is chance's turn."""
        return ()

    @abstractmethod
    def play(self, state: S, move: str) -> S:
        """Return the next state, which carries what just happened."""

    @abstractmethod
    def live_seats(self, state: S) -> tuple[int, ...]:
        """Return the seats that have neither finished nor left."""

    @abstractmethod
    def leave(self, state: S, seat: int) -> S:
        """Return the state after a live seat gives up, which it may do out of turn."""

    # Putting it into words

    @abstractmethod
    def narrate(self, state: S, names: Sequence[str]) -> Sequence[Remark]:
        """Tell what led to `state`. A dull move may have nothing to tell."""

    @abstractmethod
    def explain(self) -> Sequence[str]:
        """Return a few short paragraphs that teach the game under these rules."""

    @abstractmethod
    def summary(self) -> str:
        """Return a few words that tell this set-up from others, such as "7 × 6, 4 in a row"."""

    def result(self, state: S, ranks: Sequence[int], names: Sequence[str]) -> str:
        """Name the result of a finished match in words."""
        return name_result(ranks, names)

    def warnings(self) -> Sequence[str]:
        """Return what is unusual about this set-up, though it plays."""
        return ()

    def is_pure_luck(self) -> bool:
        """Whether nobody ever has a decision, so that all bots play alike."""
        return False


@dataclass(frozen=True, kw_only=True)
class TimedGame(Game[S]):
    """A game that runs on a clock: its turns are ticks, and nobody is waited for."""

    @abstractmethod
    def tick_seconds(self) -> float:
        """Return the time between ticks."""

    @abstractmethod
    def coast(self, state: S, seat: int) -> str:
        """Return the move of a seat that has asked for nothing."""

    @abstractmethod
    def accepts(self, state: S, seat: int, queued: Sequence[str], move: str) -> bool:
        """Whether a key press may queue `move` behind those waiting for their ticks."""

    @abstractmethod
    def score(self, state: S, seat: int) -> int:
        """Return a seat's score. High scores are kept for each `summary()`."""
