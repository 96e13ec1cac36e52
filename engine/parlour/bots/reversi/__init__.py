"""Bots for Reversi."""

from parlour.bots.reversi.strategy import ReversiStrategy
from parlour.bots.search import Effort
from parlour.core.player import Level

STRATEGIES = ReversiStrategy.levels(
    {
        Level.BASIC: Effort(depth=1, noise=2.0),
        Level.SMART: Effort(depth=2, noise=0.5),
        Level.EXPERT: Effort(),
    }
)
