"""Random deals, played here and in OpenSpiel."""

from collections import Counter
from random import Random

from parlour import new_match
from parlour.games.spades.cards import PACK, SPADES
from parlour.games.spades.state import SEATS, SIDES

FIRST_BID = len(PACK)


def action_of(move):
    """OpenSpiel numbers the cards as Parlour does, and the bids after them."""
    return FIRST_BID + int(move) if move.isdigit() else PACK.index(move)


def compare(deals):
    """Count what agrees. A difference that the manual does not state fails at once."""
    import pyspiel

    rng, counts = Random(1), Counter()
    for seed in range(deals):
        match, theirs = (
            new_match("spades", seed=seed),
            pyspiel.load_game("spades").new_initial_state(),
        )
        cards = match.moves[0].split()
        for number in range(len(cards)):  # It deals a card to each in turn.
            theirs.apply_action(action_of(cards[number % 4 * 13 + number // 4]))
        while not theirs.is_terminal():
            legal, allowed = match.legal_moves(), theirs.legal_actions()
            assert match.seat == theirs.current_player(), match.moves
            if match.state.deal.is_bidding:
                # Bids that are all too high would leave most of the scoring untried.
                legal = [
                    bid for bid in legal[: 14 if seed % 4 == 0 else 5] if action_of(bid) in allowed
                ]
            elif sorted(map(action_of, legal)) == allowed:
                counts["turns with the same legal cards"] += 1
            else:
                assert match.state.deal.played & SPADES, match.moves
                assert not match.state.deal.trick, match.moves
                legal = [card for card in legal if not card.endswith("S")]
                assert sorted(map(action_of, legal)) == allowed, match.moves
                counts["leads at which it still bars spades, though one has been played"] += 1
            match.play(move := rng.choice(legal))
            theirs.apply_action(action_of(move))
        deal = match.state.last
        for side in SIDES:
            if match.state.tallies[side].gain == theirs.returns()[side]:
                counts["scores that agree"] += 1
            else:
                is_helped = sum(deal.taken[seat] for seat in SEATS[side::2]) >= deal.contract(side)
                assert is_helped, match.moves
                assert deal.surplus(side) < 0, match.moves
                counts["scores that differ, as a nil's tricks made up the bid"] += 1
    return counts
