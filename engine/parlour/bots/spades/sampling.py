"""Trying each choice on deals that fit what the mover has seen, played out by rules of thumb."""

from math import exp, sqrt

from parlour.bots.compiler import Numbers, copy, count_bits
from parlour.bots.spades.bidding import SAFE_NIL, TRICK, count_tricks, nil_risk, usual_bid
from parlour.bots.spades.habits import usual_card
from parlour.bots.spades.table import (
    BAGS,
    BID,
    HELD,
    LACKS,
    LEADER,
    MOVER,
    NO_BID,
    PLAYED,
    SCORE,
    SHOWN,
    SIZE,
    TAKEN,
    TARGET,
    play,
    random_below,
)
from parlour.games.spades.cards import ALL_CARDS, HAND
from parlour.games.spades.scoring import (
    BAG_LIMIT,
    BAG_PENALTY,
    NIL,
    bid_points,
    is_decided,
    nil_points,
    surplus,
)

WON = 10_000
"""What a sure win of the match is worth."""
CHOICE, WORTH, MADE, FIELDS = range(4)
"""A trial's numbers: a bid or a card, its total worth, and how often the mover's bid was made."""

_SWAPS = 24
_FINEST = 1 << 20
_POINTS_A_DEAL, _BAGS_A_DEAL, _SWING = 55, 1.2, 48
_BID_ERROR = 70


def try_choices(table: Numbers, spare: Numbers, trials: Numbers, deals: int, heeds: bool) -> int:
    """Add so many deals to the `trials`. If it `heeds` bids, deals that suit them are likelier."""
    seat = table[MOVER]
    for _ in range(deals):
        while not _deal_unseen(table):
            pass
        if heeds:
            _suit_the_bids(table)
        for trial in range(0, len(trials), FIELDS):
            copy(spare, 0, table, 0, SIZE)
            if table[BID + seat] == NO_BID:
                _finish_bidding(spare, trials[trial + CHOICE])
            else:
                play(spare, trials[trial + CHOICE])
            while spare[PLAYED] != ALL_CARDS:
                play(spare, usual_card(spare))
            is_nil = spare[BID + seat] == NIL
            trials[trial + WORTH] += _worth(spare, seat)
            trials[trial + MADE] += spare[TAKEN + seat] == 0 if is_nil else _over(spare, seat) >= 0
    return deals


def _deal_unseen(table: Numbers) -> bool:
    """Share out the other three hands, or fail if a card is left that nobody with room can hold."""
    seat = table[MOVER]
    unseen = ALL_CARDS & ~table[PLAYED] & ~table[HELD + seat]
    one, two, three = (seat + 1) % 4, (seat + 2) % 4, (seat + 3) % 4
    table[HELD + one] = table[HELD + two] = table[HELD + three] = 0
    first, second, third = table[LACKS + one], table[LACKS + two], table[LACKS + three]
    # Those with the fewest places to go come first.
    tight, limited = first & second | second & third | third & first, first | second | third
    while unseen:
        cards = unseen & tight or unseen & limited or unseen
        bit = cards & -cards
        unseen ^= bit
        a, b, c = _room(table, one, bit), _room(table, two, bit), _room(table, three, bit)
        if a + b + c == 0:
            return False
        place = random_below(table, a + b + c)
        table[HELD + (one if place < a else two if place < a + b else three)] |= bit
    return True


def _room(table: Numbers, seat: int, bit: int) -> int:
    if table[LACKS + seat] & bit:
        return 0
    return HAND - count_bits(table[HELD + seat] | table[SHOWN + seat])


def _suit_the_bids(table: Numbers) -> None:
    """Swap unseen cards at random, and keep most of the swaps that make the bids more likely."""
    for _ in range(_SWAPS):
        step = random_below(table, 3)
        one, other = (table[MOVER] + 1 + step) % 4, (table[MOVER] + 1 + (step + 1) % 3) % 4
        given = _any_of(table, table[HELD + one] & ~table[LACKS + other])
        got = _any_of(table, table[HELD + other] & ~table[LACKS + one])
        if given and got:
            ones, others = table[HELD + one] ^ given ^ got, table[HELD + other] ^ given ^ got
            gain = _oddness(table, one, table[HELD + one]) - _oddness(table, one, ones)
            gain += _oddness(table, other, table[HELD + other]) - _oddness(table, other, others)
            if gain >= 0 or random_below(table, _FINEST) < _FINEST * exp(gain / 100):
                table[HELD + one], table[HELD + other] = ones, others


def _any_of(table: Numbers, cards: int) -> int:
    for _ in range(random_below(table, count_bits(cards))):
        cards &= cards - 1
    return cards & -cards


def _oddness(table: Numbers, seat: int, held: int) -> int:
    """Return how unlikely a seat's bid would be with these cards, as -100 times its logarithm."""
    bid, hand = table[BID + seat], held | table[SHOWN + seat]
    if bid == NO_BID:
        return 0
    if bid == NIL:
        return 60 * max(nil_risk(hand) - SAFE_NIL, 0)
    return 50 * (count_tricks(hand) - TRICK * bid - 20) ** 2 // _BID_ERROR**2


def _finish_bidding(table: Numbers, bid: int) -> None:
    seat = table[MOVER]
    table[BID + seat] = bid
    for _ in range(4):
        seat = (seat + 1) % 4
        if table[BID + seat] != NO_BID:
            break
        table[BID + seat] = usual_bid(table, seat)
    table[MOVER] = table[LEADER] = seat


def _over(table: Numbers, seat: int) -> int:
    partner = seat ^ 2
    return surplus(
        table[BID + seat], table[TAKEN + seat], table[BID + partner], table[TAKEN + partner]
    )


def _score(table: Numbers, seat: int) -> int:
    """Return the score of a seat's side, once the deal has been played."""
    side, bid = seat % 2, table[BID + seat] + table[BID + (seat ^ 2)]
    score = table[SCORE + side] + bid_points(bid, _over(table, seat), table[BAGS + side])
    for each in (seat, seat ^ 2):
        score += nil_points(table[BID + each], table[TAKEN + each])
    return score


def _worth(table: Numbers, seat: int) -> int:
    """Estimate a side's chance of winning the match, out of `WON`, after a deal."""
    ours, theirs = _score(table, seat), _score(table, seat ^ 1)
    if is_decided(ours, theirs, table[TARGET]):
        return (
            (WON if ours > theirs else 0) + ours - theirs
        )  # Even then, points are not thrown away.
    deals = max(table[TARGET] - max(ours, theirs), 0) / _POINTS_A_DEAL + 0.5
    lead = float(ours - theirs)
    for each in (seat, seat ^ 1):
        bags = (table[BAGS + each % 2] + max(_over(table, each), 0)) % BAG_LIMIT
        excess = (bags + _BAGS_A_DEAL * deals - BAG_LIMIT + 0.5) / sqrt(deals)
        lead += (-BAG_PENALTY if each == seat else BAG_PENALTY) / (1 + exp(-excess))
    return int(WON / (1 + exp(-lead / _SWING / sqrt(deals))))
