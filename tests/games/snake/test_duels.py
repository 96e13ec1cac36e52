import pytest

from parlour import RuleError
from parlour.core.turn import Over, Tick
from parlour.games.snake.state import Cause
from tests.games.snake.positions import arrange, start

NAMES = ["alice", "bob", "carol", "dave"]
FAR = [(7, 0)]


def causes(state):
    return [snake.fate and snake.fate.cause for snake in state.snakes]


def test_snakes_start_in_different_corners_and_can_all_coast():
    match = start(4, width=6, height=5)
    heads = [match.game.board.position(snake.body.head) for snake in match.state.snakes]
    assert heads == [(0, 0), (4, 5), (0, 5), (4, 0)]
    for _ in range(4):
        match.play(" ".join(match.game.coast(match.state, seat) for seat in range(4)))
    assert match.turn == Tick((0, 1, 2, 3))


def test_a_board_needs_a_corner_for_each_snake():
    with pytest.raises(RuleError, match="no corner for each"):
        start(3, width=1, height=5)


def test_heads_that_meet_both_die_and_leave_the_food():
    game, state = arrange([(0, 0)], [(0, 2)], food=(0, 1))
    after = game.play(state, "right left")
    assert causes(after) == [Cause.HEAD_ON] * 2
    assert (after.food, after.eaten, game.turn(after)) == (state.food, 0, Over((1, 1)))
    assert game.result(after, (1, 1), NAMES[:2]) == "Draw"


@pytest.mark.parametrize("length", [1, 2, 3])
def test_heads_that_swap_both_die(length):
    game, state = arrange([(0, 2), (0, 1), (0, 0)][:length], [(0, 3), (0, 4), (0, 5)][:length])
    assert causes(game.play(state, "right left")) == [Cause.HEAD_ON] * 2


def test_snakes_that_die_together_rank_by_score():
    game, state = arrange([(0, 0)], [(0, 2), (0, 3)])
    assert game.turn(game.play(state, "right left")) == Over((2, 1))


def test_a_rivals_body_kills_only_the_one_who_hits_it():
    game, state = arrange([(1, 1)], [(0, 2), (0, 1), (0, 0)])
    after = game.play(state, "up right")
    assert causes(after) == [Cause.RIVAL, None]
    assert [remark.text for remark in game.narrate(after, NAMES)] == ["alice runs into bob."]


@pytest.mark.parametrize(("food", "cause"), [((5, 5), None), ((0, 2), Cause.RIVAL)])
def test_a_rivals_tail_is_free_unless_it_eats(food, cause):
    game, state = arrange([(1, 0)], [(0, 1), (0, 0)], food=food)
    assert causes(game.play(state, "up right")) == [cause, None]


def test_a_snake_that_dies_on_the_food_does_not_keep_its_tail():
    game, state = arrange([(1, 0)], [(0, 1), (0, 0)], [(0, 3)], food=(0, 2))
    assert causes(game.play(state, "up right left")) == [None, Cause.HEAD_ON, Cause.HEAD_ON]


def test_a_dead_snake_blocks_on_its_last_tick_and_then_leaves_the_board():
    game, state = arrange([(0, 1), (1, 1), (2, 1)], [(1, 0)], [(1, 3)], FAR)
    state = game.play(state, "up right left right")
    assert causes(state) == [Cause.WALL, Cause.RIVAL, None, None]
    assert "1,1" in game.outcomes(state)
    assert game.turn(game.play(state, "left right")) == Tick((2, 3))


def test_a_later_death_outranks_a_higher_score():
    game, state = arrange([(0, 2), (0, 1), (0, 0)], [(1, 5)], FAR)
    state = game.play(game.play(state, "up up right"), "up right")
    assert game.turn(state) == Over((3, 2, 1))


def test_the_tick_limit_ends_a_stalemate_by_score():
    match = start(2, tick_limit=2, food=[[17, 26]])
    match.play("right left")
    match.play("right left")
    assert match.ranks == (2, 1)
    assert match.game.narrate(match.state, NAMES)[-1].text == "Time is up."


def test_a_duel_always_has_a_tick_limit():
    assert start(2).game.tick_limit == 3000
    assert start(1).game.tick_limit is None


def test_whoever_leaves_first_comes_last_whatever_the_score():
    match = start(3, food=[[0, 1]])
    match.play("right left down")
    match.leave(0)
    assert match.turn == Tick((1, 2))
    match.leave(2)
    assert match.ranks == (3, 1, 2)
