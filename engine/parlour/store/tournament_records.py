"""A tournament as it is stored. Its standings are not: they follow from its pairings."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.store.records import Status
from parlour.store.users import User


class TournamentFormat(StrEnum):
    """A way of pairing."""

    SWISS = auto()
    ROUND_ROBIN = auto()
    ARENA = auto()

    @property
    def label(self) -> str:
        """What it is called in a sentence."""
        return "Swiss" if self is TournamentFormat.SWISS else self.replace("_", " ")


class EntrantState(StrEnum):
    """Whether somebody is paired."""

    IN = auto()
    ABSENT = auto()
    """They missed a game, and have yet to say that they are back."""
    LEFT = auto()
    REMOVED = auto()
    """The organiser has taken them out, so they cannot come back."""


class Score(StrEnum):
    """How a pairing has come out, as a crosstable spells it."""

    FIRST_WINS = "1-0"
    SECOND_WINS = "0-1"
    DRAW = "1/2-1/2"
    SECOND_FORFEITS = "+/-"
    FIRST_FORFEITS = "-/+"
    BOTH_FORFEIT = "-/-"
    BYE = "bye"

    @classmethod
    def of_ranks(cls, first: int, second: int) -> "Score":
        """Return the score of a game in which the two seats came so."""
        if first == second:
            return cls.DRAW
        return cls.FIRST_WINS if first < second else cls.SECOND_WINS

    @classmethod
    def of_forfeits(cls, seats: tuple[int, ...]) -> "Score":
        """Return the score of a game that one seat did not play, or neither."""
        if len(seats) > 1:
            return cls.BOTH_FORFEIT
        return cls.SECOND_FORFEITS if seats[0] else cls.FIRST_FORFEITS

    @property
    def is_played(self) -> bool:
        """Whether it is the result of a game."""
        return self in (Score.FIRST_WINS, Score.SECOND_WINS, Score.DRAW)

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's place. If both forfeit, both are second."""
        return tuple(1 if self.share(seat) else 2 for seat in range(2))

    def share(self, seat: int) -> float:
        """Return 1 for the seat that has won, a half for a draw, and otherwise 0."""
        if self is Score.DRAW:
            return 0.5
        if seat:
            return float(self in (Score.SECOND_WINS, Score.FIRST_FORFEITS))
        return float(self in (Score.FIRST_WINS, Score.SECOND_FORFEITS, Score.BYE))


class TournamentTerms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the organiser has chosen, which never changes."""

    preset: str
    format: TournamentFormat
    clock: TimeControl | None
    """None in a game that keeps its own time."""
    rounds: int = 0
    """Of a Swiss."""
    minutes: float = 0
    """Of an arena."""
    pause: float = 0
    """The seconds between rounds, or in an arena between a player's games."""
    is_rated: bool = False
    is_public: bool = True

    @property
    def is_by_the_day(self) -> bool:
        """Whether its players need never be online together."""
        return bool(self.clock and not self.clock.is_live)

    @property
    def is_all_at_once(self) -> bool:
        """Whether all of its games start together."""
        return self.format is TournamentFormat.ROUND_ROBIN and self.is_by_the_day


class Entrant(NamedTuple):
    """A person or a bot in a tournament. Neither is left of an account that has been deleted."""

    user: User | None
    bot: Level | None
    rating: int
    """As it stood when they entered."""
    first_round: int = 1
    """The first for which they were entered in time, or 0 if they withdrew before the start."""
    state: EntrantState = EntrantState.IN
    has_won: bool = False


class Pairing(NamedTuple):
    """Two entrants, by their numbers and in the order of their seats, or one who has a bye."""

    round: int
    first: int
    second: int | None
    table: str | None = None
    score: Score | None = None
    plies: int = 0
    ended_at: float = 0.0
    """In hall time."""
    is_corrected: bool = False

    @property
    def entrants(self) -> tuple[int, ...]:
        """Their numbers, by seat."""
        return (self.first,) if self.second is None else (self.first, self.second)


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """One tournament. An entrant's number is their place in `entrants`, and so is a pairing's."""

    code: str
    organiser: User | None
    name: str
    """What its organiser has called it, if anything."""
    terms: TournamentTerms
    opened_at: float
    status: Status = Status.WAITING
    round: int = 0
    """The latest that has been called."""
    starts_at: float | None = None
    """When it starts by itself. This goes by the wall clock, since people plan to be there."""
    waits_until: float | None = None
    """In hall time, when its next round is called. Before the start, when it lapses."""
    ends_at: float | None = None
    """In hall time, when an arena ends."""
    version: int = 0
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()

    @property
    def is_ended(self) -> bool:
        """Whether nobody will be paired again."""
        return self.status in (Status.OVER, Status.CANCELLED)

    @cached_property
    def field(self) -> list[int]:
        """The numbers of those who take part, in the order in which they are seeded."""
        seeds = [(e.first_round, -e.rating, n) for n, e in enumerate(self.entrants)]
        return [number for first_round, _, number in sorted(seeds) if first_round]

    def number_of(self, user_id: str) -> int | None:
        """Return a user's number, if they have ever entered."""
        return self._numbers.get(user_id)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {each.user.id: number for number, each in enumerate(self.entrants) if each.user}
