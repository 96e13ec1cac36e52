"""Arcade Snake, alone or against rivals."""

from parlour.core.preset import Preset
from parlour.games.snake import samples
from parlour.games.snake.game import Snakes
from parlour.games.snake.setup import DUEL_TICKS, MAX_PLAYERS

PRESETS = (
    Preset(
        name="snake",
        title="Snake",
        blurb="Eat, grow, and mind your own tail.",
        game=Snakes,
        seats=range(1, 2),
        sample=samples.SOLO,
        sample_rules=samples.SOLO_RULES,
    ),
    Preset(
        name="snake-duel",
        title="Snake Duel",
        blurb="Up to four snakes, and the last one wins.",
        game=Snakes,
        seats=range(2, MAX_PLAYERS + 1),
        rules={"tick_limit": DUEL_TICKS},
        sample=samples.DUEL,
        sample_rules=samples.DUEL_RULES,
    ),
)
