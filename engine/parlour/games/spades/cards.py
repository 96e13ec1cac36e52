"""The pack. A card is a number from 0 to 51, and a set of cards has a bit for each."""

import re
from collections.abc import Iterable

from parlour.core.errors import IllegalMove
from parlour.core.refusals import typed

RANKS, SUITS = "23456789TJQKA", "CDHS"
RANK_NAMES = (*"23456789", "10", "jack", "queen", "king", "ace")
SUIT_NAMES = "clubs", "diamonds", "hearts", "spades"
SUIT_SIGNS = "♣♦♥♠"
HAND = len(RANKS)
"""The cards in a hand, and in a suit."""
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
"""Each card as the log spells it."""
OF_SUIT = [((1 << HAND) - 1) << HAND * suit for suit in range(len(SUITS))]
SPADES = OF_SUIT[-1]
ALL_CARDS = sum(OF_SUIT)

_NUMBERS = {name: card for card, name in enumerate(PACK)}
_RANK_WORDS = {"ten": 8} | {
    word: rank
    for rank, pair in enumerate(zip(RANKS.lower(), RANK_NAMES, strict=True))
    for word in pair
}
_SUIT_WORDS = {
    word: suit
    for suit, name in enumerate(SUIT_NAMES)
    for word in (name, name[0], name[:-1], SUIT_SIGNS[suit])
}
_SPELLINGS = {
    spelling: HAND * suit + rank
    for rank_word, rank in _RANK_WORDS.items()
    for suit_word, suit in _SUIT_WORDS.items()
    for spelling in (rank_word + suit_word, suit_word + rank_word)
}


def card_of(name: str) -> int:
    """Return the card that the log spells so."""
    return _NUMBERS[name]


def set_of(names: Iterable[str]) -> int:
    """Return the set of the cards that the log spells so."""
    return sum(1 << _NUMBERS[name] for name in names)


def cards_in(cards: int) -> list[int]:
    """List a set's cards, from the lowest club to the highest spade."""
    found = []
    while cards:
        found.append((cards & -cards).bit_length() - 1)
        cards &= cards - 1
    return found


def read_card(text: str) -> int:
    """Return the card that a player means, or raise `IllegalMove`.

    >>> [PACK[read_card(text)] for text in ("qs", "10H", "♦7", "the ace of clubs")]
    ['QS', 'TH', '7D', 'AC']
    """
    if (card := _SPELLINGS.get(re.sub(r"\s|\b(the|of)\b", "", text.lower()))) is None:
        raise IllegalMove(f"{typed(text)} is not a card. Type its rank and suit, as in QS or 10H.")
    return card


def name_of(card: int) -> str:
    """Give "the queen of spades"."""
    return f"the {RANK_NAMES[card % HAND]} of {SUIT_NAMES[card // HAND]}"


def beats(card: int, best: int) -> bool:
    """Whether a card beats the best of a trick so far: a higher one of its suit, or a spade."""
    return card > best and (card // HAND == best // HAND or SPADES >> card & 1 == 1)


def playable(held: int, led: int, played: int) -> int:
    """Return the cards that may be played to a trick. `led` is all of its suit, or 0 to lead."""
    if led:
        return held & led or held
    return held if played & SPADES else held & ~SPADES or held
