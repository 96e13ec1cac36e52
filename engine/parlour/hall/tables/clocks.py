"""Players' clocks, and the one deadline that a table has at a time. All of it is in hall time."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from parlour.core.time_control import DAY, TimeControl
from parlour.hall.clock import Moment
from parlour.store.records import Status, TableRecord

FIRST_MOVE_SECONDS = 30.0
MOST_LAG_SECONDS = 1.0
OUTAGE_CREDIT_SECONDS = 20.0
IDLE_SECONDS = 21 * DAY
"""How long a game with no clock waits for a move."""
STALLED_SECONDS = DAY
"""How long before its other players may end it with no result."""
OFFER_SECONDS = 14 * DAY
LIVE_OFFER_SECONDS = 30.0
"""How often a live offer is checked for a host who has gone without a word."""


def claim_seconds(clock: TimeControl) -> float:
    """Return how long a player must be gone from a live game before the others may claim it."""
    return 120.0 if clock.minutes >= 25 else 80.0 if clock.minutes >= 8 else 40.0


def allowance(record: TableRecord, seat: int) -> float | None:
    """Return what a seat's clock showed when the turn began. Bots play without one."""
    if record.clock is None or record.seats[seat].bot:
        return None
    seconds = record.seats[seat].seconds
    return record.clock.seconds if seconds is None else seconds


def running(record: TableRecord) -> tuple[int, ...]:
    """Return the seats whose clocks run. A live one starts after its seat's first move."""
    timed = (seat for seat in _awaited(record) if allowance(record, seat) is not None)
    return tuple(seat for seat in timed if not (record.is_live and seat in record.unmoved))


def due(record: TableRecord) -> dict[int, float]:
    """Return when time is up for each person who is to move, if it ever is."""
    found = {}
    for seat in _awaited(record):
        seconds = allowance(record, seat)
        if record.is_live and seconds is not None and seat in record.unmoved:
            seconds = FIRST_MOVE_SECONDS
        elif record.clock is None and record.is_shared and not record.seats[seat].bot:
            seconds = IDLE_SECONDS
        if seconds is not None:
            found[seat] = record.turn_began_at + seconds
    return found


def deadline(record: TableRecord) -> float | None:
    """Return when the hall must next look at a table, if nobody else does."""
    if record.status is Status.WAITING:
        return record.turn_began_at + (LIVE_OFFER_SECONDS if record.is_live else OFFER_SECONDS)
    stranded = [seat.stranded_at for seat in record.seats if seat.stranded_at is not None]
    if stranded and record.status is Status.PLAYING:
        return min(stranded)  # That is past, so the hall looks every second for their return.
    return min((moment + _grace(record) for moment in due(record).values()), default=None)


def overdue(record: TableRecord, now: float) -> int | None:
    """Return the seat whose time was up first, if any seat's is."""
    late = {seat: moment for seat, moment in due(record).items() if now >= moment + _grace(record)}
    return min(late, key=late.__getitem__, default=None)


def credit(record: TableRecord, moment: Moment) -> TableRecord:
    """Add to live clocks the time that players get for reconnecting after an outage."""
    seconds = OUTAGE_CREDIT_SECONDS * (moment.outages - record.outages)
    if seconds <= 0 or not record.is_live or record.status is not Status.PLAYING:
        return record
    if record.to_move and not running(record):
        record = replace(record, turn_began_at=record.turn_began_at + seconds)
    else:
        record = add(record, dict.fromkeys(range(len(record.seats)), seconds))
    return replace(record, outages=moment.outages)


def after_move(record: TableRecord, seat: int, spent: float) -> float | None:
    """Return what a seat's clock shows after a move that took so long."""
    seconds = allowance(record, seat)
    if seconds is None or not (record.clock and record.is_live) or seat in record.unmoved:
        return seconds
    return max(seconds - spent, 0.0) + record.clock.increment


def charge_until(record: TableRecord, now: float) -> TableRecord:
    """Charge the live clocks that run, and count the rest of the turn from `now`."""
    return replace(_charge(record, running(record), now), turn_began_at=now)


def follow_change(
    old: TableRecord, new: TableRecord, moment: Moment, movers: Collection[int]
) -> TableRecord:
    """Charge the clocks that a change has stopped, and set the deadline that follows it.

    Those of the `movers` were charged with their moves.
    """
    is_new_turn = (old.revision, old.status) != (new.revision, new.status)
    if is_new_turn:
        new = _charge(new, [seat for seat in running(old) if seat not in movers], moment.now)
    began = moment.now if is_new_turn else new.turn_began_at
    if not new.clock and old.revision == new.revision and Status.PAUSED in (old.status, new.status):
        # Pausing must not put off the others' right to end the game, nor use up the mover's weeks.
        began = max(old.turn_began_at, moment.now - STALLED_SECONDS)
    new = replace(new, turn_began_at=began, outages=moment.outages)
    return replace(new, deadline=deadline(new))


def _grace(record: TableRecord) -> float:
    """A move that was made in time may still be on its way."""
    return MOST_LAG_SECONDS if record.is_live else 0.0


def _awaited(record: TableRecord) -> Iterator[int]:
    return (seat for seat in record.to_move if record.seats[seat].stranded_at is None)


def _charge(record: TableRecord, seats: Collection[int], now: float) -> TableRecord:
    if not (seats and record.is_live):
        return record
    spent = max(now - record.turn_began_at, 0.0)
    record = add(record, dict.fromkeys(seats, -spent))
    charged = (
        replace(seat, thought=seat.thought + spent) if number in seats else seat
        for number, seat in enumerate(record.seats)
    )
    return replace(record, seats=tuple(charged))


def add(record: TableRecord, changes: Mapping[int, float]) -> TableRecord:
    """Add some seconds to each of some seats' clocks."""
    seats = list(record.seats)
    for number, change in changes.items():
        if (seconds := allowance(record, number)) is not None:
            seats[number] = replace(seats[number], seconds=max(seconds + change, 0.0))
    return replace(record, seats=tuple(seats))
