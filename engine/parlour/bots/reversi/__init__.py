"""Bots for Reversi."""

from parlour.bots.reversi.strategy import ReversiStrategy
from parlour.bots.search import Effort
from parlour.core.player import Level

STRATEGIES = ReversiStrategy.levels(
    {
        Level.BASIC: Effort(depth=1, noise=1.6),
        Level.TWO: Effort(depth=1, noise=0.7),
        Level.THREE: Effort(depth=2, noise=0.5),
        Level.SMART: Effort(depth=2, noise=0.13),
        Level.FIVE: Effort(nodes=230),
        Level.SIX: Effort(nodes=2300),
        Level.SEVEN: Effort(nodes=24_000),
        Level.EXPERT: Effort(),
    }
)
