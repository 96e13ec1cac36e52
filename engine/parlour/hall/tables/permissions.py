"""Who may do what at a table, and when. Commands and views both ask here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from parlour.core.game import Game
from parlour.core.options import layouts
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.ratings import levels
from parlour.hall.tables import clocks, seating
from parlour.hall.tables.snapshot import Attendance
from parlour.store.records import OfferKind, Purpose, Status, TableRecord
from parlour.store.users import DELETED


class Action(StrEnum):
    """What can be done at a table, besides looking and talking."""

    SIT = auto()
    SEAT_GUEST = auto()
    ADD_BOT = auto()
    INVITE = auto()
    PARTNER = auto()
    PROPOSE = auto()
    START = auto()
    LEAVE = auto()
    MOVE = auto()
    PREMOVE = auto()
    HINT = auto()
    UNDO = auto()
    DRAW = auto()
    ANSWER = auto()
    PAUSE = auto()
    RESUME = auto()
    AUTOPILOT = auto()
    AUTO_MOVE = auto()
    ABORT = auto()
    RESIGN = auto()
    CLAIM = auto()
    REMATCH = auto()
    NEXT_LEVEL = auto()
    TRY_AGAIN = auto()
    EXPORT = auto()


class Viewer(NamedTuple):
    """What someone is to a table. Those who are the same share one view."""

    seats: tuple[int, ...] = ()
    """The seats that their keyboard plays: their own, and their guests'."""
    absent_guests: tuple[int, ...] = ()
    """Seats at their keyboard, whose people have to log in again."""
    is_host: bool = False
    free_seat: int | None = None
    """The seat that they would get by sitting down."""
    is_invited: bool = False

    @classmethod
    def of(cls, caller: Caller, record: TableRecord) -> "Viewer":
        """Say what a caller is to a table."""
        me, guests = caller.user.id, [guest.id for guest in caller.guests]
        here = [(n, s.user) for n, s in enumerate(record.seats) if me in (s.user, s.keyboard)]
        seats = tuple(number for number, user in here if user == me or user in guests)
        absent = tuple(number for number, _ in here if number not in seats)
        free_seat = None if seats else seating.free_seat(record, caller.user)
        is_kept = free_seat is not None and record.seats[free_seat].is_kept
        is_invited = is_kept or (
            record.code in caller.invitations and not (seats or record.is_ended)
        )
        return cls(seats, absent, record.host == me, free_seat, is_invited)


@dataclass
class Situation:
    """All that decides what a viewer may do."""

    record: TableRecord
    game: Game[Any]
    state: Any
    attendance: Attendance
    viewer: Viewer
    now: float

    @cached_property
    def people(self) -> list[int]:
        """The seats of the people who are still playing."""
        live = () if self.record.is_ended else self.game.live_seats(self.state)
        return [number for number in live if self.record.seats[number].user]

    @cached_property
    def own(self) -> list[int]:
        """Those of them that the viewer plays."""
        return [number for number in self.people if number in self.viewer.seats]

    @cached_property
    def to_play(self) -> list[int]:
        """The seats that the viewer may move now."""
        return [number for number in self.record.to_move if number in self.viewer.seats]

    @property
    def claim_at(self) -> float | None:
        """When the game may be claimed from those who have gone, if any have."""
        return min(self._forfeit_at.values(), default=None)

    @property
    def forfeited(self) -> list[int]:
        """The seats for which that time has come."""
        return [number for number, moment in self._forfeit_at.items() if self.now >= moment]

    @cached_property
    def _forfeit_at(self) -> dict[int, float]:
        clock, away = self.record.clock, self.attendance.away
        if not (clock and clock.is_live and self.record.status is Status.PLAYING):
            return {}
        gone = (number for number in self.people if number in away and number not in self.own)
        return {
            number: away[number] + clocks.claim_seconds(clock)
            for number in gone
            if self.record.seats[number].stranded_at is None
        }

    def is_asked(self, kind: OfferKind | None = None) -> bool:
        """Whether an offer, of this kind or of any, waits for the viewer's answer."""
        offer = self.record.offer
        return bool(offer and kind in (None, offer.kind) and set(offer.pending) & set(self.own))

    def allows(self, action: Action) -> bool:
        """Whether the viewer may do this now."""
        return self._unmet(action) is None

    def require(self, action: Action) -> None:
        """Raise `Refused` with the first cause, unless the viewer may do this now."""
        if need := self._unmet(action):
            raise Refused(need.message or _STATUS_WORDS[self.record.status], code=need.cause)

    def _unmet(self, action: Action) -> "_Need | None":
        for need in _NEEDS[action]:
            if not need.holds(self):
                return need
        policy = self.record.policy
        return _BARRED[policy.purpose].get(action) if policy else None


