"""What can be done at a table once its game has begun."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from parlour.core.game import TimedGame
from parlour.core.log import leave_move
from parlour.core.match import Match
from parlour.core.player import Level
from parlour.core.turn import SeatTurn
from parlour.hall.errors import Refused
from parlour.hall.tables import seating
from parlour.hall.tables.draft import Draft
from parlour.store import members
from parlour.store.records import Revision, Status, UndoRequest
from parlour.store.users import User


def move(draft: Draft, seat: int, text: str, mark: Revision, *, for_absent: bool = False) -> None:
    """Make one seat's move."""
    draft.require(Status.PLAYING, mark)
    if draft.match.turn != SeatTurn(seat):
        raise Refused("It is not your turn.")
    # The log takes leavings too, and one seat must not be able to write another's.
    draft.match.require_legal(text)
    draft.apply(text)
    # Once time has run out, the rest of that turn is not waited for again.
    draft.set_clock(hurry=for_absent and draft.match.turn == SeatTurn(seat))
    if for_absent:
        draft.set(news=f"Time ran out, so a bot moved for {draft.record.names[seat]}")


def tick(draft: Draft, joint: str) -> None:
    """Move every live seat of a game on a clock."""
    draft.apply(joint)
    draft.set_clock()


def leave(draft: Draft, user: User) -> None:
    """Give up a user's seat, and take the table off their list."""
    record, seat = draft.record, draft.record.seat_of(user.id)
    if record.status is Status.WAITING:
        seating.stand_up(draft, user)
    elif seat is not None and not record.is_ended:
        _give_up(draft, seat)
    elif record.host == user.id and not record.is_ended:
        draft.set(status=Status.CANCELLED)  # Only bots play, and for nobody.
    draft.effects.append(lambda tx: members.remove(tx, user.id, record.code))


def _give_up(draft: Draft, seat: int) -> None:
    is_paused, turn = draft.record.status is Status.PAUSED, draft.match.turn
    if seat in draft.live_people():
        draft.apply(leave_move(seat))
    if is_paused and draft.is_left_to_bots():
        draft.run()  # Nobody is left to resume it, and it has a result to reach.
    elif draft.match.turn != turn and not isinstance(draft.match.game, TimedGame):
        draft.set(due_at=None) if is_paused else draft.set_clock()


def pause(draft: Draft, seats: tuple[int, ...], news: str) -> None:
    """Stop the bots and the clock, unless `seats` are out of a game that other people play."""
    draft.require(Status.PLAYING)
    if (people := draft.live_people()) and set(people).isdisjoint(seats):
        raise Refused("Only those who are still playing can pause.")
    _stop(draft, news)


def look_away(draft: Draft, user: User) -> None:
    """Stop a game on a clock that goes on only for those at one user's keyboard."""
    people = (draft.record.seats[number] for number in draft.live_people())
    is_theirs = all(user.id in (seat.user, seat.keyboard) for seat in people)
    if is_theirs and not draft.is_left_to_bots() and draft.record.status is Status.PLAYING:
        _stop(draft, "Paused while you were away")


def _stop(draft: Draft, news: str) -> None:
    draft.set(status=Status.PAUSED, paused_at=draft.now, news=news)


def resume(draft: Draft) -> None:
    """Go on. A turn timer keeps the time that it had left, so pausing cannot stall a game."""
    draft.require(Status.PAUSED)
    due_at, paused_at = draft.record.due_at, draft.record.paused_at
    draft.run()
    draft.set(news="")
    if due_at and paused_at and not isinstance(draft.match.game, TimedGame):
        draft.set(due_at=due_at + draft.now - paused_at)


def recover(draft: Draft, online: Collection[str]) -> None:
    """Restart the clock after a crash or an outage, which was nobody's fault at the table.

    A game on a clock goes on by itself only if that keeps somebody who is `online` from waiting
    on another keyboard, or if it has a result to reach and nobody to wait for.
    """
    if draft.record.status is not Status.PLAYING:
        return
    people = [draft.record.seats[seat] for seat in draft.live_people()]
    keyboards = {seat.keyboard or seat.user for seat in people}
    is_shared = len(keyboards) > 1 and not keyboards.isdisjoint(online)
    if isinstance(draft.match.game, TimedGame) and not (is_shared or draft.is_left_to_bots()):
        _stop(draft, "Paused after a break in play")
    else:
        draft.run()


def set_autopilot(draft: Draft, seat: int, level: Level | None) -> None:
    """Hand a person's seat to a bot, or take it back."""
    if not isinstance(draft.match.game, TimedGame):
        raise Refused("Only a game on a clock has an autopilot.")
    if draft.record.is_ended:
        raise Refused("The game is over.")
    draft.set_seat(seat, replace(draft.record.seats[seat], bot=level))
    if level:
        draft.set(is_aided=True, unrated=draft.record.unrated or "autopilot")


def note_hint(draft: Draft, seat: int, mark: Revision) -> None:
    """Tell the table that a seat has had help."""
    draft.require(Status.PLAYING, mark)
    news = f"{draft.record.names[seat]} takes a hint"
    draft.set(unrated=draft.record.unrated or "a hint", news=news)


def undo_point(match: Match[Any], seats: tuple[int, ...]) -> tuple[int, int]:
    """Return which of `seats` moved last and the ply of that move, if it may be taken back."""
    if isinstance(match.game, TimedGame):
        raise Refused("A game on a clock has no undo.")
    for ply in reversed(range(match.ply)):
        turn = match.turn_at(ply)
        if not isinstance(turn, SeatTurn):
            raise Refused(f"Undo cannot go back past {'a roll' if turn else 'a leaving'}.")
        if turn.seat in seats:
            return turn.seat, ply
    raise Refused("You have no move to take back.")


def ask_undo(draft: Draft, seats: tuple[int, ...]) -> None:
    """Take back the last move of `seats` and all that followed, once the other people agree."""
    draft.require(Status.PLAYING)
    if (request := draft.record.undo) and request.seat not in seats:
        # Were it replaced, an answer already on its way would agree to a different undo.
        raise Refused(f"{draft.record.names[request.seat]} is already asking for an undo.")
    seat, ply = undo_point(draft.match, seats)
    others = tuple(each for each in draft.live_people() if each != seat)
    _pursue(draft, UndoRequest(seat=seat, ply=ply, pending=others))


def answer_undo(draft: Draft, seats: tuple[int, ...], agree: bool, mark: Revision) -> None:
    """Give the answer of `seats` to the request that stands."""
    draft.require(Status.PLAYING, mark)
    request = draft.record.undo
    asked = [seat for seat in seats if request and seat in request.pending]
    if not (request and asked):
        raise Refused("Nobody is asking you for an undo.")
    if agree:
        rest = tuple(seat for seat in request.pending if seat not in asked)
        _pursue(draft, replace(request, pending=rest))
    else:
        draft.set(undo=None, news=f"{draft.record.names[asked[0]]} says no to the undo")


def _pursue(draft: Draft, request: UndoRequest) -> None:
    if request.pending:
        draft.set(undo=request)
        return
    draft.replace_match(draft.match.branch(request.ply))
    news = f"{draft.record.names[request.seat]} takes back a move"
    draft.set(unrated=draft.record.unrated or "an undo", news=news)
    draft.set_clock()
