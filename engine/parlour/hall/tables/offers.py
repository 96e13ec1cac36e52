"""What one player puts to the others: taking back a move, or a draw."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from parlour.core.match import Match
from parlour.core.turn import ChanceTurn, SeatTurn, Shuffle
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import too_many
from parlour.hall.tables import clocks, endings
from parlour.hall.tables.draft import Draft
from parlour.store.records import Aid, Ending, Event, Offer, OfferKind

PLIES_BETWEEN_DRAW_OFFERS = 20
UNDO_WAIT_SECONDS = 10
"""Times the square of the number of refusals."""


def undo_point(match: Match[Any], seats: Collection[int]) -> tuple[int, int]:
    """Return which of `seats` last chose a move and the ply of that, if it may be taken back."""
    for ply in reversed(range(match.ply)):
        turn = match.turn_at(ply)
        if turn is None or isinstance(turn, ChanceTurn):
            past = "a deal" if isinstance(turn, Shuffle) else "a roll" if turn else "a leaving"
            raise Refused(f"Undo cannot go back past {past}.", code=Cause.NOT_NOW)
        if not isinstance(turn, SeatTurn):
            break
        if turn.seat in seats and match.game.forced_move(match.state_at(ply)) is None:
            return turn.seat, ply
    raise Refused("You have no move to take back.", code=Cause.NOT_NOW)


def undo(draft: Draft, seats: Collection[int]) -> None:
    """Ask to take back the last move of `seats` and all that followed, or agree to another's."""
    if draft.record.offer:
        accept(draft, seats)
        return
    seat, ply = undo_point(draft.match, seats)
    if (wait := draft.record.seats[seat].undo_again_at - draft.moment.now) > 0:
        raise too_many("refused undos", wait)
    others = tuple(draft.live_people())
    _pursue(draft, Offer(kind=OfferKind.UNDO, seat=seat, pending=others, ply=ply), [seat])


def draw(draft: Draft, seats: Collection[int]) -> None:
    """Offer a draw, or accept the other side's."""
    if draft.record.offer:
        accept(draft, seats)
        return
    seat = next((each for each in draft.record.to_move if each in seats), min(seats))
    draft.set_seat(seat, draw_again_ply=draft.record.ply + PLIES_BETWEEN_DRAW_OFFERS)
    _pursue(draft, Offer(kind=OfferKind.DRAW, seat=seat, pending=(1 - seat,)), [seat])


def accept(draft: Draft, seats: Collection[int]) -> None:
    """Agree to the offer that stands."""
    if offer := draft.record.offer:
        _pursue(draft, offer, seats)


def decline(draft: Draft, seats: Collection[int]) -> None:
    """Refuse the offer that stands."""
    if offer := draft.record.offer:
        seat = next(each for each in offer.pending if each in seats)
        _note_refusal(draft, offer)
        draft.set(offer=None)
        event = Event.REFUSED_UNDO if offer.kind is OfferKind.UNDO else Event.REFUSED_DRAW
        draft.announce(event, draft.record.names[seat])


def after_move(draft: Draft, seat: int) -> Offer | None:
    """Return the offer that still stands once a seat has moved: only its own offer of a draw.

    A move by a seat that was asked is a refusal.
    """
    offer = draft.record.offer
    if offer and seat in offer.pending:
        _note_refusal(draft, offer)
    return offer if offer and (offer.kind, offer.seat) == (OfferKind.DRAW, seat) else None


def _note_refusal(draft: Draft, offer: Offer) -> None:
    if offer.kind is OfferKind.UNDO:
        refusals = draft.record.seats[offer.seat].undos_refused + 1
        again_at = draft.moment.now + UNDO_WAIT_SECONDS * refusals**2
        draft.set_seat(offer.seat, undos_refused=refusals, undo_again_at=again_at)


def _pursue(draft: Draft, offer: Offer, agreeing: Collection[int]) -> None:
    if pending := tuple(seat for seat in offer.pending if seat not in agreeing):
        draft.set(offer=replace(offer, pending=pending))
    elif offer.kind is OfferKind.DRAW:
        endings.draw(draft, Ending.AGREED)
    else:
        _take_back_increments(draft, offer.ply)
        draft.replace_match(draft.match.branch(offer.ply))
        draft.announce(Event.UNDID, draft.record.names[offer.seat], Aid.UNDO)
        draft.schedule()


def _take_back_increments(draft: Draft, ply: int) -> None:
    """Leave no clock with more than it showed as the first move that is taken back was made."""
    match, clock = draft.match, draft.record.clock
    if not (clock and clock.is_live):
        return
    draft.record = clocks.charge_until(draft.record, draft.moment.now)
    for number, seat in enumerate(draft.record.seats):
        own = [each for each in range(match.ply) if match.turn_at(each) == SeatTurn(number)]
        lefts = {each: left for each in own if (left := match.timing.at(each).left) is not None}
        first = next((each for each in lefts if each >= ply), None)
        if first is not None and seat.seconds is not None:
            # A seat's first move costs nothing, and earns nothing.
            most = clock.seconds if first == own[0] else lefts[first] - clock.increment
            draft.set_seat(number, seconds=min(seat.seconds, most))
