"""Backgammon on screen."""

from parlour_tui.boards.backgammon.view import BackgammonView

__all__ = ["BackgammonView"]
