"""A change to a table, while it is being made and before anyone can see it."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from parlour.core.match import Match
from parlour.core.timing import MoveTime
from parlour.core.turn import ChanceTurn, SealedTurn, SeatTurn, movers
from parlour.games.catalog import find_preset
from parlour.hall.clock import Moment
from parlour.hall.ratings import scoring
from parlour.hall.tables import clocks, policies
from parlour.store import members, tables
from parlour.store.backend import Transaction
from parlour.store.records import Aid, Event, News, Seat, Status, TableRecord
from parlour.store.users import user_topic

BOT_PAUSE_SECONDS = 0.9
"""At normal pace a bot waits this long, so that people can follow the game."""
COUNTDOWN_SECONDS = 3.0


class Draft:
    """A change to a table, which commands edit. It is then stored whole, or thrown away."""

    def __init__(self, record: TableRecord, match: Match[Any], moment: Moment) -> None:
        self.base = record
        self.record = self._credited = clocks.credit(record, moment)
        self.match = match
        self.moment = moment
        self.wall_time = time.time()
        self.moved: list[tuple[str, Any]] = []
        """Each new move, with the state that it led to."""
        self.movers: list[int] = []
        """The seats that have moved, and whose clocks have been charged for it."""
        self.stored_ply = 0
        """How much of a new table's log has been stored ahead of it."""
        self.effects: list[Callable[[Transaction], object]] = []
        """What else to store along with it."""

    @property
    def is_changed(self) -> bool:
        """Whether there is anything to store."""
        return bool(self.record != self.base or self.moved or self.effects)

    def set(self, **fields: object) -> None:
        """Change fields of the record."""
        self.record = replace(self.record, **fields)

    def set_seat(self, number: int, **fields: object) -> None:
        """Change fields of one seat."""
        self.put_seat(number, replace(self.record.seats[number], **fields))

    def put_seat(self, number: int, seat: Seat) -> None:
        """Replace one seat."""
        seats = self.record.seats
        self.set(seats=(*seats[:number], seat, *seats[number + 1 :]))

    def announce(self, event: Event, name: str = "", aid: Aid | None = None) -> None:
        """Tell the table what has happened, and note any help that it amounts to."""
        self.set(news=News(event, name), aids=self.record.aids | ({aid} if aid else set()))

    def live_people(self) -> list[int]:
        """Return the seats of the people who are still playing."""
        live = () if self.match.is_over else self.match.game.live_seats(self.match.state)
        return [number for number in live if self.record.seats[number].user]

    def to_move(self) -> tuple[int, ...]:
        """Return the seats that the match waits for."""
        return tuple(n for n in movers(self.match.turn) if self.record.seats[n].sealed is None)

    def apply(self, move: str, time: MoveTime | None = None) -> None:
        """Add an entry to the log, and all that follows from it by itself."""
        self._append(move, time)
        self.settle()
        self.set(offer=None, news=None)

    def settle(self) -> None:
        """Make the moves that wait for nobody. They are stored with what called for them."""
        match = self.match
        while not match.is_over:
            if isinstance(match.turn, ChanceTurn):
                self._append(policies.pick_outcome(match, self.record.policy))
            elif isinstance(match.turn, SealedTurn) and not self.to_move():
                for number in match.turn.seats:
                    seat = self.record.seats[number]
                    self._append(seat.sealed or "", seat.sealed_time)
                    self.set_seat(number, sealed=None, sealed_time=None)
            elif (forced := match.game.forced_move(match.state)) is not None:
                self._append(forced)
            else:
                return

    def replace_match(self, match: Match[Any]) -> None:
        """Put an earlier point of the match, or a fresh one, in its place."""
        self.match = match
        seats = tuple(
            replace(seat, sealed=None, sealed_time=None, thought=0.0) for seat in self.record.seats
        )
        self.set(epoch=self.record.epoch + 1, offer=None, premoves={}, seats=seats)

    def schedule(self, *, hurry: bool = False) -> None:
        """Start the wait for the next tick, bot's move or turn timer."""
        record, now, due_at = self.record, self.wall_time, None
        if timed := self.match.game.timed:
            # Counting from when the last tick was due stops drift. A tick that is very late
            # puts the clock back instead, since a burst of ticks would kill a player.
            tick = timed.tick_seconds()
            due_at = min(max((record.due_at or 0) + tick, now + tick / 2), now + 2 * tick)
        elif hurry or any(map(self._needs_nobody, self.to_move())):
            due_at = now + BOT_PAUSE_SECONDS * record.pace.factor
        elif record.turn_seconds:
            due_at = now + record.turn_seconds
        self.set(due_at=due_at)

    def run(self, countdown: float | None = None) -> None:
        """Start play, or start it again. A game of ticks first counts down."""
        self.settle()
        self.set(status=Status.PLAYING, paused_at=None)
        if self.match.game.timed:
            start = self.wall_time + (countdown or COUNTDOWN_SECONDS)
            self.set(due_at=start, counts_down_to=start)
        else:
            self.schedule()

    def finish(self, origin: str) -> None:
        """Bring the record into line with the match. Whoever schedules takes the lease."""
        match, base, premoves = self.match, self.base, self.record.premoves
        if premoves != base.premoves and not (
            self.moved or self.record.differs_openly(self._credited)
        ):
            self.record = replace(base, premoves=premoves, version=base.version + 1)
            return
        if match.is_over and not self.record.is_ended:
            self.set(status=Status.OVER, result=match.result_for(self.record.names))
        if self.record.is_ended:
            self.set(due_at=None, offer=None)
        is_playing, runner = self.record.status is Status.PLAYING, None
        if is_playing and self.record.due_at is not None:
            # Queued turns and a search under way live with the runner, so it changes seldom.
            runner = (self.record.due_at == base.due_at and base.runner) or origin
        self.set(
            version=base.version + 1,
            ply=match.ply,
            to_move=self.to_move() if is_playing else (),
            runner=runner,
            fits_seek=_fits_seek(self.record),
        )
        self.record = clocks.follow_change(self._credited, self.record, self.moment, self.movers)

    def store(self, tx: Transaction, *, is_new: bool = False) -> TableRecord | None:
        """Store a finished draft and return its record, unless another change got there first."""
        old, new = self.base, self.record
        has_result = new.status is Status.OVER and old.status is not Status.OVER
        is_reseated = is_new or old.names != new.names or _people(old) != _people(new)
        if has_result and not tables.is_latest(tx, old):
            return None
        if is_reseated:
            new = scoring.with_ratings(tx, new)
        if has_result:
            new = scoring.settle_up(tx, new, self.match)
        if is_new:
            tables.add(tx, new, self.match.moves[self.stored_ply :], self.match.timing)
        elif not tables.update(tx, old, new, [move for move, _ in self.moved], self.match.timing):
            return None
        # A tick is gone from the screen before a slow disk would answer. A game's last one waits.
        if self.match.game.timed and self.moved and not (is_new or new.is_ended or self.effects):
            tx.must_sync = False
        for effect in self.effects:
            effect(tx)
        if new.policy and new.is_ended and not old.is_ended:
            policies.report(tx, new, self.match, self.moment.now)
        if is_reseated or (old.status, old.summary) != (new.status, new.summary):
            if new.is_public and not (is_new and new.tournament):  # A round is announced whole.
                tx.signal(tables.LOBBY)
            for user in filter(None, _people(new)):
                tx.signal(user_topic(user))
            if new.is_ended:
                members.withdraw_invitations(tx, new.code)
        return new

    def _needs_nobody(self, number: int) -> bool:
        seat, match = self.record.seats[number], self.match
        is_left = seat.moves_itself and isinstance(match.turn, SeatTurn)
        return bool(seat.bot) or (is_left and len(match.legal_moves()) == 1)

    def _append(self, move: str, time: MoveTime | None = None) -> None:
        if time:
            self.match.timing = self.match.timing.with_move(self.match.ply, time)
        self.match.apply(move)
        self.moved.append((move, self.match.state))


def seek_key(preset: str, clock: object, is_rated: bool) -> str:
    """Return what an offer and a seek must have in common."""
    return f"{preset} {clock} {is_rated}"


def _fits_seek(record: TableRecord) -> str | None:
    if record.status is not Status.WAITING:
        return None
    seats = record.seats
    is_for_anyone = {s.is_open and not s.is_kept for s in seats if not s.user} == {True}
    is_plain = (
        record.is_public and record.starts_when_full and not (record.ply or record.turn_seconds)
    )
    if not (is_for_anyone and is_plain):
        return None
    preset = find_preset(record.preset)
    is_usual = len(seats) == preset.seats_sought and preset.is_standard(record.asked)
    return seek_key(record.preset, record.clock, record.is_rated) if is_usual else None


def _people(record: TableRecord) -> list[str | None]:
    return [seat.user for seat in record.seats]
