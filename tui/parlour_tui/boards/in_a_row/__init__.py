"""The board of Tic-Tac-Toe, Connect Four and Gomoku."""

from parlour_tui.boards.in_a_row.view import InARowView

__all__ = ["InARowView"]
