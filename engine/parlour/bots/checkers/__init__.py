"""Bots for checkers, on the shared search."""

from parlour.bots.checkers.strategy import CheckersStrategy
from parlour.bots.search import Effort
from parlour.core.player import Level

STRATEGIES = CheckersStrategy.levels(
    {
        Level.BASIC: Effort(depth=1, noise=2.5),
        Level.TWO: Effort(depth=1, noise=0.9),
        Level.THREE: Effort(depth=2, noise=0.35),
        Level.SMART: Effort(depth=4, noise=0.1),
        Level.FIVE: Effort(nodes=1000),
        Level.SIX: Effort(nodes=3000),
        Level.SEVEN: Effort(nodes=10_000),
        Level.EXPERT: Effort(),
    }
)
