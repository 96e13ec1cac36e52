"""How Snake & Ladder looks."""

from parlour_tui.boards.ladders.view import LaddersView

__all__ = ["LaddersView"]
