"""A deal, and the match that it is part of. A side is 0 for the even seats, and 1 for the odd."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from parlour.games.spades.cards import HAND, OF_SUIT, beats, playable
from parlour.games.spades.scoring import BAG_LIMIT, bid_points, nil_points, surplus

SEATS, SIDES = range(4), range(2)


class Play(NamedTuple):
    """A card on the table, and whose it is."""

    seat: int
    card: int


def winning(trick: tuple[Play, ...]) -> Play:
    """Return the play that takes a trick, or that would as it stands."""
    best = trick[0]
    for play in trick[1:]:
        if beats(play.card, best.card):
            best = play
    return best


@dataclass(frozen=True, slots=True)
class Deal:
    """Four hands, their bids and their tricks."""

    hands: tuple[int, ...]
    """As they were dealt. Of another's hand, a viewer knows only the cards that are played."""
    seat: int
    """Who bids or plays next. Whoever bids first also leads."""
    bids: tuple[int | None, ...] = (None,) * len(SEATS)
    plays: tuple[Play, ...] = ()
    played: int = 0
    taken: tuple[int, ...] = (0,) * len(SEATS)

    @property
    def is_bidding(self) -> bool:
        """Whether somebody has yet to bid."""
        return None in self.bids

    @property
    def is_done(self) -> bool:
        """Whether the last trick has been taken."""
        return len(self.plays) == HAND * len(SEATS)

    @property
    def trick(self) -> tuple[Play, ...]:
        """The trick that is being played, which is empty before its lead."""
        return self.plays[len(self.plays) // len(SEATS) * len(SEATS) :]

    @property
    def on_table(self) -> tuple[Play, ...]:
        """That trick, or until its lead, the one before."""
        return self.trick or self.plays[-len(SEATS) :]

    def held(self, seat: int) -> int:
        """Return the cards that a seat is known to have left."""
        return self.hands[seat] & ~self.played

    def count(self, seat: int) -> int:
        """Return how many cards a seat has left, known or not."""
        return HAND - (self.hands[seat] & self.played).bit_count()

    def playable(self, seat: int) -> int:
        """Return the cards that a seat may play to the trick."""
        led = OF_SUIT[self.trick[0].card // HAND] if self.trick else 0
        return playable(self.held(seat), led, self.played)

    def contract(self, side: int) -> int:
        """Return the tricks that a side has bid between them, so far."""
        return sum(bid or 0 for bid in self.bids[side::2])

    def surplus(self, side: int) -> int:
        """Return a side's overtricks, or below 0, how many tricks it still needs."""
        (bid, other_bid), (taken, other_taken) = self.bids[side::2], self.taken[side::2]
        return surplus(bid or 0, taken, other_bid or 0, other_taken)

    def after_bid(self, bid: int) -> "Deal":
        """Return the deal once the next seat has bid."""
        bids = tuple(bid if seat == self.seat else self.bids[seat] for seat in SEATS)
        return replace(self, bids=bids, seat=(self.seat + 1) % len(SEATS))

    def after_card(self, card: int) -> "Deal":
        """Return the deal once the next seat has played."""
        plays, taken = (*self.plays, Play(self.seat, card)), self.taken
        seat = (self.seat + 1) % len(SEATS)
        if len(plays) % len(SEATS) == 0:
            seat = winning(plays[-len(SEATS) :]).seat
            taken = tuple(tricks + (each == seat) for each, tricks in enumerate(taken))
        return Deal(self.hands, seat, self.bids, plays, self.played | 1 << card, taken)


class Tally(NamedTuple):
    """How a side stands after a deal."""

    score: int = 0
    bags: int = 0
    """Its overtricks that have not yet been paid for."""
    gain: int = 0
    """What that deal added to the score."""
    is_penalised: bool = False
    """Whether that deal brought its tenth overtrick."""

    def after(self, deal: Deal, side: int) -> "Tally":
        """Return how the side stands after one more deal."""
        over = deal.surplus(side)
        nils = sum(nil_points(deal.bids[seat] or 0, deal.taken[seat]) for seat in SEATS[side::2])
        gain, bags = (
            bid_points(deal.contract(side), over, self.bags) + nils,
            self.bags + max(over, 0),
        )
        return Tally(self.score + gain, bags % BAG_LIMIT, gain, bags >= BAG_LIMIT)


@dataclass(frozen=True, slots=True)
class State:
    """A match."""

    deal: Deal | None = None
    number: int = 0
    """Of that deal, counting from 1."""
    last: Deal | None = None
    """The latest deal to have ended, which everyone may see."""
    tallies: tuple[Tally, ...] = (Tally(), Tally())
    leaver: int | None = None

    def after(self, deal: Deal) -> "State":
        """Return the match with its deal one move on, and scored if that was the last."""
        if not deal.is_done:
            return State(deal, self.number, self.last, self.tallies)
        return State(deal, self.number, deal, tuple(self.tallies[n].after(deal, n) for n in SIDES))
