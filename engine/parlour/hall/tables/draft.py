"""A change to a table, while it is being made and before anyone can see it."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from parlour.core.game import TimedGame
from parlour.core.match import Match
from parlour.core.turn import ChanceTurn, SeatTurn, Tick
from parlour.hall.errors import Refused, Stale
from parlour.hall.ratings import scoring
from parlour.store import members, tables
from parlour.store.backend import Transaction
from parlour.store.records import Revision, Seat, Status, TableRecord
from parlour.store.users import user_topic

BOT_PAUSE_SECONDS = 0.9
"""At normal pace a bot waits this long, so that people can follow the game."""
COUNTDOWN_SECONDS = 3.0


class Draft:
    """Commands edit one of these. It is then stored whole in one transaction, or thrown away."""

    def __init__(self, record: TableRecord, match: Match[Any]) -> None:
        self.record = self.base = record
        self.match = match
        self.now = time.time()
        self.moves: list[str] = []
        self.states: list[Any] = []
        """The state after each new move."""
        self.effects: list[Callable[[Transaction], object]] = []
        """What else to store along with it."""

    def set(self, **fields: object) -> None:
        """Change fields of the record."""
        self.record = replace(self.record, **fields)

    def set_seat(self, number: int, seat: Seat) -> None:
        """Change one seat."""
        seats = self.record.seats
        self.set(seats=(*seats[:number], seat, *seats[number + 1 :]))

    def require(self, status: Status, mark: Revision | None = None) -> None:
        """Refuse unless the table has this status, and is still at `mark` if that is given."""
        if self.record.status is not status:
            raise Refused(_STATUS_WORDS[self.record.status])
        if mark not in (None, self.record.revision):
            raise Stale

    def live_people(self) -> list[int]:
        """Return the seats of the people who are still playing."""
        live = () if self.match.is_over else self.match.game.live_seats(self.match.state)
        return [number for number in live if self.record.seats[number].user]

    def is_left_to_bots(self) -> bool:
        """Whether people played here, and none of them has a move left to make."""
        return any(seat.user for seat in self.record.seats) and not self.live_people()

    def apply(self, move: str) -> None:
        """Add an entry to the log, and let chance answer."""
        self._append(move)
        self.settle()
        self.set(undo=None, news="")

    def settle(self) -> None:
        """Roll whatever dice are due. They are stored with the move that called for them."""
        while isinstance(self.match.turn, ChanceTurn):
            self._append(self.match.pick_outcome())

    def replace_match(self, match: Match[Any]) -> None:
        """Put an earlier point of the match, or a fresh one, in its place."""
        self.match = match
        self.set(epoch=self.record.epoch + 1, undo=None)

    def set_clock(self, *, hurry: bool = False) -> None:
        """Start the wait for the next tick, bot's move or turn timer."""
        game, turn, record = self.match.game, self.match.turn, self.record
        due_at = None
        if isinstance(game, TimedGame):
            # Counting from when the last tick was due stops drift. A tick that is very late
            # puts the clock back instead, since a burst of ticks would kill a player.
            tick = game.tick_seconds()
            due_at = max((record.due_at or 0) + tick, self.now + tick / 2)
        elif isinstance(turn, SeatTurn) and (hurry or record.seats[turn.seat].bot):
            due_at = self.now + BOT_PAUSE_SECONDS * record.pace.factor
        elif record.turn_seconds:
            due_at = self.now + record.turn_seconds
        self.set(due_at=due_at)

    def run(self) -> None:
        """Start play, or start it again. A game on a clock first counts down."""
        self.settle()
        self.set(status=Status.PLAYING, paused_at=None)
        if isinstance(self.match.game, TimedGame):
            start = self.now + COUNTDOWN_SECONDS
            self.set(due_at=start, counts_down_to=start)
        else:
            self.set_clock()

    def seal(self, origin: str) -> None:
        """Bring the record into line with the match. Whoever sets the clock takes the lease."""
        match = self.match
        if match.ranks and not self.record.is_ended:
            result = match.game.result(match.state, match.ranks, self.record.names)
            self.set(status=Status.OVER, result=result, due_at=None)
            self.effects.append(scoring.settle_up(self.record, match))
        playing, to_move = self.record.status is Status.PLAYING, tuple[int, ...]()
        if playing and isinstance(match.turn, SeatTurn | Tick):
            to_move = match.turn.seats if isinstance(match.turn, Tick) else (match.turn.seat,)
        runner = None
        if playing and self.record.due_at is not None:
            # Queued turns and a search under way live with the runner, so it changes seldom.
            runner = (self.record.due_at == self.base.due_at and self.base.runner) or origin
        self.set(version=self.base.version + 1, ply=match.ply, to_move=to_move, runner=runner)

    def store(self, tx: Transaction, *, is_new: bool = False) -> bool:
        """Store a sealed draft, unless another change got there first."""
        old, new = self.base, self.record
        if is_new:
            tables.add(tx, new, self.match.moves)
        elif not tables.update(tx, old, new, self.moves):
            return False
        for effect in self.effects:
            effect(tx)
        if is_new or (old.status, old.seats, old.summary) != (new.status, new.seats, new.summary):
            if new.is_public:
                tx.signal(tables.LOBBY)
            for seat in new.seats:
                if seat.user:
                    tx.signal(user_topic(seat.user))
            if new.is_ended:
                members.withdraw_invitations(tx, new.code)
        return True

    def _append(self, move: str) -> None:
        self.match.apply(move)
        self.moves.append(move)
        self.states.append(self.match.state)


_STATUS_WORDS = {
    Status.WAITING: "The game has not started.",
    Status.PLAYING: "The game is under way.",
    Status.PAUSED: "The game is paused.",
    Status.OVER: "The game is over.",
    Status.CANCELLED: "That table has closed.",
}
