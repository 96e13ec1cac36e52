from functools import cache
from math import inf
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from parlour import Level
from parlour.bots.ladders import STRATEGIES
from parlour.bots.ladders.odds import solve
from parlour.core.player import NAMED_LEVELS
from parlour.games.ladders.board import Board
from parlour.games.ladders.checks import BoardError, find_faults
from parlour.games.ladders.movement import Movement, Way
from parlour.games.ladders.state import Phase, State
from tests.games.ladders.tables import explore, match_on, small_movements

ORDERED = {"dice": 2, "movement": "choice"}
TABLE = [
    pytest.param(board, rules, level, turns, id=f"{board}-{rules}-{level}")
    for rules, level, *figures in [
        ({"extra_turn": False}, Level.BASIC, 58.7111, 39.2251),
        ({}, Level.BASIC, 49.0300, 32.7994),
        ({"triple_cancel": True}, Level.BASIC, 50.1783, 33.4440),
        ({"entry": [6]}, Level.BASIC, 53.8061, 37.6844),
        ({"entry": [1, 6]}, Level.BASIC, 51.3911, 33.4569),
        ({"dice": 2}, Level.BASIC, 38.0376, 23.0189),
        ({"dice": 2, "entry": [6]}, Level.BASIC, 40.0456, 24.9523),
        (ORDERED, Level.SMART, 13.8191, 11.5688),
        (ORDERED, Level.EXPERT, 13.1415, 10.9743),
    ]
    for board, turns in zip(("starter", "classic"), figures, strict=True)
]


@pytest.mark.parametrize(("board", "rules", "level", "turns"), TABLE)
def test_expected_turns_match_the_known_figures(board, rules, level, turns):
    odds = solve(match_on(board, **rules).game.movement, level)
    assert round(odds.expected_turns, 4) == turns
    assert sum(turn * chance for turn, chance in enumerate(odds.lengths)) == pytest.approx(
        turns, abs=1e-4
    )


@pytest.mark.parametrize(("board", "rules", "level", "turns"), TABLE)
def test_seeded_games_agree_with_the_known_figures(board, rules, level, turns):
    game, rng = match_on(board, **rules).game, Random(1)
    bot = STRATEGIES[level](game, rng)

    # The rules are pure, so remembering their answers buys many more games in the same time.
    @cache
    def results(cell, anchor, streak):
        state = game.play(State((cell, 0), (0, 0), anchor=anchor, streak=streak), "roll")
        spots = []
        for outcome in game.outcomes(state):
            after = game.play(state, outcome)
            if after.phase is Phase.PICK:
                after = game.play(after, bot.advise(after, 0, 1).move)
            end, again = after.cells[0], after.event.again
            counted = again and game.movement.triple_cancel
            spots.append(((end, anchor, after.streak) if counted else (end, end, 0), not again))
        return spots

    lengths = []
    for _ in range(5000):
        spot, length = (0, 0, 0), 0
        while spot[0] != 100:
            spots = results(*spot)
            spot, ended = spots[int(rng.random() * len(spots))]
            length += ended
        lengths.append(length)
    assert abs(fmean(lengths) - turns) < 3 * stdev(lengths) / len(lengths) ** 0.5


def test_the_shortest_classic_game_is_seven_turns():
    odds = solve(match_on("classic", extra_turn=False).game.movement)
    assert odds.fewest_turns == 7
    assert [chance > 0 for chance in odds.lengths[:8]] == [False] * 7 + [True]


@settings(max_examples=120)
@given(small_movements(), st.sampled_from(list(NAMED_LEVELS)))
def test_the_odds_of_any_rules_match_playing_out_every_roll(movement, level):
    assume(not find_faults(movement))
    odds = solve(movement, level)
    assume(odds.expected_turns < inf)
    game, graph = explore(movement)
    bot, goal = STRATEGIES[level](game, Random(0)), movement.board.goal
    index = {spot: number for number, spot in enumerate(graph)}
    onward, closing = np.zeros((2, len(graph), len(graph)))
    finishing, landings = np.zeros(len(graph)), np.zeros((len(graph), goal + 1))
    for spot, rolls in graph.items():
        for state, picks in rolls:
            after, route = picks[bot.advise(state, 0, 1).move if len(picks) > 1 else "sum"]
            if after[0] == goal:
                finishing[index[spot]] += 1 / len(rolls)
            else:
                (onward if after[2] else closing)[index[spot], index[after]] += 1 / len(rolls)
            for leg in route:
                if leg.way in (Way.WALK, Way.LADDER, Way.SNAKE):
                    landings[index[spot], leg.end] += 1 / len(rolls)

    # A whisper of leakage keeps spots that this level never comes to from being singular.
    same = np.eye(len(graph)) * (1 + 1e-13)
    stays = np.linalg.inv(same - onward - closing)[0]
    assert odds.expected_turns == pytest.approx(stays @ (closing.sum(axis=1) + finishing))
    assert odds.visits == pytest.approx(stays @ landings, rel=1e-6, abs=1e-9)
    whole_turn, standing = np.linalg.inv(same - onward), same[0]
    for chance in odds.lengths[1:6]:
        assert chance == pytest.approx(standing @ whole_turn @ finishing, abs=1e-9)
        standing = standing @ whole_turn @ closing


@settings(max_examples=60)
@given(small_movements().filter(lambda movement: movement.ordered))
def test_no_way_of_picking_beats_the_expert_or_the_fewest_turns(movement):
    assume(not find_faults(movement))
    odds = solve(movement)
    assume(odds.expected_turns < 8)
    graph = {
        spot: [[after for after, _ in picks.values()] for _, picks in rolls]
        for spot, rolls in explore(movement)[1].items()
    }

    def settle(luck):
        turns, last = dict.fromkeys(graph, 0), None
        while last != pytest.approx(turns[0, 0, 0], abs=1e-9) or last < 1:
            last = turns[0, 0, 0]
            for _ in range(3):
                for spot, rolls in graph.items():
                    turns[spot] = luck(
                        [min(turns.get(to, 0) + (not to[2]) for to in picks) for picks in rolls]
                    )
        return last

    assert odds.expected_turns == pytest.approx(settle(fmean))
    if not movement.extra_turn or movement.triple_cancel:
        assert odds.fewest_turns == settle(min)


def test_a_marathon_keeps_its_precision():
    # Only a run of 2s gets through, and any 1 goes back to cell 1.
    board = Board(201, tuple((head, 1) for head in range(2, 201, 2)))
    odds = solve(Movement(board=board, faces=2, extra_turn=False))
    assert odds.expected_turns == pytest.approx(2**101 - 1, rel=1e-12)
    assert (odds.fewest_turns, len(odds.lengths)) == (101, 16_001)


def test_a_faulty_board_has_no_odds():
    with pytest.raises(BoardError, match="loop"):
        solve(Movement(board=Board(100, ((20, 50), (50, 20)))))
