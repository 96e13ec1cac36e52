"""A table as one viewer may know it, with what they may do next."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from parlour.core.game import Game
from parlour.core.player import Level
from parlour.core.story import Step
from parlour.core.teams import Teams
from parlour.core.time_control import TimeControl
from parlour.games.catalog import presets
from parlour.hall.clock import Moment
from parlour.hall.tables import clocks, wording
from parlour.hall.tables.permissions import Action, Situation, Viewer
from parlour.hall.tables.snapshot import Snapshot
from parlour.store.chat import ChatLine
from parlour.store.records import Aid, Ending, Offer, Revision, Status, TableRecord
from parlour.store.users import User


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView:
    """Who has a seat."""

    name: str
    """Empty while it is open to anyone."""
    bot: Level | None
    """Who plays it. In a person's seat, this is their autopilot."""
    is_person: bool
    is_program: bool
    """Whether the account that has it is a bot's."""
    is_open: bool
    is_kept: bool
    rating: int | None
    is_provisional: bool
    rating_change: int | None
    series: float
    moves_itself: bool
    seconds: float | None
    """What its clock showed when the turn began."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TableSummary:
    """A table as a list shows it. Its times are hall time, which `Session.now` gives."""

    code: str
    status: Status
    preset: str = ""
    summary: str = ""
    seats: tuple[SeatView, ...] = ()
    own_seats: tuple[int, ...] = ()
    """The seats that this viewer's keyboard plays."""
    teams: Teams = field(default_factory=Teams)
    is_public: bool = False
    is_rated: bool = False
    clock: TimeControl | None = None
    ply: int = 0
    to_move: tuple[int, ...] = ()
    running: tuple[int, ...] = ()
    """The seats whose clocks run."""
    turn_began_at: float = 0.0
    due: Mapping[int, float] = field(default_factory=dict)
    """When time is up for each seat to move, if it ever is."""
    offer: Offer | None = None
    result: str | None = None
    ending: Ending | None = None
    aids: frozenset[Aid] = frozenset()
    is_invited: bool = False
    tournament: str | None = None
    """The code of the tournament that it is a game of."""
    is_summoned: bool = False
    """Whether the hall has seated this viewer for a live game, and they have yet to move."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What to call each seat."""
        return tuple(seat.name or "(open)" for seat in self.seats)

    @cached_property
    def is_ended(self) -> bool:
        """Whether nothing more can be played here."""
        return self.status in (Status.OVER, Status.CANCELLED, Status.UNREADABLE)

    @property
    def is_live(self) -> bool:
        """Whether it has a clock for one sitting."""
        return bool(self.clock and self.clock.is_live)

    @cached_property
    def to_play(self) -> tuple[int, ...]:
        """The seats that this viewer may move now."""
        return tuple(seat for seat in self.to_move if seat in self.own_seats)

    @property
    def is_asked(self) -> bool:
        """Whether an offer waits for this viewer's answer."""
        return bool(self.offer and set(self.offer.pending) & set(self.own_seats))

    @property
    def is_calling(self) -> bool:
        """Whether the table waits for this viewer."""
        return bool(self.to_play) or self.is_asked or self.is_invited or self.is_summoned

    @property
    def verdict(self) -> str:
        """How it ended and why, in words, or nothing before then."""
        return wording.verdict(self.result, self.ending) if self.is_ended else ""

    def seconds_left(self, seat: int, now: float) -> float | None:
        """Return what a seat's clock shows, if it has one."""
        seconds = self.seats[seat].seconds
        if seconds is None or seat not in self.running:
            return seconds
        return max(seconds - max(now - self.turn_began_at, 0.0), 0.0)


@dataclass(frozen=True, kw_only=True, eq=False)
class TableView(TableSummary):
    """A table as one viewer may know it. It never changes, so those who know the same share one."""

    game: Game[Any]
    asked: Mapping[str, Any]
    """The rules as they were asked for, before luck had drawn any board."""
    state: Any
    steps: tuple[Any, ...]
    """The state after each move since the view before, for animation."""
    story: tuple[Step | ChatLine, ...]
    ranks: tuple[int, ...] | None
    epoch: int
    actions: frozenset[Action]
    """What this viewer may do now."""
    is_host: bool
    absent_guests: tuple[int, ...]
    """Seats at this viewer's keyboard, whose people have to log in again to move."""
    sealed: str | None
    """The move that this viewer has made, while others still choose theirs."""
    premove: str | None
    """What this viewer has typed for their next turn."""
    watchers: tuple[str, ...]
    away: tuple[int, ...]
    """The seats of those who are still playing, but at no terminal."""
    claim_at: float | None
    news: str
    rematch: str | None
    """The code of the next game, once somebody has asked for one."""
    timer_ends_at: float | None
    """By the wall clock, when a bot moves for whoever is to move."""
    counts_down_to: float
    """By the wall clock, when a game of ticks begins."""

    @property
    def revision(self) -> Revision:
        """Where the match stands. A move is made at a revision, or not at all."""
        return self.epoch, self.ply

    @cached_property
    def is_calling(self) -> bool:
        is_guests_turn = not set(self.absent_guests).isdisjoint(self.to_move)
        return super().is_calling or is_guests_turn or Action.START in self.actions


