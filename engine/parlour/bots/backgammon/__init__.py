"""Bots for backgammon: a network learnt by self-play, on the search for games with dice."""

import os

# Before numpy is imported. Its threads gain little on matrices this small, and take others' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from parlour.bots.backgammon.strategy import BackgammonStrategy
from parlour.bots.effort import Effort
from parlour.core.player import Level

STRATEGIES = BackgammonStrategy.levels(
    {
        Level.BASIC: Effort(depth=0, noise=0.2),
        Level.TWO: Effort(depth=0, noise=0.1),
        Level.THREE: Effort(depth=0, noise=0.066),
        Level.SMART: Effort(depth=0, noise=0.047),
        Level.FIVE: Effort(depth=0, noise=0.033),
        Level.SIX: Effort(depth=0, noise=0.022),
        Level.SEVEN: Effort(depth=0, noise=0.012),
        Level.EXPERT: Effort(),
    }
)
