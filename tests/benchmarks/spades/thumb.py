"""A pair that plays Spades as a beginner's book teaches it. It shares no code with the bots.

It counts honours, long spades and short suits, bids nil on low cards, remembers what has been
played and who has shown out, plays second hand low and third hand high, covers its partner's nil,
ducks under the other side's, and sheds winners once both bids are settled.
"""

from parlour.bots.strategy import Advice, Strategy
from parlour.games.spades.cards import PACK, cards_in
from parlour.games.spades.state import winning

NINE, TEN, JACK, QUEEN, KING, ACE = range(7, 13)
TRUMPS = 3


def rank(card):
    return card % 13


def suit(card):
    return card // 13


def cost(card):
    return suit(card) == TRUMPS, rank(card)


def bid_for(hand, partners_bid):
    *sides, trumps = ([rank(card) for card in hand if suit(card) == each] for each in range(4))
    is_low = all(r <= most for s in sides for r, most in zip(s, (NINE, JACK, KING), strict=False))
    if is_low and len(trumps) <= 3 and max(trumps, default=0) <= NINE and partners_bid != 0:
        return 0
    honours = sum(top in trumps and len(trumps) > ACE - top for top in (ACE, KING, QUEEN))
    tricks = honours + max(len(trumps) - 3, 0)
    ruffs = sum(max(2 - len(side), 0) for side in sides)
    tricks += min(ruffs, min(len(trumps), 3) - honours) * 0.8
    for side in sides:
        tricks += (ACE in side) + 0.8 * (KING in side and 2 <= len(side) <= 4)
        tricks += 0.4 * (QUEEN in side and 3 <= len(side) <= 4)
    return max(int(tricks + 0.1), 1)


class Thumb(Strategy):
    def advise(self, state, seat, seconds):
        deal = state.deal
        if deal.is_bidding:
            return Advice(str(bid_for(cards_in(deal.held(seat)), deal.bids[seat ^ 2])), "")
        turn = Turn(deal, seat)
        return Advice(PACK[turn.follow() if deal.trick else turn.lead()], "")


class Turn:
    def __init__(self, deal, seat):
        self.deal, self.seat, self.partner = deal, seat, seat ^ 2
        self.legal = sorted(cards_in(deal.playable(seat)), key=cost)
        self.out = cards_in((1 << 52) - 1 & ~deal.played & ~deal.held(seat))
        self.nils = {each for each in range(4) if deal.bids[each] == deal.taken[each] == 0}
        self.voids = {
            (each, suit(deal.plays[n // 4 * 4].card))
            for n, (each, card) in enumerate(deal.plays)
            if suit(card) != suit(deal.plays[n // 4 * 4].card)
        }
        left, ours, theirs = deal.count(seat), -deal.surplus(seat % 2), -deal.surplus(1 - seat % 2)
        self.wants = 0 < ours <= left or (0 < theirs <= left <= theirs + 1)

    def is_master(self, card):
        return not any(other > card and suit(other) == suit(card) for other in self.out)

    def length(self, card):
        return sum(suit(other) == suit(card) for other in self.legal)

    def lead(self):
        legal, rivals = self.legal, (self.seat ^ 1, self.seat ^ 3)
        if self.seat in self.nils:
            return min(legal, key=lambda card: (self.is_master(card), rank(card)))
        if self.partner in self.nils:
            return max(legal, key=lambda card: (self.is_master(card), rank(card)))
        if not self.wants:
            return min(legal, key=lambda card: (self.is_master(card), cost(card)))
        safe = [c for c in legal if not any((each, suit(c)) in self.voids for each in rivals)]
        if masters := [card for card in safe if self.is_master(card)]:
            return masters[0]
        plain = [card for card in safe if suit(card) != TRUMPS] or legal
        return min(
            plain, key=lambda c: ((self.partner, suit(c)) not in self.voids, self.length(c), c)
        )

    def follow(self):
        trick, legal = self.deal.trick, self.legal
        top, led, is_last = winning(trick), suit(trick[0].card), len(trick) == 3
        winners = [card for card in legal if winning((*trick, type(top)(-1, card))).card == card]
        losers = [card for card in legal if card not in winners]
        if self.seat in self.nils:
            return losers[-1] if losers else legal[0]
        if self.partner in self.nils and winners:
            if top.seat == self.partner:
                return winners[0]
            if len(trick) == 1 and rank(top.card) < QUEEN:
                return winners[-1] if suit(winners[-1]) == led else winners[0]
        if not self.wants or (top.seat in self.nils and top.seat != self.partner):
            return losers[-1] if losers else legal[-1 if is_last else 0]
        is_high = self.is_master(top.card) or suit(top.card) != led or rank(top.card) >= QUEEN
        if not winners or (top.seat == self.partner and (is_last or is_high)):
            return legal[0]
        if is_last or suit(winners[0]) != led:
            return winners[0]
        if masters := [card for card in winners if self.is_master(card)]:
            return masters[0]
        return winners[-1] if len(trick) == 2 else legal[0]
