"""Where Parlour finds the parts of Snake & Ladder."""

from parlour.core.listing import Listing
from parlour.games.ladders import PRESETS

LISTING = Listing(
    PRESETS,
    bots="parlour.bots.ladders:STRATEGIES",
    board="parlour_tui.boards.ladders:LaddersView",
    lessons="parlour.games.ladders.lessons:LESSONS",
    forecast="parlour.bots.ladders:forecast",
    board_format="parlour.games.ladders.files:FORMAT",
    workshop="parlour_tui.workshop.boards:open_workshop",
)
