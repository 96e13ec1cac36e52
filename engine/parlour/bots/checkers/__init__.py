"""Bots for checkers, on the shared search."""

from parlour.bots.checkers.strategy import CheckersStrategy
from parlour.bots.search import Effort
from parlour.core.player import Level

STRATEGIES = CheckersStrategy.levels(
    {
        Level.BASIC: Effort(depth=1, noise=0.8),
        Level.SMART: Effort(depth=4, noise=0.1),
        Level.EXPERT: Effort(),
    }
)
