"""Known deals, and ways to play them."""

from random import Random

from parlour import Match, new_match
from parlour.games.spades.cards import PACK

DEAL = (
    "AS KS 6S 3S AH 9H 4H 8D QC 9C 7C 5C 2C QS 9S 4S QH JH 7H AD QD 9D 6D AC TC 8C"
    " 5S 2S 6H 3H 2H 7D 5D 4D 3D 2D 6C 4C 3C JS TS 8S 7S KH TH 8H 5H KD JD TD KC JC"
)
BY_SUITS = " ".join(PACK)
"""Each seat has one whole suit, and the last has the spades."""


def dealt(moves="", deal=DEAL, **rules):
    known = new_match("spades", "NESW", **rules)
    match = Match(known.game, known.players, rng=Random(1), preset="spades")
    for move in (deal, *moves.split()):
        match.apply(move)
    return match


def finish_deal(match):
    """Play each seat's lowest card until the deal ends."""
    while not match.game.is_between_deals(match.state):
        match.apply(match.legal_moves()[0])
    return match


def swapped(deal, one, other):
    return " ".join({one: other, other: one}.get(card, card) for card in deal.split())
