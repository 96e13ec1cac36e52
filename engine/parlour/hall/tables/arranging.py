"""Opening a table that the hall arranges, at which nobody is waited for or invited."""

from typing import Any

from parlour.core.match import Match
from parlour.core.player import Level
from parlour.hall.clock import Moment
from parlour.hall.limits import Limits
from parlour.hall.tables import seating
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.opening import new_record
from parlour.hall.tables.request import TableRequest
from parlour.store.backend import Transaction
from parlour.store.records import Policy, Seat, TableRecord
from parlour.store.users import User

CALL_SECONDS = 15.0
"""The countdown in a game of ticks, for players who have not asked for it just now."""


def arrange(
    request: TableRequest,
    match: Match[Any],
    policy: Policy,
    moment: Moment,
    host: User | None = None,
) -> Draft:
    """Return the first draft of a game that has begun, with its people and bots in their seats.

    The caller adds the effect that puts it on their lists, such as `seat_people`.
    """
    seats: list[Seat] = []
    for each in request.seats:
        if isinstance(each, User):
            seats.append(Seat(name=each.name, user=each.id))
        elif isinstance(each, Level):
            seats.append(seating.bot_seat(each, seats))
    draft = Draft(new_record(request, seats, match, host, moment), match, moment)
    draft.set(policy=policy)
    seating.start(draft)
    if match.game.timed and policy.calls_players:
        draft.run(CALL_SECONDS)
    return draft


def seat_people(tx: Transaction, record: TableRecord, limits: Limits) -> None:
    """Store that each person has their seat, or refuse."""
    for seat in record.seats:
        if seat.user:
            seating.take_seat(tx, User(seat.user, seat.name), record, limits)