class _Need(NamedTuple):
    holds: Callable[[Situation], object]
    message: str
    cause: Cause = Cause.NOT_NOW


def _status(*statuses: Status) -> _Need:
    return _Need(lambda s: s.record.status in statuses, "")


def _who(holds: Callable[[Situation], object], message: str) -> _Need:
    return _Need(holds, message, Cause.NOT_ALLOWED)


def _is_alone(s: Situation) -> bool:
    """Whether every person at the table is at the viewer's keyboard."""
    return all(n in s.viewer.seats for n, seat in enumerate(s.record.seats) if seat.user)


def _is_turn_elsewhere(s: Situation) -> bool:
    return {*s.viewer.seats, *s.viewer.absent_guests}.isdisjoint(s.record.to_move)


def _has_choice(s: Situation) -> bool:
    return len(s.game.moves(s.state, s.to_play[0])) > 1


def _may_abort(s: Situation) -> bool:
    record = s.record
    if record.status is Status.WAITING or record.unmoved or not any(x.user for x in record.seats):
        return True
    is_stalled = s.now >= record.turn_began_at + clocks.STALLED_SECONDS
    is_kept_waiting = bool(clocks.due(record) and s.own and not s.to_play)
    return record.clock is None and not record.is_rated and is_stalled and is_kept_waiting


def _may_draw(s: Situation) -> bool:
    if s.game.players != 2 or len(s.people) != 2:
        return False
    return bool(s.forfeited) or s.game.can_agree_draw()


def _may_offer_draw(s: Situation) -> bool:
    is_due = s.record.ply >= s.record.seats[s.own[0]].draw_again_ply
    return bool(s.forfeited) or s.is_asked(OfferKind.DRAW) or is_due


def _no_offer_but(kind: OfferKind) -> _Need:
    # Were it replaced, an answer already on its way would agree to something else.
    def holds(s: Situation) -> bool:
        is_called = kind is OfferKind.DRAW and bool(s.forfeited)
        return s.record.offer is None or s.is_asked(kind) or is_called

    return _Need(holds, "An offer is already waiting for its answer.")


_STATUS_WORDS = {
    Status.WAITING: "The game has not started.",
    Status.PLAYING: "The game is under way.",
    Status.PAUSED: "The game is paused.",
    Status.OVER: "The game is over.",
    Status.CANCELLED: "That table has closed.",
}

_WAITING, _PLAYING, _OVER = map(_status, (Status.WAITING, Status.PLAYING, Status.OVER))
_BEGUN = _status(Status.PLAYING, Status.PAUSED)
_HAS_PART = _who(lambda s: s.viewer.seats or s.viewer.is_host, "You are only watching this game.")
_SEATED = _who(lambda s: s.viewer.seats, "You are only watching this game.")
_STILL_IN = _who(lambda s: s.own, "Only those who are still playing can do that.")
_IN_CHARGE = _who(lambda s: s.own or not s.people, _STILL_IN.message)
_HOSTING = _who(
    lambda s: s.viewer.is_host or (s.attendance.is_host_away and s.viewer.seats),
    "Only the host can do that.",
)
_CASUAL = _Need(lambda s: not s.record.is_rated, "A rated game does not allow that.", Cause.RATED)
_OWN_TURN = _Need(lambda s: s.to_play, "It is not your turn.", Cause.NOT_YOUR_TURN)
_OPEN_SEAT = _Need(lambda s: any(seat.is_open for seat in s.record.seats), "Every seat is taken.")
_DECISIONS = _Need(
    lambda s: not (s.game.timed or s.game.is_pure_luck()), "This game has no hints and no undo."
)

