"""Where Parlour finds the parts of chess."""

from parlour.core.listing import Listing
from parlour.games.chess import PRESETS

LISTING = Listing(
    PRESETS,
    bots="parlour.bots.chess:STRATEGIES",
    board="parlour_tui.boards.chess:ChessView",
    has_review=True,
    formats="parlour.games.chess.records:FORMATS",
)