def is_known(record: TableRecord) -> bool:
    """Whether a table's game is installed."""
    return any(preset.name == record.preset and not preset.obstacle for preset in presets())


def unreadable(code: str) -> TableSummary:
    """Return what is known of a table that cannot be read."""
    return TableSummary(code=code, status=Status.UNREADABLE, result="This table cannot be read")


def summarise(record: TableRecord, viewer: Viewer, moment: Moment) -> TableSummary:
    """Return what a viewer may know of a table from its record alone."""
    return TableSummary(**_summary(clocks.credit(record, moment), viewer))


def view_of(now: Snapshot, viewer: Viewer, muted: Collection[User], moment: Moment) -> TableView:
    """Return what a viewer may know of a table."""
    record, own = clocks.credit(now.record, moment), viewer.seats
    known = now.knowledge.get(own[0] if own else None) or now.knowledge[None]
    situation = Situation(record, now.game, now.state, now.attendance, viewer, moment.now)
    chat = [line for line in now.chat if line.user not in muted]
    if own and record.bars_help:
        chat = [line for line in chat if record.seat_of(line.user.id) is not None]
    story: tuple[Step | ChatLine, ...] = known.story
    is_on_timer = record.turn_seconds and not any(record.seats[n].bot for n in record.to_move)
    return TableView(
        **_summary(record, viewer),
        game=now.game,
        asked=record.asked,
        state=known.state,
        steps=known.steps,
        story=tuple(sorted((*story, *chat), key=lambda line: line.ply)) if chat else story,
        ranks=now.ranks,
        epoch=record.epoch,
        actions=frozenset(filter(situation.allows, _ACTIONS)),
        is_host=viewer.is_host,
        absent_guests=viewer.absent_guests,
        sealed=record.seats[own[0]].sealed if own else None,
        premove=next((record.premoves[seat] for seat in own if seat in record.premoves), None),
        watchers=tuple(user.name for user in now.attendance.watchers),
        away=tuple(n for n in situation.people if n in now.attendance.away and n not in own),
        claim_at=situation.claim_at if situation.own else None,
        news=wording.news(record),
        rematch=record.rematch,
        timer_ends_at=record.due_at if is_on_timer and record.to_move else None,
        counts_down_to=record.counts_down_to,
    )


_ACTIONS = tuple(Action)


def _is_summoned(record: TableRecord, viewer: Viewer) -> bool:
    if not (record.policy and record.policy.calls_players and record.status is Status.PLAYING):
        return False
    is_by_the_day = record.clock and not record.is_live
    return not is_by_the_day and any(seat in record.unmoved for seat in viewer.seats)


def _summary(record: TableRecord, viewer: Viewer) -> dict[str, Any]:
    seats = tuple(
        SeatView(
            name=seat.name,
            bot=seat.bot,
            is_person=bool(seat.user),
            is_program=seat.is_program,
            is_open=seat.is_open,
            is_kept=seat.is_kept,
            rating=seat.rating,
            is_provisional=seat.is_provisional,
            rating_change=seat.rating_change,
            series=seat.series,
            moves_itself=seat.moves_itself,
            seconds=clocks.allowance(record, number),
        )
        for number, seat in enumerate(record.seats)
    )
    return {
        "code": record.code,
        "status": record.status,
        "preset": record.preset,
        "summary": record.summary,
        "seats": seats,
        "own_seats": viewer.seats,
        "teams": record.teams,
        "is_public": record.is_public,
        "is_rated": record.is_rated,
        "clock": record.clock,
        "ply": record.ply,
        "to_move": record.to_move,
        "running": clocks.running(record),
        "turn_began_at": record.turn_began_at,
        "due": clocks.due(record),
        "offer": record.offer,
        "result": wording.result(record),
        "ending": record.ending,
        "aids": record.aids,
        "is_invited": viewer.is_invited,
        "tournament": record.tournament,
        "is_summoned": _is_summoned(record, viewer),
    }
