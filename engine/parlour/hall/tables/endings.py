"""The ways in which a table ends, or loses a player, that its game's rules do not decide."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from parlour.core import log
from parlour.core.player import Level
from parlour.core.turn import Over
from parlour.games.catalog import find_preset
from parlour.hall.clock import require_no_outage
from parlour.hall.limits import Limits
from parlour.hall.tables import clocks, seating, stranding, wording
from parlour.hall.tables.draft import Draft
from parlour.store import members, throttles
from parlour.store.members import TableRole
from parlour.store.records import Aid, Ending, Event, Status
from parlour.store.tournament_records import Score
from parlour.store.users import User

STAND_IN = Level.SMART
"""Who moves for a player whose turn timer has run out, or who has left their partner."""


def abort(draft: Draft, seat: int | None, limits: Limits | None = None) -> None:
    """End a game with no result. With `limits`, that counts against the seat which caused it."""
    record = draft.record
    draft.set(status=Status.CANCELLED, ending=Ending.ABORTED, news=None)
    if limits and seat is not None and record.is_shared and record.unmoved and not record.policy:
        name = f"aborts {record.seats[seat].user}"
        # Those past the limit count too, or many seats could be taken first and all left at once.
        rate = limits.aborts._replace(burst=limits.aborts.burst + limits.open_games)
        draft.effects.append(lambda tx: throttles.take(tx, name, rate))


def stop_by_ruling(draft: Draft, score: Score) -> None:
    """End a tournament's game that has been given a score, if it goes on. That rates nobody."""
    if not draft.record.is_ended:
        result = wording.ruled(score, draft.record.names)
        draft.set(status=Status.CANCELLED, ending=Ending.RULED, result=result, news=None)


def resign(draft: Draft, seat: int, limits: Limits) -> None:
    """Give up a seat. Unless a bot takes it, that calls off a game in which some have not moved."""
    if _hand_to_a_bot(draft, seat):
        return
    if draft.record.unmoved:
        _call_off(draft, [seat], limits)
    else:
        _take_out(draft, log.leave_move(seat), Ending.RESIGNED)


def leave(draft: Draft, user: User, limits: Limits) -> None:
    """Give up whatever part a user has, and take the table off their list."""
    record, seat = draft.record, draft.record.seat_of(user.id)
    if record.status is Status.WAITING:
        seating.stand_up(draft, user)
    elif record.is_ended:
        pass
    elif seat is not None and seat in draft.live_people():
        resign(draft, seat, limits)
    elif record.host == user.id and not any(each.user for each in record.seats):
        abort(draft, None)
    draft.effects.append(lambda tx: members.remove(tx, user.id, record.code))


def withdraw(draft: Draft, user: User, limits: Limits) -> None:
    """Leave a table, unless its game has begun."""
    if draft.record.status is Status.WAITING:
        leave(draft, user, limits)


def claim(draft: Draft, gone: Collection[int]) -> None:
    """Take out of the game those who have been gone too long."""
    _refuse_after_outage(draft)
    if not (gone := [seat for seat in gone if not _hand_to_a_bot(draft, seat)]):
        return
    if draft.record.unmoved:
        _call_off(draft, sorted(gone))
        return
    for seat in gone:
        if seat in draft.live_people():
            # A claim wins no more than waiting for the clock would, as with a lone king in chess.
            game = draft.match.game
            is_draw = game.turn(game.run_out_of_time(draft.match.state, seat)) == Over((1, 1))
            _take_out(draft, log.AGREED_DRAW if is_draw else log.leave_move(seat), Ending.ABANDONED)


def draw(draft: Draft, ending: Ending) -> None:
    """End a game of two as a draw."""
    if ending is Ending.ABANDONED:
        _refuse_after_outage(draft)
    if draft.record.unmoved:
        abort(draft, None)
    else:
        _take_out(draft, log.AGREED_DRAW, ending)


def run_out_of_time(draft: Draft, seat: int, limits: Limits | None = None) -> None:
    """Take out a seat whose time is up. Until everyone has moved, that calls the game off."""
    _refuse_after_outage(draft)
    if _hand_to_a_bot(draft, seat):
        return
    if unmoved := draft.record.unmoved:
        also_late = (each for each in clocks.due(draft.record) if each in unmoved and each != seat)
        _call_off(draft, [seat, *also_late], limits)
    else:
        _take_out(draft, log.out_of_time_move(seat), Ending.OUT_OF_TIME)


def meet_deadline(draft: Draft, online: Collection[str], limits: Limits) -> None:
    """Do whatever has fallen due."""
    stranding.release(draft, online)
    record, now = draft.record, draft.moment.now
    if record.status is not Status.WAITING:
        if (seat := clocks.overdue(record, now)) is not None:
            run_out_of_time(draft, seat, limits)
    elif now < (clocks.deadline(record) or now):
        pass
    elif record.is_live and (record.host is None or record.host in online):
        draft.set(turn_began_at=now)
    else:
        draft.set(status=Status.CANCELLED, ending=Ending.EXPIRED)


def end_bots_game(draft: Draft) -> None:
    """End a game that only bots are still in."""
    match = draft.match
    while not match.is_over:
        draft.apply(log.leave_move(match.game.live_seats(match.state)[-1]))


def _hand_to_a_bot(draft: Draft, seat: int) -> bool:
    """Give a bot a person's seat, if it is a casual game of teams that others are still playing."""
    record, gone = draft.record, draft.record.seats[seat]
    stayers = [record.seats[number].user for number in draft.live_people() if number != seat]
    if record.is_rated or not (record.partners and stayers and (user := gone.user)):
        return False
    bot = seating.bot_seat(find_preset(record.preset).nearest_level(STAND_IN), record.seats)
    draft.put_seat(seat, replace(bot, series=gone.series))
    draft.set(offer=None, host=stayers[0] if record.host == user else record.host)
    draft.announce(Event.TOOK_OVER, gone.name, Aid.STAND_IN)
    draft.effects.append(lambda tx: members.put(tx, user, record.code, TableRole.WATCHER))
    if record.status is Status.PLAYING and seat in draft.to_move():
        draft.schedule()
    return True


def _call_off(draft: Draft, seats: Sequence[int], limits: Limits | None = None) -> None:
    """End a game that some seats have not played. In a tournament they lose it, but no rating."""
    if draft.record.tournament:
        forfeits = tuple(sorted(seats))
        draft.set(status=Status.CANCELLED, ending=Ending.FORFEITED, forfeits=forfeits, news=None)
    else:
        abort(draft, seats[0], limits)


def _take_out(draft: Draft, entry: str, ending: Ending) -> None:
    is_paused, to_move = draft.record.status is Status.PAUSED, draft.to_move()
    live = draft.match.game.live_seats(draft.match.state)
    draft.apply(entry)
    if ranks := draft.match.ranks:
        # Somebody who was home already did not win by this.
        is_decisive = len(ranks) > 1 and any(ranks[seat] == min(ranks) for seat in live)
        draft.set(ending=ending if is_decisive else None)
    elif is_paused and not draft.live_people():
        draft.run()  # Nobody is left to resume it, and it has a result to reach.
    elif draft.to_move() != to_move and not draft.match.game.timed:
        draft.set(due_at=None) if is_paused else draft.schedule()


def _refuse_after_outage(draft: Draft) -> None:
    players = {seat.keyboard or seat.user for seat in draft.record.seats}
    draft.effects.append(lambda tx: require_no_outage(tx, draft.moment, players))
