"""Bots for checkers, on the shared search."""

from parlour.bots.checkers.strategy import CheckersStrategy
from parlour.bots.search import Effort
from parlour.core.player import Level

STRATEGIES = CheckersStrategy.levels(
    {
        Level.BASIC: Effort(depth=1, noise=1.4),
        Level.TWO: Effort(depth=1, noise=0.7),
        Level.THREE: Effort(depth=2, noise=0.5),
        Level.SMART: Effort(depth=2, noise=0.2),
        Level.FIVE: Effort(nodes=150),
        Level.SIX: Effort(nodes=900),
        Level.SEVEN: Effort(nodes=9000),
        Level.EXPERT: Effort(),
    }
)
