"""A table as it is stored: everything about it but its moves.

Records are kept as JSON, so a new field needs a default and no migration.
"""

from enum import StrEnum, auto
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.player import Level
from parlour.core.teams import Teams
from parlour.core.time_control import TimeControl
from parlour.core.timing import MoveTime

Revision: TypeAlias = tuple[int, int]
"""An epoch and a ply, which together name one point of a match."""


class Status(StrEnum):
    """Where a table is in its life."""

    WAITING = auto()
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    CANCELLED = auto()
    """It has closed with no result."""
    UNREADABLE = auto()
    """This release cannot read it. That is only ever said of a table, and never stored."""


class Pace(StrEnum):
    """How long moves take to show, and how long bots wait before theirs."""

    INSTANT = auto()
    FAST = auto()
    NORMAL = auto()

    @property
    def factor(self) -> float:
        """The share of normal pace's time that this one takes."""
        return {Pace.INSTANT: 0.0, Pace.FAST: 0.4, Pace.NORMAL: 1.0}[self]


class Ending(StrEnum):
    """Why a table ended, if not by its game's own rules."""

    RESIGNED = auto()
    OUT_OF_TIME = auto()
    ABANDONED = auto()
    AGREED = auto()
    ABORTED = auto()
    EXPIRED = auto()
    DECLINED = auto()
    FORFEITED = auto()
    """A tournament's game was given up before both sides had moved."""
    RULED = auto()
    """A tournament's game was stopped, since its organiser had given it a result."""


class Aid(StrEnum):
    """Help that somebody at a table has had."""

    HINT = auto()
    UNDO = auto()
    AUTOPILOT = auto()
    STAND_IN = "a stand-in"
    """A bot has taken the seat of somebody who left."""
    LOADED = auto()
    EXPORT = auto()
    """A copy of the game has been taken while it held a bot's secrets."""


class Event(StrEnum):
    """Something that happens at a table, and is not a move."""

    SAT_DOWN = auto()
    GOT_UP = auto()
    TURNED_DOWN = auto()
    PROPOSED = auto()
    PAUSED = auto()
    LOOKED_AWAY = auto()
    INTERRUPTED = auto()
    DESERTED = auto()
    STOOD_IN = auto()
    TOOK_OVER = auto()
    PARTNERED = auto()
    BOT_FAILED = auto()
    STRANDED = auto()
    RATED_POSITION = auto()
    HINTED = auto()
    UNDID = auto()
    REFUSED_UNDO = auto()
    REFUSED_DRAW = auto()
    ASKED_REMATCH = auto()


class OfferKind(StrEnum):
    """What one player can put to the others."""

    UNDO = auto()
    DRAW = auto()


class Purpose(StrEnum):
    """What the hall has arranged a table for."""

    TOURNAMENT = auto()
    CLUB = auto()
    """A moderator has seated its players."""
    HOMEWORK = auto()
    CONTEST = auto()


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field that this release does not know may change the rules, so it is not passed over."""


class News(_Stored, frozen=True):
    """The latest event, and the name of whoever it concerns."""

    event: Event
    name: str = ""


class Policy(_Stored, frozen=True):
    """Why the hall has arranged a table. That decides what it allows, and what a no-show costs."""

    purpose: Purpose
    code: str = ""
    """Of its tournament or its homework."""
    number: int = 0
    """Of its pairing."""
    seed: str = ""
    """What a contest's luck follows. No player may know it."""

    @property
    def calls_players(self) -> bool:
        """Whether the game begins without its players' asking."""
        return self.purpose in (Purpose.TOURNAMENT, Purpose.CLUB)


class Offer(_Stored, frozen=True, kw_only=True):
    """A seat's offer, to which the seats in `pending` have yet to agree."""

    kind: OfferKind
    seat: int
    pending: tuple[int, ...]
    ply: int = 0
    """Where an undo goes back to."""


class Seat(_Stored, frozen=True, kw_only=True):
    """A place at a table: a person's, a bot's, or open."""

    name: str = ""
    user: str | None = None
    bot: Level | None = None
    """Who plays it. Beside a `user`, this is their autopilot."""
    keyboard: str | None = None
    """The user at whose keyboard this person plays, if not at their own."""
    is_kept: bool = False
    """Whether, while open, it is only for the person whom it names."""
    is_out: bool = False
    """Whether it had finished or left when the game was loaded, and so needs nobody."""

    engine: str | None = None
    """The host's name for the program that plays it, if it is not Parlour's own `bot`."""
    is_program: bool = False
    """Whether its `user` had the role of a bot on sitting down."""
    rating: int | None = None
    """As it stood when the person sat down."""
    is_provisional: bool = False
    rating_change: int | None = None
    series: float = 0.0
    """Points from the earlier games of a run of rematches."""

    seconds: float | None = None
    """What a live clock showed when the turn began."""
    sealed: str | None = None
    """A move that is held back until the others have chosen theirs."""
    sealed_time: MoveTime | None = None
    stranded_at: float | None = None
    """While its player's server does not answer, the hall time since when. Its clock waits."""
    thought: float = 0.0
    """The seconds of this turn that its clock was charged before a pause or the like."""
    moves_itself: bool = False
    """Whether a move that leaves nothing to choose is made without asking."""
    undos_refused: int = 0
    undo_again_at: float = 0.0
    draw_again_ply: int = 0

    @property
    def is_open(self) -> bool:
        """Whether it still needs somebody."""
        return not (self.user or self.bot or self.is_out)


