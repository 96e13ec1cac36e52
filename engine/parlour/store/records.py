"""A table as it is stored: everything about it but its moves.

Records are kept as JSON, so a new field needs a default and no migration.
"""

from enum import StrEnum
from typing import Any, TypeAlias

from msgspec import Struct

from parlour.core.player import Level

Revision: TypeAlias = tuple[int, int]
"""An epoch and a ply, which together name one point of a match."""


class Status(StrEnum):
    """Where a table is in its life."""

    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"
    CANCELLED = "cancelled"
    """Everyone left before it began."""


class Pace(StrEnum):
    """How long moves take to show, and how long bots wait before theirs."""

    INSTANT = "instant"
    FAST = "fast"
    NORMAL = "normal"

    @property
    def factor(self) -> float:
        """The share of normal pace's time that this one takes."""
        return {Pace.INSTANT: 0.0, Pace.FAST: 0.4, Pace.NORMAL: 1.0}[self]


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True):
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

    @property
    def is_open(self) -> bool:
        """Whether it still needs somebody."""
        return not (self.user or self.bot or self.is_out)


class UndoRequest(Struct, frozen=True, kw_only=True):
    """A seat asks to go back to `ply`, and the seats in `pending` have yet to agree."""

    seat: int
    ply: int
    pending: tuple[int, ...]


class TableRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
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
    host: str
    opened_at: float
    is_public: bool = False
    starts_when_full: bool = True
    pace: Pace = Pace.NORMAL
    turn_seconds: float | None = None
    unrated: str | None = None
    """Why the result will move no rating."""
    is_aided: bool = False
    """Whether it was loaded or had an autopilot, and so sets no high score."""

    status: Status = Status.WAITING
    version: int = 0
    """Counts changes, so that of two made at once, only one is stored."""
    epoch: int = 0
    """Counts the changes that made earlier states wrong: undos and new boards."""
    ply: int = 0
    to_move: tuple[int, ...] = ()
    result: str | None = None
    news: str = ""
    """The latest event that is not a move, such as "bob paused the game"."""
    undo: UndoRequest | None = None
    rematch: str | None = None

    runner: str | None = None
    """The process that holds the lease, while a bot, a tick or a timer is due."""
    due_at: float | None = None
    """When it is due."""
    paused_at: float | None = None
    counts_down_to: float = 0.0

    @property
    def is_ended(self) -> bool:
        """Whether nothing more can be played here."""
        return self.status in (Status.OVER, Status.CANCELLED)

    @property
    def revision(self) -> Revision:
        """Where the match stands. A move is made at a mark, or not at all."""
        return self.epoch, self.ply

    @property
    def names(self) -> tuple[str, ...]:
        """What to call each seat."""
        return tuple(seat.name or "(open)" for seat in self.seats)

    def seat_of(self, user_id: str) -> int | None:
        """Return the number of a user's seat."""
        return next((n for n, seat in enumerate(self.seats) if seat.user == user_id), None)
