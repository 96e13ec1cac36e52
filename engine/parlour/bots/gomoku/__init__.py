"""The search for five in a row between two players, on boards of up to 20 × 20."""

from parlour.bots.gomoku.thinker import Thinker, Verdict

__all__ = ["Thinker", "Verdict"]
