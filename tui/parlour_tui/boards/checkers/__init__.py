"""Checkers on screen."""

from parlour_tui.boards.checkers.view import CheckersView

__all__ = ["CheckersView"]
