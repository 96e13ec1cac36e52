"""Where Parlour finds the parts of checkers."""

from parlour.core.listing import Listing
from parlour.core.player import EIGHT_LEVELS
from parlour.core.preset import Preset
from parlour.games.checkers.game import Checkers

LISTING = Listing(
    (
        Preset(
            name="checkers",
            title="Checkers",
            group="Classics",
            blurb="Jump, be crowned, and clear the board.",
            game=Checkers,
            seats=range(2, 3),
            levels=EIGHT_LEVELS,
            sample=(
                *("11-15", "23-19", "8-11", "22-17", "4-8", "17-13", "15-18", "24-20"),
                *("11-15", "28-24", "8-11", "26-23", "9-14", "31-26", "6-9", "13x6", "2x9"),
            ),
        ),
    ),
    bots="parlour.bots.checkers:STRATEGIES",
    board="parlour_tui.boards.checkers:CheckersView",
    lessons="parlour.games.checkers.lessons:LESSONS",
    has_review=True,
    formats="parlour.games.checkers.records:FORMATS",
)
