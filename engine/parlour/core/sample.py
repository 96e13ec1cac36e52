"""The position that stands for a preset in the lobby."""

from random import Random
from typing import Any

from parlour.core.match import Match
from parlour.core.preset import Preset


def sample(preset: Preset) -> Match[Any]:
    """Return the match that `preset.sample` leads to, for the usual number of players.

    It is the same every time, and no bot is asked. A preset with an `obstacle` raises `RuleError`.
    """
    rng = Random(0)
    game = preset.build(preset.seats[0], preset.sample_rules, rng)
    match = Match(game, rng=rng, preset=preset.name)
    for move in preset.sample:
        match.apply(move)
    match.settle()
    return match
