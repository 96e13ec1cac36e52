"""One bot for every level. It gives all that it was told as its reason, so that a leak shows."""

import os

from parlour.bots.strategy import Advice, Strategy
from parlour.core.player import Level
from parlour_menagerie.rules import BEASTS


class Biggest(Strategy):
    def advise(self, state, seat, seconds):
        known = " ".join(filter(None, (*state.hands[1 - seat], state.chosen)))
        return Advice(max(state.hands[seat], key=BEASTS.index), f"against {known} #{os.getpid()}")


STRATEGIES = dict.fromkeys(Level, Biggest)