_NEEDS: dict[Action, Iterable[_Need]] = {
    Action.SIT: (_Need(lambda s: s.viewer.free_seat is not None, "There is no free seat."),),
    Action.SEAT_GUEST: (
        _HAS_PART,
        _status(Status.WAITING, Status.PLAYING, Status.PAUSED),
        _CASUAL,
        _Need(lambda s: not s.game.has_secrets, seating.NEEDS_OWN_TERMINAL, Cause.SECRET),
    ),
    Action.ADD_BOT: (_HOSTING, _WAITING, _CASUAL, _OPEN_SEAT),
    Action.INVITE: (_HAS_PART, _status(Status.WAITING, Status.PLAYING, Status.PAUSED)),
    Action.PARTNER: (
        *(_SEATED, _WAITING),
        _Need(lambda s: s.record.partners, "This game has no partners."),
        _Need(lambda s: not s.record.ply, "This game is part played, so its seats have to stay."),
    ),
    Action.PROPOSE: (
        _HAS_PART,
        _WAITING,
        _Need(
            lambda s: layouts(s.game.options),
            "This game has no boards to choose from.",
        ),
        _Need(lambda s: not s.record.ply, "This game is part played, so its board has to stay."),
    ),
    Action.START: (
        _HOSTING,
        _WAITING,
        _Need(
            lambda s: not _OPEN_SEAT.holds(s),
            "A seat is still open. Wait for someone, or give it to a bot.",
        ),
    ),
    Action.LEAVE: (_HAS_PART, _WAITING),
    Action.MOVE: (_SEATED, _PLAYING, _OWN_TURN),
    Action.PREMOVE: (
        *(_SEATED, _PLAYING, _STILL_IN),
        _Need(lambda s: not s.game.timed, "This game has no turns to wait for."),
        _Need(_is_turn_elsewhere, "The move is at this keyboard."),
    ),
    Action.HINT: (
        *(_SEATED, _PLAYING, _CASUAL, _DECISIONS, _OWN_TURN),
        _Need(_has_choice, "There is nothing to decide just now."),
    ),
    Action.UNDO: (_SEATED, _PLAYING, _STILL_IN, _CASUAL, _DECISIONS, _no_offer_but(OfferKind.UNDO)),
    Action.DRAW: (
        *(_SEATED, _PLAYING),
        _Need(_may_draw, "A draw cannot be agreed in this game."),
        _Need(lambda s: not (s.record.tournament and s.record.unmoved), "Both sides move first."),
        _no_offer_but(OfferKind.DRAW),
        _Need(_may_offer_draw, "You have offered a draw lately. Play on a little first."),
    ),
    Action.ANSWER: (_Need(Situation.is_asked, "Nobody is asking you anything."),),
    Action.PAUSE: (
        *(_HAS_PART, _PLAYING, _IN_CHARGE, _CASUAL),
        _Need(lambda s: s.record.is_live or not s.record.clock, "A game by the day has no pause."),
    ),
    Action.RESUME: (_HAS_PART, _status(Status.PAUSED), _IN_CHARGE),
    Action.AUTOPILOT: (
        *(_SEATED, _status(Status.WAITING, Status.PLAYING, Status.PAUSED), _CASUAL),
        _Need(lambda s: s.game.has_autopilot, "This game has no autopilot."),
    ),
    Action.AUTO_MOVE: (
        *(_SEATED, _PLAYING, _STILL_IN),
        _Need(lambda s: s.record.clock and not s.record.is_live, "That is for games by the day."),
    ),
    Action.ABORT: (
        *(_HAS_PART, _status(Status.WAITING, Status.PLAYING, Status.PAUSED)),
        _Need(_may_abort, "It is too late to abort. You can resign."),
    ),
    Action.RESIGN: (_SEATED, _BEGUN, _STILL_IN),
    Action.CLAIM: (
        *(_SEATED, _PLAYING, _STILL_IN),
        _Need(lambda s: s.forfeited, "Nobody has been gone for long enough."),
    ),
    Action.REMATCH: (
        *(_HAS_PART, _OVER._replace(message="Finish this game first.")),
        _Need(lambda s: DELETED not in s.record.names, "A player's account has been deleted."),
    ),
    Action.NEXT_LEVEL: (
        *(_SEATED, _OVER),
        _Need(lambda s: levels.next_level(s.record), "There is no harder bot to play here."),
    ),
    Action.TRY_AGAIN: (
        *(_SEATED, _OVER, _DECISIONS),
        _Need(lambda s: s.record.ending is None, "That game did not end with a move."),
        _Need(_is_alone, "The result stands. Replay the game to go on from an earlier move."),
    ),
    Action.EXPORT: (
        _Need(
            lambda s: (
                not s.game.has_secrets
                or s.game.hides_by_the_deal
                or s.record.status is Status.OVER
                or (
                    s.viewer.seats and _is_alone(s) and not (_OPEN_SEAT.holds(s) or s.record.policy)
                )
            ),
            "That game holds other people's secrets until it is over.",
            Cause.SECRET,
        ),
    ),
}


def _barring(what: str, *actions: Action) -> dict[Action, _Need]:
    need = _Need(lambda _: False, f"{what} does not allow that.", Cause.NOT_ALLOWED)
    return dict.fromkeys(actions, need)


_HELP = Action.HINT, Action.UNDO, Action.AUTOPILOT, Action.SEAT_GUEST
_MORE = Action.REMATCH, Action.NEXT_LEVEL, Action.TRY_AGAIN
_QUITTING = Action.LEAVE, Action.ABORT
_BARRED = {
    Purpose.TOURNAMENT: _barring("A tournament's game", *_HELP, *_MORE, *_QUITTING, Action.PAUSE),
    Purpose.CLUB: {},
    Purpose.HOMEWORK: _barring("Homework", *_HELP, *_MORE),
    Purpose.CONTEST: _barring("The day's contest", *_HELP, *_QUITTING),
}
"""What a table's policy takes away from all that `_NEEDS` would allow."""
