"""How Snake looks."""

from parlour_tui.boards.snake.view import SnakeView

__all__ = ["SnakeView"]
