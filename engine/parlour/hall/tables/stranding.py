"""Holding the live clocks of players who are stranded: their server has stopped answering."""

from collections.abc import Collection

from parlour.hall.tables import clocks
from parlour.hall.tables.draft import Draft
from parlour.store.records import Event, Status

LONGEST_SECONDS = 60.0
"""Time for a stuck worker to be replaced, and for its players to connect again."""


def strand(draft: Draft, user_id: str, since: float) -> None:
    """Stop the clocks at a user's keyboard, as of the last moment when their server answered."""
    if not (draft.record.is_live and draft.record.status is Status.PLAYING):
        return
    for number in draft.live_people():
        record, seat = draft.record, draft.record.seats[number]
        if user_id in (seat.user, seat.keyboard) and seat.stranded_at is None:
            if number in clocks.running(record):
                draft.record = clocks.charge_until(record, max(since, record.turn_began_at))
            draft.set_seat(number, stranded_at=since)
            draft.announce(Event.STRANDED, seat.name)


def release(draft: Draft, reachable: Collection[str]) -> None:
    """Start again the clocks of those who are `reachable`, or who have had their time to return."""
    now = draft.moment.now
    for number, seat in enumerate(draft.record.seats):
        is_back = seat.user in reachable or seat.keyboard in reachable
        if seat.stranded_at is not None and (is_back or now > seat.stranded_at + LONGEST_SECONDS):
            if number in draft.record.to_move:
                draft.record = clocks.charge_until(draft.record, now)
            draft.set_seat(number, stranded_at=None)
            draft.set(news=None)
