"""Where Parlour finds the parts of Battleship."""

from parlour.core.listing import Listing
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.battleship.game import Battleship

LISTING = Listing(
    (
        Preset(
            name="battleship",
            title="Battleship",
            group="Classics",
            blurb="Hide your fleet, and hunt down theirs.",
            game=Battleship,
            seats=range(2, 3),
            levels={
                Level.BASIC: "Fires anywhere, and then around a hit",
                Level.SMART: "Searches in a pattern, and follows a line",
                Level.EXPERT: "Fires where a ship is likeliest",
            },
            sample=(
                "b2-f2 i4-i7 b5-b7 d9-f9 e5-e6",
                "c3-c7 f9-i9 f4-h4 j1-j3 a10-b10",
                *("e5", "f6", "g4", "d4", "h4", "c2", "f4", "d2", "d8", "e2", "b2", "f2"),
                *("h7", "g2", "e2", "b2", "c5", "g8", "d5", "c8", "c6", "i6", "j6", "h6"),
            ),
        ),
    ),
    bots="parlour.bots.battleship:STRATEGIES",
    board="parlour_tui.boards.battleship:BattleshipView",
    lessons="parlour.games.battleship.lessons:LESSONS",
)
