"""Where Parlour finds the parts of Snake."""

from parlour.core.listing import Listing
from parlour.games.snake import PRESETS

LISTING = Listing(
    PRESETS,
    bots="parlour.bots.snake:STRATEGIES",
    board="parlour_tui.boards.snake:SnakeView",
    lessons="parlour.games.snake.lessons:LESSONS",
)
