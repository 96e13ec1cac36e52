from random import Random

import pytest

from parlour import Level
from parlour.bots.snake import STRATEGIES
from parlour.core.player import NAMED_LEVELS
from tests.games.snake.positions import AMPLE_SECONDS, arrange, play, start

CAREFUL = [Level.SMART, Level.EXPERT]


def choices(level, game, state):
    bots = (STRATEGIES[level](game, Random(seed)) for seed in range(6))
    return {bot.advise(state, 0, AMPLE_SECONDS).move for bot in bots}


def test_basic_heads_for_the_food():
    assert choices(Level.BASIC, *arrange([(3, 3)], food=(6, 3))) == {"down"}


@pytest.mark.parametrize("level", NAMED_LEVELS)
def test_every_level_takes_the_only_way_out(level):
    game, state = arrange([(0, 0), (0, 1), (1, 1), (1, 0)], food=(5, 5))
    assert choices(level, game, state) == {"down"}


def test_only_basic_follows_food_into_a_dead_end():
    body = [(0, 1), (1, 1), (1, 0), (2, 0), (3, 0), (4, 0)]
    game, state = arrange(body, food=(0, 0))
    assert choices(Level.BASIC, game, state) == {"left"}
    assert [choices(level, game, state) for level in CAREFUL] == [{"right"}] * 2


@pytest.mark.parametrize("level", CAREFUL)
def test_careful_bots_shun_a_rivals_head(level):
    game, state = arrange([(3, 2), (3, 1)], [(3, 4), (3, 5), (3, 6)], food=(3, 3))
    assert "right" not in choices(level, game, state)


@pytest.mark.parametrize(("better", "worse"), [("smart", "basic"), ("expert", "basic")])
def test_a_higher_level_wins_most_duels(better, worse):
    matches = [start(2, seed, width=8, height=8, tick_limit=150) for seed in range(5)]
    assert sum(play(match, better, worse).ranks == (1, 2) for match in matches) >= 4


@pytest.mark.parametrize("level", NAMED_LEVELS)
@pytest.mark.parametrize(
    "rules",
    [
        {"width": 5, "height": 5},
        {"width": 6, "height": 1},
        {"width": 5, "height": 5, "food": [[2, 2], [2, 2], [0, 0]]},
    ],
)
def test_a_lone_bot_always_brings_its_game_to_an_end(level, rules):
    assert play(start(**rules), level, until=lambda state: state.ticks == 3000).is_over


@pytest.mark.parametrize("level", NAMED_LEVELS)
@pytest.mark.parametrize(("players", "side"), [(1, 12), (4, 12), (1, 10**6)])
def test_a_bot_with_no_time_or_a_vast_board_still_moves_safely(level, players, side):
    match = start(players, width=side, height=side)
    move = STRATEGIES[level](match.game, Random(0)).advise(match.state, 0, 1e-9).move
    assert move in {"right", "down"}
