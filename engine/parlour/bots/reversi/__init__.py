"""Bots for Reversi."""

from parlour.bots.reversi.strategy import ReversiStrategy
from parlour.bots.search import Effort
from parlour.core.player import Level

STRATEGIES = ReversiStrategy.levels(
    {
        Level.BASIC: Effort(depth=1, noise=3.0),
        Level.TWO: Effort(depth=1, noise=1.5),
        Level.THREE: Effort(depth=1, noise=0.7),
        Level.SMART: Effort(depth=2, noise=0.5),
        Level.FIVE: Effort(depth=2, noise=0.15),
        Level.SIX: Effort(nodes=900),
        Level.SEVEN: Effort(nodes=6000),
        Level.EXPERT: Effort(),
    }
)
