"""A card game with hidden hands and sealed turns."""

from parlour.core.listing import Listing
from parlour.core.preset import Preset
from parlour_menagerie.rules import Menagerie

PRESET = Preset(
    name="menagerie",
    title="Menagerie",
    blurb="The bigger beast takes the trick.",
    game=Menagerie,
    seats=range(2, 3),
)
LISTING = Listing(
    (PRESET,),
    bots="parlour_menagerie.bots:STRATEGIES",
    board="parlour_menagerie.board:MenagerieView",
)
