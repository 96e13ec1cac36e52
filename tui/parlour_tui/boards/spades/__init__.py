"""Spades on screen: a card table, seen from the player's own chair."""

from parlour_tui.boards.spades.view import SpadesView

__all__ = ["SpadesView"]
