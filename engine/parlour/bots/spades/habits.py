"""Choosing a card by rules of thumb, from the mover's own hand and what all have seen."""

from parlour.bots.compiler import Numbers, bit_length, count_bits
from parlour.bots.spades.table import (
    BEST,
    HELD,
    LACKS,
    LEADER,
    LED,
    MOVER,
    PLAYED,
    WINNER,
    is_on_nil,
    legal_cards,
    needed,
    tricks_left,
)
from parlour.games.spades.cards import ALL_CARDS, HAND, OF_SUIT, SPADES


def usual_card(table: Numbers) -> int:
    """Return the mover's card."""
    legal, seat = legal_cards(table), table[MOVER]
    if not legal & legal - 1:
        return _highest(legal)
    unseen = ALL_CARDS & ~table[PLAYED] & ~table[HELD + seat]
    if not table[LED]:
        return _lead(table, legal, unseen)
    best, winner, partner = table[BEST], table[WINNER], seat ^ 2
    place = (seat - table[LEADER]) % 4
    winners = legal & (OF_SUIT[best // HAND] | SPADES) & -(2 << best)
    losers = legal & ~winners
    if is_on_nil(table, seat):
        return _shed(losers) if losers else _lowest(legal)
    if is_on_nil(table, partner) and winners:
        if winner == partner:
            return _lowest(winners)
        if place < 2 and not table[LACKS + partner] & table[LED] and _above(best, unseen) > 1:
            return _highest(winners) if winners & table[LED] else _lowest(winners)
    is_nil_caught = winner != partner and is_on_nil(table, winner)
    is_nil_next = place < 3 and is_on_nil(table, (seat + 1) % 4) and _has_slack(table, seat)
    if is_nil_caught or is_nil_next or not wants_tricks(table, seat):
        if losers:
            return _shed(losers)
        return _highest(legal) if place == 3 else _lowest(legal)
    return _contest(table, legal, winners, unseen)


def wants_tricks(table: Numbers, seat: int) -> bool:
    """Whether a side needs tricks, or is near enough to setting the other to risk some bags."""
    theirs = needed(table, seat ^ 1)
    return needed(table, seat) > 0 or (theirs > 0 and tricks_left(table) - theirs <= 1)


def _has_slack(table: Numbers, seat: int) -> bool:
    return 2 * needed(table, seat) < tricks_left(table)


def _contest(table: Numbers, legal: int, winners: int, unseen: int) -> int:
    """Follow to a trick that the mover's side wants."""
    seat, best, led = table[MOVER], table[BEST], table[LED]
    place, lacks = (seat - table[LEADER]) % 4, table[LACKS + (seat + 1) % 4]
    may_be_trumped = place < 3 and lacks & led and unseen & SPADES & ~lacks
    is_safe = place == 3 or (
        not may_be_trumped and (not led >> best & 1 or not _above(best, unseen))
    )
    if not winners or (table[WINNER] == seat ^ 2 and is_safe):
        return _discard(legal, unseen)
    if place == 3 or may_be_trumped or not winners & led:
        return _lowest(winners)
    masters = winners & -(1 << bit_length(unseen & led))
    if masters:
        return _lowest(masters)
    if place == 2 and (table[WINNER] != seat ^ 2 or _above(best, unseen) > 2):
        return _highest(winners)
    return _lowest(legal)


def _lead(table: Numbers, legal: int, unseen: int) -> int:
    """Weigh the highest and the lowest card of each suit."""
    seat, choice, most = table[MOVER], 0, -1000
    left, right, partner = (seat + 1) % 4, (seat + 3) % 4, seat ^ 2
    has_nil_to_set = is_on_nil(table, left) or is_on_nil(table, right)
    is_ducking = is_on_nil(table, seat) or not wants_tricks(table, seat)
    for suit in OF_SUIT:
        cards = legal & suit
        if not cards:
            continue
        high, low, length = _highest(cards), _lowest(cards), count_bits(cards)
        is_master = not _above(high, unseen)
        is_trumped = _can_trump(table, left, suit, unseen) or _can_trump(table, right, suit, unseen)
        if is_on_nil(table, partner) and not is_on_nil(table, seat):
            is_lacked = table[LACKS + partner] & suit != 0
            card = low if is_lacked and not is_master else high
            merit = 20 if is_lacked else 10 - 4 * _above(high, unseen) + length
        elif is_ducking or (has_nil_to_set and _has_slack(table, seat)):
            above = _above(low, unseen)
            card, merit = (
                low,
                min(above, 3) - 3 * (count_bits(unseen & suit) - above) - 20 * (not above),
            )
            for rival in (left, right):
                merit -= 15 * (is_on_nil(table, rival) and table[LACKS + rival] & suit != 0)
        elif is_master and not is_trumped:
            is_long = 2 * length > count_bits(unseen & suit)
            card, merit = high, 20 + count_bits(unseen & suit) if suit != SPADES or is_long else 2
        elif suit == SPADES:
            card, merit = low, -8
        else:
            has_trumps = table[HELD + seat] & SPADES != 0
            card, merit = low, (6 - 2 * length if has_trumps else 0) - 10 * is_trumped
            merit += 15 * _can_trump(table, partner, suit, unseen)
            if _above(high, unseen) == 1:  # A king is not led away from, unless with its queen.
                is_backed = length > 1 and _above(_highest(cards ^ 1 << high), unseen) == 1
                card, merit = (high, merit + 6) if is_backed else (low, merit - 5)
        if merit > most:
            choice, most = card, merit
    return choice


def _can_trump(table: Numbers, seat: int, suit: int, unseen: int) -> bool:
    is_out = table[LACKS + seat] & suit != 0 or count_bits(unseen & suit) < 2
    return is_out and suit != SPADES and unseen & SPADES & ~table[LACKS + seat] != 0


def _discard(cards: int, unseen: int) -> int:
    """Return the card that is least likely to take a trick, or to guard one that will."""
    choice, least = 0, 1000
    for suit in OF_SUIT:
        own = cards & suit
        if own:
            low, length = _lowest(own), count_bits(own)
            is_guard = 0 < _above(_highest(own), unseen) == length - 1
            worth = length + 6 * is_guard + 20 * (not _above(low, unseen)) + 50 * (suit == SPADES)
            if worth < least:
                choice, least = low, worth
    return choice


def _shed(cards: int) -> int:
    """Return the card that is likeliest to take an unwanted trick."""
    choice, most = 0, -1000
    for suit in OF_SUIT:
        own = cards & suit
        if own:
            high = _highest(own)
            danger = high % HAND + _lowest(own) % HAND - count_bits(own) + 20 * (suit == SPADES)
            if danger > most:
                choice, most = high, danger
    return choice


def _above(card: int, cards: int) -> int:
    """Return how many of `cards` are higher in a card's own suit."""
    return count_bits((cards & OF_SUIT[card // HAND]) >> card + 1)


def _highest(cards: int) -> int:
    return bit_length(cards) - 1


def _lowest(cards: int) -> int:
    return bit_length(cards & -cards) - 1
