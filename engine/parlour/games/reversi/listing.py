"""Where Parlour finds the parts of Reversi."""

from parlour.core.listing import Listing
from parlour.core.player import EIGHT_LEVELS
from parlour.core.preset import Preset
from parlour.games.reversi.game import Reversi

_SAMPLE = "f5 d6 c3 d3 c4 f4 c5 b3 c2 e6 c6 b4 b5 d2 e3 a6 c1 b6"

LISTING = Listing(
    (
        Preset(
            name="reversi",
            title="Reversi",
            group="Classics",
            blurb="Trap discs to turn them. Most discs wins.",
            game=Reversi,
            seats=range(2, 3),
            levels=EIGHT_LEVELS,
            sample=tuple(_SAMPLE.split()),
        ),
    ),
    bots="parlour.bots.reversi:STRATEGIES",
    board="parlour_tui.boards.reversi:ReversiView",
    lessons="parlour.games.reversi.lessons:LESSONS",
    has_review=True,
    formats="parlour.games.reversi.records:FORMATS",
)
