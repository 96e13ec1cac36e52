"""Moves, and stopping and starting play. Who may ask for them is settled in `permissions`."""

import math
from collections.abc import Collection
from functools import partial

from parlour.core.player import Level
from parlour.core.timing import MoveTime
from parlour.core.turn import SealedTurn
from parlour.games.catalog import find_preset
from parlour.hall.tables import clocks, endings, offers, seating
from parlour.hall.tables.draft import Draft
from parlour.store.records import Aid, Event, Status
from parlour.store.users import User


def move(
    draft: Draft,
    seat: int,
    text: str,
    *,
    lag: float = 0.0,
    stalled: float = 0.0,
    stands_in: bool = False,
) -> bool:
    """Make the move of a seat whose turn it is. Return False if its time had run out first.

    Its player's line is `lag` seconds slow, and their server was `stalled` for so long this turn.
    """
    record, match = draft.record, draft.match
    # The log takes leavings too, and one seat must not be able to write another's.
    move = match.read_move(text, seat)
    sent_at = draft.moment.now - min(lag, clocks.MOST_LAG_SECONDS) - stalled
    if record.clock and sent_at > clocks.due(record).get(seat, math.inf):
        endings.run_out_of_time(draft, seat)
        return False
    is_held = record.seats[seat].stranded_at is not None
    enter_move(draft, seat, move, 0.0 if is_held else max(sent_at - record.turn_began_at, 0.0))
    # Once time has run out, the rest of that turn is not waited for again.
    draft.schedule(hurry=stands_in and draft.to_move() == (seat,))
    if stands_in:
        draft.announce(Event.STOOD_IN, record.names[seat])
    return True


def enter_move(draft: Draft, seat: int, move: str, spent: float) -> None:
    """Charge a seat for a checked move, and log it, or seal it while others still choose theirs."""
    record, left = draft.record, clocks.after_move(draft.record, seat, spent)
    time = MoveTime(round(record.seats[seat].thought + spent, 3), left and round(left, 3))
    draft.movers.append(seat)
    draft.set_seat(seat, seconds=left if record.is_live else None, thought=0.0)
    draft.set(unmoved=tuple(each for each in record.unmoved if each != seat))
    offer = offers.after_move(draft, seat)
    if isinstance(draft.match.turn, SealedTurn):
        draft.set_seat(seat, sealed=move, sealed_time=time)
        draft.settle()
    else:
        draft.apply(move, time)
    draft.set(offer=offer)


def tick(draft: Draft, joint: str) -> None:
    """Move every live seat of a game of ticks."""
    draft.apply(joint)
    draft.set(unmoved=())
    draft.schedule()


def pause(draft: Draft, event: Event, name: str = "") -> None:
    """Stop the bots and the clocks."""
    draft.set(status=Status.PAUSED, paused_at=draft.wall_time)
    draft.announce(event, name)


def resume(draft: Draft) -> None:
    """Go on. A turn timer keeps the time that it had left, so pausing cannot stall a game."""
    due_at, paused_at = draft.record.due_at, draft.record.paused_at
    draft.run(_countdown(draft))
    draft.set(news=None)
    _limit_steering(draft, [n for n in draft.live_people() if not draft.record.seats[n].bot])
    if due_at and paused_at and not draft.match.game.timed:
        draft.set(due_at=due_at + draft.wall_time - paused_at)


def look_away(draft: Draft, user: User) -> None:
    """Stop a game that cannot be left alone, if it goes on only for those at a user's keyboard."""
    people = [draft.record.seats[number] for number in draft.live_people()]
    is_theirs = people and all(user.id in (seat.user, seat.keyboard) for seat in people)
    if is_theirs and draft.record.status is Status.PLAYING and not draft.record.tournament:
        pause(draft, Event.LOOKED_AWAY)


def desert(draft: Draft) -> None:
    """Stop a table that bots would play on for nobody, until somebody comes."""
    if any(seat.user for seat in draft.record.seats) and not draft.live_people():
        endings.end_bots_game(
            draft
        )  # Its people's places are settled, and belong in their history.
    else:
        pause(draft, Event.DESERTED)
        draft.set(due_at=None)


def recover(draft: Draft, online: Collection[str]) -> None:
    """Schedule play afresh after a crash or an outage, which was nobody's fault at the table.

    A game that cannot be left alone goes on by itself only if that keeps somebody who is `online`
    from waiting on another keyboard, if it has no person to wait for, or in a tournament.
    """
    if draft.record.status is not Status.PLAYING:
        return
    people = [draft.record.seats[seat] for seat in draft.live_people()]
    keyboards = {seat.keyboard or seat.user for seat in people}
    is_awaited = draft.record.tournament or (
        len(keyboards) > 1 and not keyboards.isdisjoint(online)
    )
    if draft.match.game.pauses_unattended and people and not is_awaited:
        pause(draft, Event.INTERRUPTED)
    else:
        draft.run(_countdown(draft))


def reschedule(draft: Draft) -> None:
    """Start the wait for what is due afresh, since the wall clock has been set back."""
    if draft.record.status is Status.PLAYING:
        draft.set(due_at=None, counts_down_to=0.0)
        draft.schedule()


def set_autopilot(draft: Draft, seat: int, level: Level | None) -> None:
    """Hand a person's seat to a bot, or take it back."""
    draft.set_seat(seat, bot=level and find_preset(draft.record.preset).nearest_level(level))
    if level:
        draft.set(aids=draft.record.aids | {Aid.AUTOPILOT})
    elif draft.record.status is not Status.PAUSED:
        _limit_steering(draft, [seat])
    if draft.record.status is Status.PLAYING and not draft.match.game.timed:
        draft.schedule()


def switch_auto_move(draft: Draft, seat: int) -> None:
    """Have a seat's moves made without asking whenever there is only one, or stop that."""
    draft.set_seat(seat, moves_itself=not draft.record.seats[seat].moves_itself)
    draft.schedule()


def _limit_steering(draft: Draft, seats: Collection[int]) -> None:
    for user in (draft.record.seats[seat].user for seat in seats):
        draft.effects.append(
            partial(seating.require_few_steered, record=draft.record, user_id=user)
        )


def _countdown(draft: Draft) -> float | None:
    """Only an outage stops a rated game, so its players get as long to return as a clock gives."""
    record = draft.record
    return clocks.OUTAGE_CREDIT_SECONDS if record.is_rated or record.tournament else None
