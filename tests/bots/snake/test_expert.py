from random import Random

import pytest

from parlour.bots.snake.expert import Expert
from parlour.bots.snake.route import Router
from parlour.bots.snake.streets import lay_streets
from tests.games.snake.positions import AMPLE_SECONDS, play, start


def is_full(match):
    return match.state.covered == match.game.board.area


@pytest.mark.parametrize("seed", range(5))
def test_it_fills_ten_by_ten_in_half_the_steps_of_a_fixed_tour(seed):
    match = play(start(seed=seed, width=10, height=10), "expert", seed=seed)
    assert is_full(match)
    assert match.state.ticks < 1250


@pytest.mark.parametrize("width", range(2, 8))
@pytest.mark.parametrize("height", range(2, 8))
def test_it_fills_boards_of_every_shape_odd_sides_included(width, height):
    assert is_full(play(start(seed=width, width=width, height=height), "expert"))


def test_it_needs_no_memory_of_earlier_ticks():
    assert is_full(play(start(width=8, height=6), "expert", fresh=True))


def test_it_never_loses_for_lack_of_time():
    match = start(width=6, height=6)
    expert = Expert(match.game, Random(0))
    while not match.is_over:
        match.play(expert.advise(match.state, 0, 1e-9).move)
    assert is_full(match)


@pytest.mark.parametrize("seed", range(4))
def test_it_takes_over_a_tangled_snake_and_fills_the_board(seed):
    match = start(seed=seed, width=8, height=8)
    play(match, "smart", seed=seed, until=lambda state: state.covered == 30)
    body = match.state.snakes[0].body
    assert Router(lay_streets(match.game.board), body, None).strays > 10
    assert is_full(play(match, "expert", fresh=seed % 2))


def test_it_drops_its_plan_when_someone_else_steers():
    match = start(width=8, height=8, food=[[0, 7]])
    expert = Expert(match.game, Random(0))
    assert expert.advise(match.state, 0, AMPLE_SECONDS).move == "right"
    match.play("down")
    assert expert.advise(match.state, 0, AMPLE_SECONDS).move == "up"
