"""Snake & Ladder."""

from parlour.core.preset import Preset
from parlour.games.ladders.board import MAX_SIZE
from parlour.games.ladders.game import Ladders

_SEATS = range(2, MAX_SIZE // 2 + 1)

PRESETS = (
    Preset(
        name="ladders",
        title="Snake & Ladder",
        blurb="Roll, climb, slide, and race to the top.",
        game=Ladders,
        seats=_SEATS,
        with_skill="ladders-choice",
        skill_offer="Use ordered dice, where skill counts",
    ),
    Preset(
        name="ladders-choice",
        title="Ladders with Choice",
        blurb="Two dice, and you pick the order.",
        game=Ladders,
        seats=_SEATS,
        rules={"dice": 2, "movement": "choice"},
    ),
)
