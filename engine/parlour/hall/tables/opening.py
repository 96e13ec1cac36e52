"""Opening a table: for a new game, a rematch, or a match that was saved."""

import re
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from msgspec.structs import replace

from parlour.core.match import Match
from parlour.core.options import check_rules
from parlour.core.player import Level
from parlour.core.text import clean
from parlour.games.catalog import find_listing, find_preset
from parlour.hall.caller import Caller
from parlour.hall.clock import Moment
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import Limits, throttle, too_many
from parlour.hall.ratings.scoring import outcome
from parlour.hall.tables import invitations, seating
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.request import EngineName, First, Occupant, TableRequest
from parlour.store import members, throttles
from parlour.store.backend import Transaction
from parlour.store.members import TableRole
from parlour.store.records import Aid, Pace, Seat, Status, TableRecord
from parlour.store.results import PlayerOutcome
from parlour.store.users import User, fold

# Without 0, 1, I, L and O, which are easily misread. Eight of these give 39 bits.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 8
CODE_PATTERN = re.compile(rf"\b[{CODE_LETTERS}]{{8,9}}\b")
"""What looks like the code of a table or a tournament, among other words."""

_SERIES_POINTS = {PlayerOutcome.WON: 1.0, PlayerOutcome.DREW: 0.5}

_Invite: TypeAlias = Callable[[Transaction, User, User, str, Limits], None]


