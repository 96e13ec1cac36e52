"""The players: by rules of thumb up to the smart one, and from there by sampling deals."""

from array import array
from math import sqrt

from parlour.bots.budget import Budget
from parlour.bots.compiler import Numbers, fastest
from parlour.bots.effort import GradedStrategy
from parlour.bots.spades import sampling
from parlour.bots.spades.bidding import TRICK, count_tricks, nil_risk, usual_bid
from parlour.bots.spades.habits import usual_card
from parlour.bots.spades.reasons import purpose
from parlour.bots.spades.sampling import CHOICE, FIELDS, MADE, WORTH
from parlour.bots.spades.table import (
    BEST,
    BID,
    HELD,
    LED,
    MODULUS,
    MOVER,
    NO_BID,
    PLAYED,
    is_on_nil,
    lay_out,
    legal_cards,
    needed,
)
from parlour.bots.strategy import Advice
from parlour.games.spades.cards import HAND, OF_SUIT, PACK, cards_in
from parlour.games.spades.game import Spades
from parlour.games.spades.scoring import NIL
from parlour.games.spades.state import State

_DEALS_AT_ONCE = 4
_SEARCH_SHARE = 0.85
_WORST_NIL = 14
"""The most `nil_risk` at which nil is worth trying."""
_HABIT = 300
"""The lead in worth, over one deal, that another choice needs to displace the usual one."""


class Steady(GradedStrategy[Spades, State]):
    """A player by rules of thumb.

    Its noise is its error in bidding, in tricks, and its chance of playing a card at random,
    which it never does while its side has a nil to win.
    """

    instant = True

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        table = lay_out(state, seat, self.game.target, luck=self.rng.randrange(1, MODULUS))
        return (
            self._bid(table, seconds) if table[BID + seat] == NO_BID else self._play(table, seconds)
        )

    def _bid(self, table: Numbers, seconds: float) -> Advice:
        bid, tricks = usual_bid(table, table[MOVER]), count_tricks(table[HELD + table[MOVER]])
        if self.effort.noise and bid != NIL:
            bid = min(max(round(self.rng.gauss(bid, self.effort.noise)), 1), HAND)
        reason = "nil, on low cards" if bid == NIL else f"on about {tricks / TRICK:.1f} tricks"
        return Advice(str(bid), reason)

    def _play(self, table: Numbers, seconds: float) -> Advice:
        has_nil = is_on_nil(table, table[MOVER]) or is_on_nil(table, table[MOVER] ^ 2)
        is_slip = not has_nil and self.rng.random() < self.effort.noise
        card = self.rng.choice(cards_in(legal_cards(table))) if is_slip else usual_card(table)
        return Advice(PACK[card], purpose(table, card))


class Planner(Steady):
    """A player that tries each card on as many deals as its effort has `nodes`."""

    instant = False
    _heeds_bids = False

    def _play(self, table: Numbers, seconds: float) -> Advice:
        seat, usual = table[MOVER], usual_card(table)
        card, made = self._best(table, usual, _distinct_cards(table, usual), seconds)
        reason = purpose(table, card)
        if made is not None and is_on_nil(table, seat):
            reason += f" (nil {made:.0%} safe)"
        elif made is not None and table[BID + seat] != NIL and needed(table, seat):
            reason += f" (bid {made:.0%} safe)"
        return Advice(PACK[card], reason)

    def _best(
        self, table: Numbers, usual: int, choices: list[int], seconds: float
    ) -> tuple[int, float | None]:
        """Return the best choice, and how often the mover's bid was made after it."""
        if len(choices) == 1:
            return usual, None
        budget, run = self._budget(seconds), fastest(sampling.try_choices, wait=False)
        trials = array("q", [number for choice in choices for number in (choice, 0, 0)])
        spare, deals = table[:], 0
        while not budget.is_spent:
            deals += run(table, spare, trials, _DEALS_AT_ONCE, self._heeds_bids)
            budget.spend(_DEALS_AT_ONCE)
        if not deals:
            return usual, None
        trials[choices.index(usual) * FIELDS + WORTH] += round(_HABIT * sqrt(deals))
        best = max(range(0, len(trials), FIELDS), key=lambda trial: trials[trial + WORTH])
        return trials[best + CHOICE], min(max(trials[best + MADE] / deals, 0.01), 0.99)

    def _budget(self, seconds: float) -> Budget:
        return self.effort.budget(seconds)


class Bidder(Planner):
    """A planner that tries its bids in the same way."""

    def _bid(self, table: Numbers, seconds: float) -> Advice:
        hand, usual = table[HELD + table[MOVER]], usual_bid(table, table[MOVER])
        tricks = count_tricks(hand) // TRICK
        bids = {usual, *range(max(tricks - 2, 1), min(tricks + 2, HAND) + 1)}
        if nil_risk(hand) <= _WORST_NIL:
            bids.add(NIL)
        bid, made = self._best(table, usual, sorted(bids), seconds)
        if made is None:
            return super()._bid(table, seconds)
        if bid == NIL:
            return Advice(str(bid), f"nil, which this hand wins about {made:.0%} of the time")
        return Advice(str(bid), f"your side then makes its bid about {made:.0%} of the time")


class Expert(Bidder):
    """A player that also works out what the others hold from their bids, while time allows."""

    _heeds_bids = True

    def _budget(self, seconds: float) -> Budget:
        return Budget(seconds * _SEARCH_SHARE, self.effort.nodes or 0)


def _distinct_cards(table: Numbers, usual: int) -> list[int]:
    """Return one legal card of each run that no card still in play divides."""
    dividers = ~table[PLAYED] & ~table[HELD + table[MOVER]] | (
        1 << table[BEST] if table[LED] else 0
    )
    runs: dict[tuple[int, int], int] = {}
    for card in (usual, *cards_in(legal_cards(table))):
        above = (dividers & OF_SUIT[card // HAND]) >> card
        runs.setdefault((card // HAND, above.bit_count()), card)
    return list(runs.values())
