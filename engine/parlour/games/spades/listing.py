"""Where Parlour finds the parts of Spades."""

from parlour.core.listing import Listing
from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.spades.game import Spades

_SAMPLE = (
    "AS QS 9S 4S KH JH 7H AD TD 3D QC 8C 5C KS 7S 2S QH 9H 4H 2H JD 8D 6D KC TC 3C"
    " JS 8S 5S AH 6H 3H KD QD 5D 2D 9C 7C 4C TS 6S 3S TH 8H 5H 9D 7D 4D AC JC 6C 2C",
    *("4", "2", "3", "2", "7H", "2H", "AH", "5H", "KD", "4D", "3D", "6D", "QD", "7D", "AD", "8D"),
    *("QC", "KC", "4C"),
)

LISTING = Listing(
    (
        Preset(
            name="spades",
            title="Spades",
            group="Classics",
            blurb="Bid your tricks, and trust your partner.",
            game=Spades,
            seats=range(4, 5),
            levels={
                Level.BASIC: "Bids soundly, but plays most cards on a whim",
                Level.TWO: "Knows what to do, and is often careless",
                Level.THREE: "Plays soundly, with a slip now and then",
                Level.SMART: "Keeps to good rules of thumb",
                Level.FIVE: "Imagines a few deals before each card",
                Level.SIX: "Imagines many, and plays to the score",
                Level.SEVEN: "Weighs its bids in the same way",
                Level.EXPERT: "Reads the other hands from their bids",
            },
            sample=_SAMPLE,
        ),
    ),
    bots="parlour.bots.spades:STRATEGIES",
    board="parlour_tui.boards.spades:SpadesView",
    lessons="parlour.games.spades.lessons:LESSONS",
)