def new_code(length: int = CODE_LENGTH) -> str:
    """Draw a code."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def tidy_code(code: str, length: int = CODE_LENGTH) -> str:
    """Return a code as it is stored, however it was typed. What cannot be one becomes ""."""
    code = "".join(code.upper().replace("-", " ").split())
    return code if len(code) == length and set(code) <= set(CODE_LETTERS) else ""


def new_record(
    request: TableRequest,
    seats: Sequence[Seat],
    match: Match[Any],
    host: User | None,
    moment: Moment,
) -> TableRecord:
    """Return the record of a table that has not begun."""
    rules = match.game.rules()
    check_rules(match.game.options, rules)  # A program may build boards too big for a screen.
    return TableRecord(
        code=new_code(),
        match_id=match.id,
        preset=request.preset,
        rules=rules,
        asked=seating.storable(request.rules, rules),
        summary=match.game.summary(),
        seats=tuple(seats),
        partners=tuple(match.teams) if match.teams.has_partners else (),
        host=host.id if host else None,
        opened_at=time.time(),
        date=match.timing.date,
        is_public=request.is_public,
        is_rated=request.is_rated,
        is_challenge=request.is_challenge,
        starts_when_full=request.starts_when_full,
        shuffles_seats=request.first is First.RANDOM,
        pace=request.pace,
        clock=request.clock,
        turn_seconds=request.turn_seconds,
        ply=match.ply,
        turn_began_at=moment.now,
    )


def rematch_request(record: TableRecord, ranks: Sequence[int]) -> TableRequest:
    """Ask for the same game again, with the next seat going first. Partners stay together."""
    earned = (_SERIES_POINTS.get(outcome(ranks, n, record.teams), 0.0) for n in range(len(ranks)))
    return TableRequest(
        preset=record.preset,
        seats=[_occupant(seat) for seat in record.seats],
        rules=record.asked,
        clock=record.clock,
        is_rated=record.is_rated,
        first=First.OTHER,
        is_public=record.is_public,
        is_challenge=len(ranks) == 2,
        pace=record.pace,
        turn_seconds=record.turn_seconds,
        series=[seat.series + points for seat, points in zip(record.seats, earned, strict=True)],
    )


@dataclass(frozen=True)
class Opener:
    """One host's means of opening tables: it makes the first draft of each."""

    caller: Caller
    limits: Limits
    moment: Moment

    def new(self, request: TableRequest, match: Match[Any]) -> Draft:
        """Return the first draft of the table that `request` describes."""
        people = [each for each in request.seats if isinstance(each, User)]
        if self.caller.user not in people and (people or None in request.seats):
            raise Refused("The host takes a seat, unless only bots play.", "players")
        seats: list[Seat] = []
        for number, each in enumerate(request.seats):
            if isinstance(each, Level):
                seat = seating.bot_seat(find_preset(request.preset).nearest_level(each), seats)
            elif isinstance(each, EngineName):
                seat = Seat(name=f"{clean(each.name)[:16]} bot", bot=Level.EXPERT, engine=each.name)
            else:
                seat = self._seat(each)
            seats.append(replace(seat, series=request.series[number]) if request.series else seat)
        if request.first is First.OTHER:
            seats = [seats[number] for number in match.teams.rotated(1)]
        is_rematch = bool(request.series)
        invite = invitations.invite_if_welcome if is_rematch else invitations.invite
        return self._draft(request, seats, match, people, invite)

    def loaded(self, match: Match[Any], known: Sequence[User], pace: Pace) -> Draft:
        """Return the first draft of a table that goes on from `match`.

        The host takes the seat in their name, or else the first person's. The seats of the other
        `known` users are kept for them. A file may hold any text, so no other name comes from it.
        """
        host = self.caller.user
        if match.is_over:
            raise Refused("That game is over, so it can only be replayed.")
        if match.ply > (most := self.limits.loaded_moves):
            raise Refused(f"A game of more than {most:,} moves can be replayed, but not played on.")
        by_name = {fold(user.name): user for user in (*known, host, *self.caller.guests)}
        live = match.game.live_seats(match.state)
        users = {
            number: by_name.pop(fold(player.name), None)
            for number, player in enumerate(match.players)
            if not player.bot
        }
        playing = [number for number in users if number in live]
        if playing and host not in users.values():
            users[min(playing, key=lambda number: users[number] is not None)] = host
        seats: list[Seat] = []
        for number, player in enumerate(match.players):
            user = users.get(number)
            if player.bot:
                seats.append(
                    replace(seating.bot_seat(player.bot, seats), is_out=number not in live)
                )
            elif number in live or user == host:
                seats.append(self._seat(user))
            else:
                seats.append(Seat(name=user.name if user else f"Player {number + 1}", is_out=True))
        fitting = (p.name for p in find_listing(match.game.key).presets if len(seats) in p.seats)
        if (preset := match.preset or next(fitting, None)) is None:
            raise Refused(f"No table of this game has {len(seats)} seats.")
        request = TableRequest(preset=preset, seats=(), rules=match.game.rules(), pace=pace)
        people = [user for number, user in users.items() if user and not seats[number].is_out]
        draft = self._draft(request, seats, match, people, invitations.invite_if_welcome)
        draft.set(aids=frozenset({Aid.LOADED}))
        return draft

    def _seat(self, user: User | None) -> Seat:
        if user is None:
            return Seat()
        if user == self.caller.user:
            return Seat(name=user.name, user=user.id)
        if user in self.caller.guests:
            return Seat(name=user.name, user=user.id, keyboard=self.caller.user.id)
        return Seat(name=user.name, is_kept=True)

    def _draft(
        self,
        request: TableRequest,
        seats: list[Seat],
        match: Match[Any],
        people: Sequence[User],
        invite: _Invite,
    ) -> Draft:
        if any(seat.keyboard for seat in seats):
            if request.is_rated:
                message = "In a rated game, each player has a connection of their own."
                raise Refused(message, "rated", Cause.RATED)
            if match.game.has_secrets:
                raise Refused(seating.NEEDS_OWN_TERMINAL, "players", Cause.SECRET)
        record = new_record(request, seats, match, self.caller.user, self.moment)
        draft = Draft(record, match, self.moment)
        draft.effects.append(lambda tx: self._count(tx, record))
        draft.effects.append(lambda tx: self._enrol(tx, record, people, invite))
        seating.check_own_board(draft, self.caller.user)
        seating.start_if_full(draft)
        return draft

    def require_room(self, tx: Transaction, *, is_offer: bool, is_for_bots: bool) -> None:
        """Refuse a table that would be one too many. It only reads, so it can precede any work."""
        host, limits = self.caller.user, self.limits
        if wait := throttles.wait_for(tx, f"tables {host.id}", limits.new_tables):
            raise too_many("new tables", wait)
        listed = members.of_user(tx, host.id)
        seating.tab_to_close(listed, host, limits)
        records = (each.record for each in listed)
        own = [each for each in records if each and each.host == host.id and not each.is_ended]
        if is_for_bots and sum(map(_is_for_bots, own)) >= limits.bot_tables:
            message = f"You have {limits.bot_tables} tables of bots, the most allowed. Leave one."
            raise Refused(message, code=Cause.LIMIT)
        if is_offer and sum(each.status is Status.WAITING for each in own) >= limits.offers:
            message = f"You have {limits.offers} tables that wait for players. Leave one."
            raise Refused(message, code=Cause.LIMIT)
        if is_offer:
            seating.require_few_aborts(tx, host, limits)

    def _count(self, tx: Transaction, new: TableRecord) -> None:
        is_offer = any(seat.is_open for seat in new.seats)
        self.require_room(tx, is_offer=is_offer, is_for_bots=_is_for_bots(new))
        throttle(tx, f"tables {self.caller.user.id}", self.limits.new_tables, "new tables")

    def _enrol(
        self, tx: Transaction, record: TableRecord, people: Sequence[User], invite: _Invite
    ) -> None:
        host = self.caller.user
        if host not in people:
            seating.enrol(tx, host, record.code, TableRole.WATCHER, self.limits)
        for user in people:
            if record.seat_of(user.id) is None:
                invite(tx, host, user, record.code, self.limits)
            else:
                seating.take_seat(tx, user, record, self.limits)


def _occupant(seat: Seat) -> Occupant:
    if seat.user:
        return User(seat.user, seat.name)
    return EngineName(seat.engine) if seat.engine else seat.bot


def _is_for_bots(record: TableRecord) -> bool:
    return not any(seat.user or seat.is_open for seat in record.seats)
