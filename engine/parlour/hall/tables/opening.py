"""Opening a table: for a new game, a rematch, or a match that was saved."""

import math
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any, TypeAlias

from parlour.core.match import Match
from parlour.core.options import check_rules
from parlour.core.player import Level
from parlour.games.catalog import find_listing, find_preset
from parlour.hall.errors import Refused
from parlour.hall.limits import Limits, throttle
from parlour.hall.tables import seating
from parlour.hall.tables.draft import Draft
from parlour.store import members
from parlour.store.backend import Transaction
from parlour.store.members import TableRole
from parlour.store.records import Pace, Seat, TableRecord
from parlour.store.users import User, fold

# Without 0, 1, I, L and O, which are easily misread. Eight of these give 39 bits.
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 8

Occupant: TypeAlias = User | Level | None
"""A person, a bot, or a seat for whoever comes. A person who is not at this keyboard is invited."""


@dataclass(frozen=True, kw_only=True)
class TableRequest:
    """The table that a host asks for."""

    preset: str
    seats: Sequence[Occupant]
    rules: Mapping[str, object] = field(default_factory=dict)
    is_public: bool = False
    starts_when_full: bool = True
    pace: Pace = Pace.NORMAL
    turn_seconds: float | None = None


@dataclass(frozen=True)
class Party:
    """The host, and the guests who have logged in at the host's keyboard."""

    host: User
    guests: Sequence[User]
    limits: Limits


def tidy_code(code: str) -> str:
    """Return a code as it is stored, however it was typed. What cannot be one becomes ""."""
    code = "".join(code.upper().replace("-", " ").split())
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else ""


def build_match(preset: str, players: int, rules: Mapping[str, object]) -> Match[Any]:
    """Build a fresh match. Drawing a random board can take a moment, so call it in a thread."""
    return Match(find_preset(preset).build(players, rules, SystemRandom()), preset=preset)


def rematch_plan(record: TableRecord) -> TableRequest:
    """Plan the same game again, with the next seat going first."""
    seats = [User(s.user, s.name) if s.user else s.bot for s in record.seats]
    return TableRequest(
        preset=record.preset,
        seats=seats[1:] + seats[:1],
        rules=record.asked,
        is_public=record.is_public,
        pace=record.pace,
        turn_seconds=record.turn_seconds,
    )


def draft_new(party: Party, plan: TableRequest, match: Match[Any]) -> Draft:
    """Return the first draft of the table that `plan` describes."""
    people = [each for each in plan.seats if isinstance(each, User)]
    if len(set(people)) < len(people):
        raise Refused("Nobody can take two seats at one table.", "players")
    if party.host not in people and not all(isinstance(each, Level) for each in plan.seats):
        raise Refused("The host takes a seat, unless only bots play.", "players")
    if plan.turn_seconds is not None and not 0 < plan.turn_seconds < math.inf:
        raise Refused("A turn timer needs some seconds.", "turn_seconds")
    seats: list[Seat] = []
    for each in plan.seats:
        seats.append(
            seating.bot_seat(each, seats) if isinstance(each, Level) else _seat(party, each)
        )
    is_standard = find_preset(plan.preset).is_standard(plan.rules)
    draft = _draft(party, plan, seats, match, people)
    draft.set(unrated=None if is_standard else seating.CUSTOM_RULES)
    draft.set(asked=seating.storable(plan.rules, draft.record.rules))
    seating.start_if_full(draft)
    return draft


def draft_loaded(party: Party, match: Match[Any], known: Sequence[User], pace: Pace) -> Draft:
    """Return the first draft of a table that goes on from `match`.

    The host takes the seat in their name, or else the first person's. The seats of the other
    `known` users are kept for them.
    """
    if match.is_over:
        raise Refused("That game is over, so it can only be replayed.")
    if match.ply > (most := party.limits.loaded_moves):
        raise Refused(f"A game of more than {most:,} moves can be replayed, but not played on.")
    by_name = {fold(user.name): user for user in (*known, party.host, *party.guests)}
    live = match.game.live_seats(match.state)
    users = {
        number: by_name.pop(fold(player.name), None)
        for number, player in enumerate(match.players)
        if number in live and not player.bot
    }
    if users and party.host not in users.values():
        users[min(users, key=lambda number: users[number] is not None)] = party.host
    seats = []
    for number, player in enumerate(match.players):
        if user := users.get(number):
            seats.append(_seat(party, user))
        else:
            seats.append(Seat(name=player.name, bot=player.bot, is_out=number not in live))
    fitting = (p.name for p in find_listing(match.game.key).presets if len(seats) in p.seats)
    preset = match.preset or next(fitting, None)
    if preset is None:
        raise Refused(f"No table of this game has {len(seats)} seats.")
    people = [user for user in users.values() if user]
    draft = _draft(party, TableRequest(preset=preset, seats=(), pace=pace), seats, match, people)
    draft.set(unrated="a loaded game", is_aided=True)
    seating.start_if_full(draft)
    return draft


def _seat(party: Party, user: User | None) -> Seat:
    if user is None:
        return Seat()
    if user == party.host:
        return Seat(name=user.name, user=user.id)
    if user in party.guests:
        return Seat(name=user.name, user=user.id, keyboard=party.host.id)
    return Seat(name=user.name, is_kept=True)


def _draft(
    party: Party,
    plan: TableRequest,
    seats: Sequence[Seat],
    match: Match[Any],
    people: Sequence[User],
) -> Draft:
    host, rules = party.host, match.game.rules()
    check_rules(match.game.options, rules)  # A program may build boards that no screen can hold.
    record = TableRecord(
        code="".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)),
        match_id=match.id,
        preset=plan.preset,
        rules=rules,
        asked=rules,
        summary=match.game.summary(),
        seats=tuple(seats),
        host=host.id,
        opened_at=time.time(),
        is_public=plan.is_public,
        starts_when_full=plan.starts_when_full,
        pace=plan.pace,
        turn_seconds=plan.turn_seconds,
        ply=match.ply,
    )

    def enrol(tx: Transaction) -> None:
        throttle(tx, f"tables {host.id}", party.limits.new_tables, "new tables")
        if thousands := record.ply // 1000:
            throttle(tx, f"loads {host.id}", party.limits.long_loads, "long games", goes=thousands)
        if host not in people:
            seating.enrol(tx, host, record.code, TableRole.WATCHER, party.limits)
        for user in people:
            if record.seat_of(user.id) is None:
                members.invite(tx, user.id, record.code, by=host.id)
            else:
                seating.enrol(tx, user, record.code, TableRole.PLAYER, party.limits)

    draft = Draft(record, match)
    draft.effects.append(enrol)
    return draft
