"""Chess. Importing this package does not import python-chess: building a game does."""

from parlour.games.chess.game import PRESETS, Chess
from parlour.games.chess.state import Ending, Position, State

__all__ = ["PRESETS", "Chess", "Ending", "Position", "State"]
