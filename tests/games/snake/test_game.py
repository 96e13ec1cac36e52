import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import IllegalMove, RuleError
from parlour.core.options import check_rules
from parlour.core.turn import ChanceTurn
from parlour.games.snake.game import Snakes
from tests.games.snake.positions import arrange, play, start


def test_filling_the_board_wins():
    match = start(width=3, height=1).branch(0)
    for move in ("0,1", "right", "0,2", "right"):
        match.apply(move)
    assert match.result == "Player 1 wins: a full board, scoring 2"
    assert match.game.narrate(match.state, match.names)[-1].text == "The board is full!"


def test_a_lone_snake_that_crashes_has_a_score_and_no_more_moves():
    match = start(food=[[0, 1]])
    match.play("right")
    match.play("up")
    assert match.result == "Player 1 scores 1"
    with pytest.raises(IllegalMove, match="over"):
        match.play("down")


def test_only_round_scores_and_crashes_are_told_and_each_only_once():
    match = start().branch(0)
    meals = [move for col in range(1, 7) for move in (f"0,{col}", "right")]
    for move in (*meals, "5,5", "right", "up"):
        match.apply(move)
    told = [each.text for _, state in match.history() for each in match.game.narrate(state, "a")]
    assert told == ["a reaches 5.", "a hits the wall."]


@settings(max_examples=20)
@given(seed=st.integers(0, 999), players=st.integers(1, 4), side=st.integers(3, 24))
def test_random_food_may_fall_on_exactly_the_free_cells(seed, players, side):
    match = start(players, seed, width=side, height=side + 1)
    play(match, *["basic"] * players, seed=seed, until=lambda state: state.ticks == 60)
    board, state = match.game.board, match.state
    taken = {cell for seat in state.live for cell in state.snakes[seat].body}
    names = {cell: "{},{}".format(*board.position(cell)) for cell in range(board.area)}
    free = [name for cell, name in names.items() if cell not in taken]
    outcomes = match.game.outcomes(state)
    assert list(outcomes) == free
    assert outcomes[-3:] == free[-3:]
    assert [name for name in names.values() if name in outcomes] == free


def test_each_free_cell_is_as_likely_as_any_other():
    waiting = start(width=2, height=2).branch(0)
    counts = Counter(waiting.pick_outcome() for _ in range(900))
    assert counts.keys() == {"0,1", "1,0", "1,1"}
    assert min(counts.values()) > 250


@pytest.mark.parametrize("junk", ["0,0", "18,0", "0,28", "01,1", "1, 1", "1,1\n", "١,١", "up"])
def test_a_log_cannot_put_food_anywhere_else(junk):
    waiting = start().branch(0)
    assert waiting.turn == ChanceTurn()
    with pytest.raises(IllegalMove):
        waiting.apply(junk)


def test_food_falls_on_a_vast_board():
    match = start(width=10**9, height=10**9)
    assert pickle.loads(pickle.dumps(match.state)) == match.state
    assert match.state.food > 10**6


def test_moving_on_from_an_old_state_disturbs_no_other():
    game, state = arrange([(1, 2), (1, 1), (1, 0)])
    up, down = game.play(state, "up"), game.play(state, "down")
    cells = [list(each.snakes[0].body) for each in (state, up, down)]
    assert cells == [[8, 9, 10], [9, 10, 2], [9, 10, 18]]
    assert hash(game.play(state, "up")) == hash(up)


def test_a_very_long_snake_pickles():
    _, state = arrange([(0, col) for col in range(20_000)], width=20_000, height=1)
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(
    ("queued", "accepted"),
    [
        ([], {"up", "down"}),
        (["down"], {"left", "right"}),
        (["down", "left"], set()),
    ],
)
def test_two_turns_may_wait_and_none_may_reverse_or_repeat(queued, accepted):
    match = start()
    match.play("right")
    keys = ("up", "down", "left", "right", "junk")
    assert {key for key in keys if match.game.accepts(match.state, 0, queued, key)} == accepted


def test_the_summary_parts_every_set_up_whose_scores_do_not_compare():
    rules = [{}, {"width": 20}, {"height": 20}, {"speed": "fast"}, {"food": []}, {"tick_limit": 9}]
    summaries = [start(**each).game.summary() for each in rules]
    assert summaries[0] == "28 × 18, normal speed"
    assert len(set(summaries)) == len(rules)


def test_normal_speed_is_ten_ticks_a_second():
    assert start().game.tick_seconds() == 0.1


def test_rules_written_out_build_the_same_game():
    game = start(2, width=3, height=70, speed="slow", tick_limit=9, food=[(69, 2)]).game
    assert Snakes.from_rules(2, game.rules(), Random()) == game


@pytest.mark.parametrize("side", [4, 61])
def test_the_app_offers_fewer_sizes_than_the_library(side):
    assert start(width=side).game.board.width == side
    with pytest.raises(RuleError, match="from 5 to 60"):
        check_rules(Snakes.options, {"width": side})


def test_the_app_takes_a_shorter_list_of_food_than_the_library():
    rules = start(food=[[0, 1]] * 3601).game.rules()
    with pytest.raises(RuleError, match="up to 3,600"):
        check_rules(Snakes.options, rules)
    assert check_rules(Snakes.options, {"food": rules["food"][1:]})["food"] == [[0, 1]] * 3600
