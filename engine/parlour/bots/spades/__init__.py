"""Bots for Spades, which see only their own hand."""

from parlour.bots.effort import Effort
from parlour.bots.spades.strategies import Bidder, Expert, Planner, Steady
from parlour.core.player import Level

STRATEGIES = {
    **Steady.levels(
        {
            Level.BASIC: Effort(noise=0.95),
            Level.TWO: Effort(noise=0.65),
            Level.THREE: Effort(noise=0.4),
            Level.SMART: Effort(),
        }
    ),
    **Planner.levels({Level.FIVE: Effort(nodes=12), Level.SIX: Effort(nodes=40)}),
    **Bidder.levels({Level.SEVEN: Effort(nodes=72)}),
    **Expert.levels({Level.EXPERT: Effort(nodes=600)}),
}
