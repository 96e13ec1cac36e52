"""A deal as one array of numbers, so that thousands can be played out. numba can compile this."""

from array import array

from parlour.bots.compiler import Numbers, count_bits
from parlour.games.spades.cards import HAND, OF_SUIT, beats, playable
from parlour.games.spades.scoring import NIL
from parlour.games.spades.state import SEATS, SIDES, State

# Where things lie in the array. The first five have a place for each seat, and two for each side.
HELD, SHOWN, LACKS, BID, TAKEN = range(0, 20, 4)
SCORE, BAGS = 20, 22
PLAYED, MOVER, LEADER, LED, BEST, WINNER, TARGET, LUCK, SIZE = range(24, 33)

NO_BID = -1
MODULUS = 2**31 - 1


def lay_out(state: State, seat: int, target: int, luck: int) -> "array[int]":
    """Return what a seat knows: its own hand, and the cards and suits that each has shown."""
    assert state.deal
    deal, table = state.deal, array("q", [0]) * SIZE
    table[TARGET], table[LUCK] = target, luck
    table[MOVER] = table[LEADER] = deal.plays[0].seat if deal.plays else seat
    table[HELD + seat] = deal.hands[seat]
    for each, bid in zip(SEATS, deal.bids, strict=True):
        table[BID + each] = NO_BID if bid is None else bid
    for side in SIDES:
        table[SCORE + side], table[BAGS + side], *_ = state.tallies[side]
    for _, card in deal.plays:
        play(table, card)
    return table


def play(table: Numbers, card: int) -> None:
    """Play the mover's card, and note any suit that this shows them to lack."""
    seat, bit = table[MOVER], 1 << card
    table[HELD + seat] &= ~bit
    table[SHOWN + seat] |= bit
    table[PLAYED] |= bit
    if not table[LED]:
        table[LED], table[BEST], table[WINNER] = OF_SUIT[card // HAND], card, seat
    elif beats(card, table[BEST]):
        table[BEST], table[WINNER] = card, seat
    if not bit & table[LED]:
        table[LACKS + seat] |= table[LED]
    table[MOVER] = (seat + 1) % 4
    if table[MOVER] == table[LEADER]:
        table[TAKEN + table[WINNER]] += 1
        table[MOVER] = table[LEADER] = table[WINNER]
        table[LED] = 0


def legal_cards(table: Numbers) -> int:
    """Return the cards that the mover may play."""
    return playable(table[HELD + table[MOVER]], table[LED], table[PLAYED])


def is_on_nil(table: Numbers, seat: int) -> bool:
    """Whether a seat has bid nil, and has taken no trick."""
    return table[BID + seat] == NIL and table[TAKEN + seat] == 0


def needed(table: Numbers, seat: int) -> int:
    """Return how many more tricks a seat's side needs, or 0 if it can no longer get them."""
    need = 0
    for each in (seat, seat ^ 2):
        if table[BID + each] != NIL:
            need += table[BID + each] - table[TAKEN + each]
    return need if 0 < need <= tricks_left(table) else 0


def tricks_left(table: Numbers) -> int:
    """Return how many tricks have yet to be taken."""
    return HAND - count_bits(table[PLAYED]) // 4


def random_below(table: Numbers, limit: int) -> int:
    """Draw a number, by Lehmer's generator, which gives the same ones compiled or not."""
    table[LUCK] = table[LUCK] * 48271 % MODULUS
    return table[LUCK] * limit // MODULUS
