"""Where Parlour finds the parts of chess."""

from parlour.core.listing import Listing
from parlour.games.chess import PRESETS

LISTING = Listing(
    PRESETS,
    bots="parlour.bots.chess:STRATEGIES",
    board="parlour_tui.boards.chess:ChessView",
    lessons="parlour.games.chess.lessons:LESSONS",
    has_review=True,
    position_editor="parlour.games.chess.fen:edit_position",
    formats="parlour.games.chess.records:FORMATS",
)
