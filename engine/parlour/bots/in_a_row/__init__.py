"""Bots for pieces in a row, on any board, under any win rule, for any number of players."""

from parlour.bots.effort import Effort
from parlour.bots.in_a_row.levels import Basic, Beginner, Expert, Planner, Smart
from parlour.core.player import Level

STRATEGIES = {
    Level.BASIC: Basic,
    **Beginner.levels(
        {Level.TWO: Effort(depth=1, noise=1.35), Level.THREE: Effort(depth=1, noise=0.4)}
    ),
    Level.SMART: Smart,
    **Planner.levels(
        {
            Level.FIVE: Effort(nodes=500),
            Level.SIX: Effort(nodes=2500),
            Level.SEVEN: Effort(nodes=12_000),
        }
    ),
    Level.EXPERT: Expert,
}
