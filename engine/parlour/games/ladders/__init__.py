"""Snake & Ladder."""

from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.ladders.board import MAX_SIZE
from parlour.games.ladders.game import ROLL, Ladders

_SEATS = range(2, MAX_SIZE // 2 + 1)
_CLASSIC = {"board": "classic"}

_LEVELS = {
    Level.BASIC: "Always moves the sum of the dice",
    Level.SMART: "Given a choice, steps around the snakes",
    Level.EXPERT: "Given a choice, takes the quickest way home",
}

PRESETS = (
    Preset(
        name="ladders",
        title="Snake & Ladder",
        group="Dice",
        blurb="Roll, climb, slide, and race to the top.",
        game=Ladders,
        seats=_SEATS,
        levels=_LEVELS,
        with_skill="ladders-choice",
        skill_offer="Use ordered dice, where skill counts",
        sample=tuple(move for face in "14255262" for move in (ROLL, face)),
        sample_rules=_CLASSIC,
    ),
    Preset(
        name="ladders-choice",
        title="Ladders with Choice",
        group="Dice",
        blurb="Two dice, and you pick the order.",
        game=Ladders,
        seats=_SEATS,
        rules={"dice": 2, "movement": "choice"},
        levels=_LEVELS,
        sample=(ROLL, "1+6", "1 then 6", ROLL, "3+1", "3 then 1", ROLL, "5+2", "sum", ROLL, "3+4"),
        sample_rules=_CLASSIC,
    ),
)
