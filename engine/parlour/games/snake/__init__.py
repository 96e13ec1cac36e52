"""Arcade Snake, alone or against rivals."""

from parlour.core.player import Level
from parlour.core.preset import Preset
from parlour.games.snake import samples
from parlour.games.snake.game import Snakes
from parlour.games.snake.setup import DUEL_TICKS, MAX_PLAYERS

_LEVELS = {
    Level.BASIC: "Heads straight for the food",
    Level.SMART: "Keeps a way out, and shuns other heads",
    Level.EXPERT: "Plans ahead, and is very hard to trap",
}

PRESETS = (
    Preset(
        name="snake",
        title="Snake",
        group="Arcade",
        blurb="Eat, grow, and mind your own tail.",
        game=Snakes,
        seats=range(1, 2),
        levels=_LEVELS,
        sample=samples.SOLO,
        sample_rules=samples.SOLO_RULES,
    ),
    Preset(
        name="snake-duel",
        title="Snake Duel",
        group="Arcade",
        blurb="Up to four snakes, and the last one wins.",
        game=Snakes,
        seats=range(2, MAX_PLAYERS + 1),
        rules={"tick_limit": DUEL_TICKS},
        levels=_LEVELS,
        sample=samples.DUEL,
        sample_rules=samples.DUEL_RULES,
    ),
)
