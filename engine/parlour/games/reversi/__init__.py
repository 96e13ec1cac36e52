"""Reversi, from Othello's fixed start."""

from parlour.games.reversi.game import Reversi
from parlour.games.reversi.state import State

__all__ = ["Reversi", "State"]
