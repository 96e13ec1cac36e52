import pickle

import pytest

from parlour import IllegalMove
from parlour.games.ladders.movement import Way
from tests.games.ladders.tables import match_from, match_on, throw

ORDERED = {"dice": 2, "movement": "choice"}


def test_the_walkthrough_ends_with_alice_on_the_goal():
    match = match_on("starter", extra_turn=False)
    rolls = [4, 6, 1, 2, 3, 6, 1, 5, 6, 1, 4, 2, 4, 3, 2]
    cells = [throw(match, roll)[turn % 2] for turn, roll in enumerate(rolls)]
    assert cells == [4, 6, 8, 8, 26, 14, 84, 19, 90, 29, 94, 31, 98, 34, 100]
    assert (match.ranks, match.result) == ((1, 2), "alice wins")


def test_a_snake_takes_a_token_down():
    assert throw(match_from((30, 0), "starter"), 2) == (10, 0)


def test_tokens_share_a_cell():
    assert throw(match_on({}), 4, 4) == (4, 4)


def test_a_move_past_the_goal_is_not_made():
    match = match_from((97, 0))
    assert throw(match, 4) == (97, 0)
    assert match.seat == 1


def test_a_ladder_may_finish():
    match = match_from((77, 0), "classic")
    throw(match, 3)
    assert match.ranks == (1, 2)


@pytest.mark.parametrize(
    ("rules", "roll", "next_seat"),
    [
        ({}, 6, 0),
        ({}, 5, 1),
        ({"extra_turn": False}, 6, 1),
        ({"faces": 8}, 6, 1),
        ({"faces": 8}, 8, 0),
        ({"dice": 2}, "6+6", 0),
        ({"dice": 2}, "6+5", 1),
        ({"dice": 2}, "3+3", 1),
    ],
)
def test_only_the_top_roll_earns_another(rules, roll, next_seat):
    match = match_on({}, **rules)
    throw(match, roll)
    assert match.seat == next_seat


def test_a_six_that_overshoots_rolls_again_but_one_that_finishes_does_not():
    overshot, finished = match_from((97, 0, 0)), match_from((94, 0, 0))
    assert (throw(overshot, 6)[0], overshot.seat) == (97, 0)
    assert (throw(finished, 6)[0], finished.seat) == (100, 1)


def test_the_last_step_rolls_one_die_and_earns_nothing():
    match = match_from((99, 0), dice=2)
    match.apply("roll")
    assert match.game.outcomes(match.state) == ("1", "2", "3", "4", "5", "6")
    assert (throw(match, 6), match.seat) == ((99, 0), 1)
    throw(match, "1+1", 1)
    assert match.ranks == (1, 2)


def test_a_third_six_goes_back_to_where_the_turn_began():
    match = match_from((10, 0), {16: 50}, triple_cancel=True)
    assert throw(match, 6, 6) == (56, 0)
    assert (throw(match, 6), match.seat) == ((10, 0), 1)
    assert throw(match, 6, 6, 1) == (10, 13)


def test_a_third_six_is_cancelled_even_if_it_would_finish():
    assert throw(match_from((82, 0), triple_cancel=True), 6, 6, 6) == (82, 0)


def test_sixes_run_on_without_triple_cancel():
    assert throw(match_on({}), 6, 6, 6, 6, 1) == (25, 0)


def test_an_entry_roll_is_needed_once_and_is_moved():
    match = match_on({}, entry=[1, 4])
    assert throw(match, 3, 4) == (0, 4)
    assert throw(match, 1, 3) == (1, 7)


def test_either_die_counts_for_entry_but_their_sum_does_not():
    assert throw(match_on({}, dice=2, entry=[6]), "3+3", "2+6") == (0, 8)


def test_ordered_dice_take_the_jump_of_each_step():
    match = match_on({3: 30, 5: 2, 35: 70}, **ORDERED)
    throw(match, "3+5")
    ends = {pick: route[-1].end for pick, route in match.game.picks(match.state).items()}
    assert ends == {"sum": 8, "3 then 5": 70, "5 then 3": 2}
    assert match.legal_moves() == list(ends)
    assert throw(match, "3 then 5") == (70, 0)


def test_nothing_is_asked_when_all_picks_end_alike():
    match = match_on({}, **ORDERED)
    assert (throw(match, "3+5"), match.seat) == ((8, 0), 1)


def test_a_step_that_overshoots_is_skipped():
    match = match_from((96, 0), **ORDERED)
    assert throw(match, "6+2", "6 then 2") == (98, 0)
    assert [leg.way for leg in match.state.event.route] == [Way.OVERSHOOT, Way.WALK]


def test_the_first_step_may_finish():
    match = match_from((96, 0), **ORDERED)
    throw(match, "4+1", "4 then 1")
    assert match.ranks == (1, 2)


def test_a_pick_for_other_dice_is_refused():
    match = match_on({3: 30}, **ORDERED)
    throw(match, "3+5")
    with pytest.raises(IllegalMove):
        match.play("3 then 4")


@pytest.mark.parametrize(("chains", "end"), [("once", 20), ("follow", 7)])
def test_chains_are_taken_once_or_followed(chains, end):
    assert throw(match_on({4: 20, 20: 40, 40: 7}, chains=chains), 4) == (end, 0)


def test_the_others_play_on_until_one_is_left():
    match = match_from((90, 99, 98))
    throw(match, 1, 1, 1, 1)
    assert (match.is_over, match.seat) == (False, 2)
    throw(match, 1)
    assert match.ranks == (3, 1, 2)


def test_finish_first_ranks_the_rest_by_cell():
    match = match_from((99, 40, 70, 40), finish="first")
    throw(match, 1)
    assert match.ranks == (1, 3, 2, 3)


def test_leavers_take_the_lowest_free_places():
    match = match_on({}, players=4)
    match.leave(1)
    match.leave(3)
    assert (match.is_over, match.seat) == (False, 0)
    match.leave(0)
    assert match.ranks == (2, 4, 1, 3)


def test_leaving_in_mid_turn_gives_the_next_seat_a_fresh_turn():
    match = match_on({15: 40}, players=3, triple_cancel=True, **ORDERED)
    throw(match, "6+6", "3+5")
    match.leave(0)
    assert (match.seat, match.legal_moves()) == (1, ["roll"])
    assert throw(match, "6+6", "6+6")[1] == 24


def test_somebody_else_leaving_keeps_the_pick_open():
    match = match_on({3: 30}, players=3, **ORDERED)
    throw(match, "3+5")
    match.leave(1)
    assert (throw(match, "3 then 5")[0], match.seat) == (35, 2)


def test_a_finisher_keeps_first_place_when_the_rest_leave():
    match = match_from((99, 5, 5))
    throw(match, 1)
    with pytest.raises(IllegalMove):
        match.leave(0)
    match.leave(1)
    assert match.ranks == (1, 3, 2)


def test_games_and_states_can_cross_to_another_process():
    match = match_on("classic", **ORDERED)
    throw(match, "1+3")
    game, state = pickle.loads(pickle.dumps((match.game, match.state)))
    assert (game, hash(game), state) == (match.game, hash(match.game), match.state)
