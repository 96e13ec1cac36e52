"""Battleship on screen."""

from parlour_tui.boards.battleship.view import BattleshipView

__all__ = ["BattleshipView"]
