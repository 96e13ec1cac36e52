"""The three well-known games of the family."""

from collections.abc import Mapping
from random import Random
from typing import Any

from parlour.core.game import Game
from parlour.core.player import EIGHT_LEVELS, Level
from parlour.core.preset import Preset
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.setup import SEATS, spell_out_size


class _GridPreset(Preset):
    """Lets a player's `size` override the preset's `width` and `height`, though not their own."""

    def build(self, players: int, rules: Mapping[str, object], rng: Random) -> Game[Any]:
        return super().build(players, spell_out_size(rules), rng)

    def is_standard(self, rules: Mapping[str, object]) -> bool:
        return super().is_standard(spell_out_size(rules))


_GOMOKU_ATTACK = "h8 i7 i9 g7 h7 h6 g9 f8 e9 f9 j10 k11 h10 h9 i11 j12 j8 g11 i10"

PRESETS: tuple[Preset, ...] = (
    _GridPreset(
        name="tic-tac-toe",
        title="Tic-Tac-Toe",
        group="In a row",
        blurb="Noughts and crosses, on any size of board.",
        game=InARow,
        seats=SEATS,
        rules={"width": 3, "height": 3},
        levels={
            Level.BASIC: "Plays almost at random, but takes a win",
            Level.TWO: "Blocks a line, if it notices",
            Level.SMART: "Blocks every line, and makes forks",
            Level.EXPERT: "Cannot be beaten on three by three",
        },
        sample=("a1", "b2", "c3", "c1", "a3"),
    ),
    _GridPreset(
        name="connect-four",
        title="Connect Four",
        group="In a row",
        blurb="Drop discs and line up four.",
        game=InARow,
        seats=SEATS,
        rules={"width": 7, "height": 6, "k": 4, "gravity": True},
        levels=EIGHT_LEVELS,
        sample=tuple("4444353352265"),
    ),
    _GridPreset(
        name="gomoku",
        title="Gomoku",
        group="In a row",
        blurb="Five in a row on a wide open board.",
        game=InARow,
        seats=SEATS,
        rules={"width": 15, "height": 15, "k": 5},
        levels=EIGHT_LEVELS,
        sample=tuple(_GOMOKU_ATTACK.split()),
    ),
)
