"""Bidding by counting a hand's tricks."""

from parlour.bots.compiler import Numbers, bit_length, count_bits
from parlour.bots.spades.table import BID, HELD
from parlour.games.spades.cards import HAND, OF_SUIT, SPADES
from parlour.games.spades.scoring import NIL

TRICK = 100
SAFE_NIL = 6
"""The most `nil_risk` at which nil is bid."""

# What an ace, a king, a queen and a jack are worth, in a suit of 0 to 7 or more cards.
_SIDE_HONOURS = [
    [0, 100, 100, 100, 95, 90, 80, 60],
    [0, 25, 70, 75, 65, 50, 30, 15],
    [0, 5, 15, 35, 30, 20, 10, 0],
    [0, 0, 5, 10, 10, 5, 0, 0],
]
_SPADE_HONOURS = [
    [0, 90, 90, 85, 75, 65, 50, 40],
    [0, 45, 70, 70, 60, 50, 40, 30],
    [0, 20, 35, 50, 45, 40, 30, 20],
    [0, 10, 15, 25, 30, 25, 20, 15],
]
# What so many spades are worth, and with 0 to 3 or more of them, a suit of 0 to 2 cards.
_LENGTH = [0, 0, 10, 35, 90, 175, 275, 390, 510, 630, 760, 900, 1050, 1195]
_SHORTNESS = [[0, 0, 0], [50, 35, 15], [95, 55, 20], [115, 70, 25]]


def count_tricks(hand: int) -> int:
    """Return the tricks that a whole hand is likely to take, in hundredths."""
    spades = count_bits(hand & SPADES)
    worth = _LENGTH[spades]
    for suit in range(4):
        length = min(count_bits(hand & OF_SUIT[suit]), 7)
        honours = _SPADE_HONOURS if suit == 3 else _SIDE_HONOURS
        for place in range(4):
            if hand >> HAND * suit + HAND - 1 - place & 1:
                worth += honours[place][length]
        if suit < 3 and length < 3:
            worth += _SHORTNESS[min(spades, 3)][length]
    return worth


def nil_risk(hand: int) -> int:
    """Return how far a whole hand's lowest cards in each suit are from being safely low."""
    risk = 6 * max(count_bits(hand & SPADES) - 3, 0)
    for suit in range(4):
        cards = (hand & OF_SUIT[suit]) >> HAND * suit
        for place in range(min(count_bits(cards), 3)):
            rank = bit_length(cards & -cards) - 1
            cards &= cards - 1
            risk += max(rank - 4 - 2 * place, 0) * (2 if suit == 3 else 1)
    return risk + 20 * (hand >> 51)


def usual_bid(table: Numbers, seat: int) -> int:
    """Return a seat's bid by rule of thumb."""
    hand, partners = table[HELD + seat], table[BID + (seat ^ 2)]
    if partners != NIL and nil_risk(hand) <= SAFE_NIL:
        return NIL
    return max(min((count_tricks(hand) + 30) // TRICK, HAND - max(partners, 0)), 1)
