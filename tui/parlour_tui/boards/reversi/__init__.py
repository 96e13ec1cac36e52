"""The board of Reversi."""

from parlour_tui.boards.reversi.view import ReversiView

__all__ = ["ReversiView"]
