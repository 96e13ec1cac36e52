"""Where Parlour finds the parts of Tic-Tac-Toe and its relatives."""

from parlour.core.listing import Listing
from parlour.games.in_a_row import PRESETS

LISTING = Listing(
    PRESETS,
    bots="parlour.bots.in_a_row:STRATEGIES",
    board="parlour_tui.boards.in_a_row:InARowView",
    lessons="parlour.games.in_a_row.lessons:LESSONS",
    has_review=True,
    formats="parlour.games.in_a_row.records:FORMATS",
)
