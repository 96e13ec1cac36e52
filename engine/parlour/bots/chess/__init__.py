"""Bots for chess."""

from parlour.bots.chess.levels import STRATEGIES

__all__ = ["STRATEGIES"]
