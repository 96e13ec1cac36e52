"""Tic-Tac-Toe, Connect Four, Gomoku, and every game between them."""

from parlour.games.in_a_row.board import Board
from parlour.games.in_a_row.plain import MoveResult, TicTacToe
from parlour.games.in_a_row.presets import PRESETS
from parlour.games.in_a_row.win_rules import FullLine, KInARow, WinRule

__all__ = ["PRESETS", "Board", "FullLine", "KInARow", "MoveResult", "TicTacToe", "WinRule"]
