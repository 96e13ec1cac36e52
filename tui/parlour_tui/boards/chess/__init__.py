"""Chess on screen."""

from parlour_tui.boards.chess.view import ChessView

__all__ = ["ChessView"]
