from itertools import pairwise
from random import Random

import numpy as np
import pytest

from parlour import make_bot, new_match
from parlour.bots.backgammon import boards, train
from parlour.bots.backgammon.network import Network, trained
from parlour.bots.backgammon.stakes import opening_chance
from parlour.bots.review import Grade, expert, review_match
from parlour.bots.search.expectimax import ExpectimaxStrategy
from parlour.games.backgammon.position import OFF, START, plays
from parlour_tui.wording.verdicts import verdict
from tests.games.backgammon.positions import logged, match_at

PATIENT = 600
"""Seconds. The search ends by itself, long before."""


def advice(match):
    return make_bot("expert", PATIENT, seed=1).advise(match)


def test_arrays_reach_the_positions_that_the_rules_do():
    rng, asked, expected = Random(1), [], []
    for _ in range(4):
        position = START
        while position.other[OFF] < 15:
            asked.append((position, dice := tuple(map(int, rng.choice(boards.ROLLS)))))
            expected.append({each.turned() for each in plays(position, dice)})
            position = rng.choice(sorted(expected[-1]))
    positions, rolls = zip(*asked, strict=True)
    found = [set() for _ in asked]
    reached, sources = boards.plays(boards.as_boards(positions), np.array(rolls))
    for board, source in zip(reached.tolist(), sources, strict=True):
        found[source].add(tuple(map(tuple, board)))
    assert found == expected


@pytest.mark.parametrize(("own", "depth"), [({13: 1, 6: 2, 5: 2}, 1), ({3: 1, 2: 2}, 2)])
def test_arrays_look_ahead_as_the_shared_search_does_through_the_rules(own, depth):
    match = match_at(own, {4: 1, 3: 2} if depth == 2 else {18: 1, 6: 2})
    judge, states = expert(match.game), [match.state_at(0)]
    plain = ExpectimaxStrategy.worths(judge, states, depth)
    assert judge.worths(states, depth) == pytest.approx(plain, abs=1e-5)


@pytest.mark.parametrize(
    ("dice", "move", "reason"),
    [
        ((3, 1), "8/5 6/5", "makes the 5-point, safely"),
        ((4, 2), "8/4 6/4", "makes the 4-point, safely"),
        ((6, 5), "24/18 18/13", "runs a back chequer"),
    ],
)
def test_the_expert_knows_the_best_openings_and_says_why(dice, move, reason):
    found = advice(match_at(dice=dice))
    assert (found.move, found.reason) == (move, reason)


def test_a_reason_counts_the_rolls_that_can_hit():
    match = match_at({9: 1, 2: 2}, {24: 1, 6: 2}, (2, 1))
    reason = expert(match.game).reason(match.state, "9/7 7/6")
    assert reason == "starts the 6-point, and leaves 15 shots"


@pytest.mark.parametrize(
    ("own", "moves"),
    [
        ({6: 1, 5: 1}, ["roll"]),
        ({4: 1, 2: 1}, ["double", "take"]),
        ({3: 1, 1: 1}, ["double", "drop"]),
    ],
)
def test_the_cube_is_right_on_a_last_roll_whose_odds_are_known(own, moves):
    """These bear off with 6, 23 and 34 rolls of 36."""
    match = match_at(own, {1: 1}, points=15)
    for move in moves:
        assert advice(match).move == move
        match.apply(move)


def test_a_take_is_explained_by_what_the_score_calls_for():
    match = match_at(points=3, cube=2, owner=0)
    match.play("double")
    assert advice(match).reason == "wins 47% of games, and a take needs about 25%"


def test_the_trailer_doubles_at_once_after_the_crawford_game():
    assert advice(match_at(points=5, scores=(1, 4))).move == "double"


@pytest.mark.parametrize(
    ("needs", "known"), [((2, 1), 0.323), ((3, 2), 0.401), ((5, 3), 0.352), ((7, 1), 0.091)]
)
def test_match_equities_are_near_those_that_rollouts_have_found(needs, known):
    assert opening_chance(*needs, needs[1] == 1) == pytest.approx(known, abs=0.01)


def test_a_won_race_is_not_dawdled_over():
    assert advice(match_at({6: 2, 5: 2, 1: 2}, {12: 1, 6: 13}, (6, 1))).move == "6/off 1/off"


def test_a_review_marks_plays_and_cubes_by_their_own_game_and_keeps_luck_apart(monkeypatch):
    monkeypatch.setattr("parlour.bots.budget.monotonic", lambda: 0.0)
    match = logged("3+1", "8/5 6/5", "double", "take", "3+1", "6/3 3/2", "leave 2", points=15)
    *_, review = review_match(match)
    assert [(m.ply, m.grade, m.luck and m.luck > 0) for _, m in sorted(review.moves.items())] == [
        (1, Grade.GOOD, True),
        (2, Grade.BLUNDER, None),
        (3, Grade.GOOD, None),
        (5, Grade.BLUNDER, True),
    ]
    better = "Better: 8/5 6/5, makes the 5-point, safely"
    assert verdict(match, review.moves[5]) == f"6/2 is a blunder (-16%). {better}"
    assert [move.is_decision for _, move in sorted(review.moves.items())] == [
        True,
        True,
        False,
        True,
    ]
    assert review.luck(1) == review.moves[5].luck


def test_luck_adds_up_to_nothing_over_all_rolls():
    match = new_match("backgammon", position="4HPwATDgc/ABMA")
    game, before = match.game, match.state_at(0)
    rolls = {each: game.play(before, each) for each in game.outcomes(before)}
    lucks = {each: expert(game).luck(before, after, 0) for each, after in rolls.items()}
    assert (sum(lucks.values()), lucks["6+6"] > 0 > lucks["2+1"]) == (
        pytest.approx(0, abs=1e-6),
        True,
    )


def test_training_follows_the_true_slope():
    rng, start = np.random.default_rng(0), boards.as_boards([START])
    sizes = train.SIZES[0], 5, 6
    layers = [rng.normal(size=(n + 1, m)) / 4 for n, m in pairwise(sizes)]
    network, target, way = Network(layers), np.eye(6)[[4]], rng.normal(size=layers[0].shape)
    slope, before = train.gradients(network, start, target)[0], network.prospects(start)[0, 4]
    layers[0] += 1e-6 * way
    change = np.log(before / network.prospects(start)[0, 4])
    assert change == pytest.approx(1e-6 * (slope * way).sum(), rel=1e-3)


def test_the_training_command_writes_weights_of_the_shipped_shape(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "TURNS", 2)
    monkeypatch.setattr(train, "STEPS", 2)
    monkeypatch.setattr("sys.argv", ["train", str(tmp_path / "w.npz"), "--rounds", "2"])
    train.main()
    shipped = [layer.shape for layer in trained().layers]
    assert [layer.shape for layer in np.load(tmp_path / "w.npz").values()] == shipped