class TableRecord(_Stored, frozen=True, kw_only=True):
    """One table."""

    code: str
    match_id: str
    preset: str
    rules: dict[str, Any]
    """The rules in full, with the very board that is played."""
    asked: dict[str, Any]
    """The rules as they were asked for, so that a rematch can draw a new random board."""
    summary: str
    seats: tuple[Seat, ...]
    host: str | None
    """None for a table of the hall's own."""
    opened_at: float
    partners: tuple[tuple[int, ...], ...] = ()
    """The seats of each team, in a game that has partners."""
    policy: Policy | None = None
    date: str | None = None
    """The day on which play began."""
    board_by: str | None = None
    """The user whose own board is on the table, and who therefore chose its name."""
    is_public: bool = False
    is_rated: bool = False
    is_challenge: bool = False
    """Whether it closes if the person for whom a seat is kept says no."""
    starts_when_full: bool = True
    shuffles_seats: bool = False
    pace: Pace = Pace.NORMAL
    clock: TimeControl | None = None
    turn_seconds: float | None = None

    status: Status = Status.WAITING
    version: int = 0
    """Counts changes, so that of two made at once, only one is stored."""
    epoch: int = 0
    """Counts the changes that made earlier states wrong: undos and new boards."""
    ply: int = 0
    to_move: tuple[int, ...] = ()
    unmoved: tuple[int, ...] = ()
    """The seats that have yet to make a first move."""
    premoves: dict[int, str] = {}
    """What each seat has typed for its next turn. Only that seat may know of it."""
    aids: frozenset[Aid] = frozenset()
    offer: Offer | None = None
    news: News | None = None
    result: str | None = None
    ending: Ending | None = None
    forfeits: tuple[int, ...] = ()
    """The seats that have lost a tournament's game without playing it."""
    rematch: str | None = None
    fits_seek: str | None = None
    """While it waits for any one opponent, the key by which those who seek such a game find it."""

    # Bots, ticks and turn timers go by the wall clock.
    runner: str | None = None
    """The process that holds the lease, while one of these is due."""
    due_at: float | None = None
    paused_at: float | None = None
    counts_down_to: float = 0.0

    # What can cost a game goes by hall time, which stands still in an outage.
    turn_began_at: float = 0.0
    deadline: float | None = None
    outages: int = 0
    """How many the hall had had when the clocks were last charged."""

    @property
    def is_ended(self) -> bool:
        """Whether nothing more can be played here."""
        return self.status in (Status.OVER, Status.CANCELLED)

    @property
    def tournament(self) -> str | None:
        """The code of the tournament that it is a game of."""
        policy = self.policy
        return policy.code if policy and policy.purpose is Purpose.TOURNAMENT else None

    @property
    def owner(self) -> str:
        """Whom its bots think for. All the tables of one owner share a turn."""
        return self.host or self.tournament or self.code

    @property
    def is_live(self) -> bool:
        """Whether it has a clock for one sitting."""
        return bool(self.clock and self.clock.is_live)

    @property
    def is_shared(self) -> bool:
        """Whether people at different keyboards play here."""
        return len({seat.keyboard or seat.user for seat in self.seats if seat.user}) > 1

    @property
    def bars_help(self) -> bool:
        """Whether its players may have no advice just now, from the hall or from watchers."""
        return not self.is_ended and (self.is_rated or bool(self.tournament and self.is_shared))

    @property
    def teams(self) -> Teams:
        """The seats that win or lose together."""
        return Teams(self.partners) or Teams.alone(len(self.seats))

    @property
    def revision(self) -> Revision:
        """Where the match stands. A move is made at a revision, or not at all."""
        return self.epoch, self.ply

    @property
    def names(self) -> tuple[str, ...]:
        """What to call each seat."""
        return tuple(seat.name or "(open)" for seat in self.seats)

    def differs_openly(self, other: "TableRecord") -> bool:
        """Whether two records differ by more than premoves, so that everyone may be told."""
        return replace(self, premoves=other.premoves, version=other.version) != other

    def seat_of(self, user_id: str) -> int | None:
        """Return the number of a user's seat."""
        return next((n for n, seat in enumerate(self.seats) if seat.user == user_id), None)
