from functools import partial
from itertools import zip_longest
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import make_bot, new_match
from parlour.bots import connect_four
from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import find_lines
from parlour.bots.in_a_row.threats import Attack
from parlour.bots.in_a_row.tracker import LineTracker
from parlour.games.in_a_row import KInARow


class Unreadable(KInARow):
    """The bots cannot know that this changes nothing."""


def position(preset, first, second, **rules):
    match = new_match(preset, **rules)
    for pair in zip_longest(first.split(), second.split()):
        for move in filter(None, pair):
            match.play(move)
    return match


def advice(level, match, seed=0):
    found = make_bot(level, seconds=1, seed=seed).advise(match)
    return found.move, found.reason


@pytest.mark.parametrize("level", ["basic", "smart", "expert"])
def test_every_level_takes_a_win_before_a_block(level):
    assert advice(level, position("tic-tac-toe", "a1 b1", "a2 b2")) == ("c1", "wins now")
    assert advice(level, position("connect-four", "1 1 1", "2 2 2")) == ("1", "wins now")


def test_basic_otherwise_plays_anywhere():
    match = position("tic-tac-toe", "a1 b1", "a2")
    assert {advice("basic", match, seed)[0] for seed in range(60)} == set(match.legal_moves())


@pytest.mark.parametrize("level", ["smart", "expert"])
class TestTactics:
    def test_blocks_a_win(self, level):
        assert advice(level, position("tic-tac-toe", "a1 c3", "a2")) == ("b2", "blocks b2")
        assert advice(level, position("connect-four", "3 3 3", "1 1")) == ("3", "blocks column 3")

    def test_blocks_any_rival_but_not_one_who_left(self, level):
        match = new_match("gomoku", 4, size=9, k=3)
        for move in ["a9", "e9", "a1", "i9", "c9", "g4", "b1", "i1", "e1"]:
            match.play(move)
        assert advice(level, match) == ("c1", "blocks c1")
        match.leave(2)
        assert advice(level, match) == ("b9", "blocks b9")

    @pytest.mark.parametrize("seed", range(3))
    def test_makes_a_fork(self, level, seed):
        move, reason = advice(level, position("connect-four", "3 4", "3 4", width=8), seed)
        assert move in ("2", "5")
        assert reason in ("makes a fork", "wins in 2")

    @pytest.mark.parametrize("seed", range(3))
    def test_stops_a_fork(self, level, seed):
        assert advice(level, position("connect-four", "3 4", "3", width=8), seed)[0] in "125"
        assert advice(level, position("tic-tac-toe", "a1 c3", "b2"), seed)[0] in "b1 a2 c2 b3"

    @pytest.mark.parametrize(("three", "stops"), [("g8 h8 i8", "f8 j8"), ("f6 g7 i9", "e5 h8 j10")])
    def test_stops_an_open_three(self, level, three, stops):
        move, reason = advice(level, position("gomoku", three, "a1 o1"))
        assert move in stops.split()
        assert reason == "stops an open three"


# Two blocked threes and a two, which fours link into a win: g8, then j11.
FOURS = "d8 e8 f8 h9 i10 j12 j13 j14"


def test_expert_finds_a_forced_win_by_fours_and_counts_it_down():
    match = position("gomoku", FOURS, "c8 j15 a1 o1 a15 o15 h1 o8")
    counts = []
    while not match.is_over:
        move, reason = advice("expert", match)
        counts += [reason] * (match.seat == 0)
        match.play(move)
    assert match.ranks == (1, 2)
    assert counts == ["wins in 3", "wins in 2", "wins now"]


def test_expert_finds_a_win_by_two_threes():
    assert advice("expert", position("gomoku", "f8 g8 h6 h7", "a1 o1 a15 o15"))[1] == "wins in 3"


def test_expert_heads_off_a_win_by_fours():
    match = position("gomoku", FOURS, "c8 j15 a1 o1 a15 o15 h1")
    match.play(advice("expert", match)[0])
    tracker = LineTracker(find_lines(15, 15, 5), False, match.state)
    assert Attack(tracker, 0, Budget(1e9), threes=False).quickest() is None


def test_expert_sees_that_it_takes_three_threats_to_beat_two_rivals():
    match = new_match("gomoku", 3, size=7, k=3)
    for move in ["c4", "a1", "g7", "d2", "g1", "a7"]:
        match.play(move)
    while not match.is_over:
        match.play(advice("smart" if match.seat else "expert", match)[0])
    assert (match.ranks, match.ply) == ((1, 2, 2), 10)


def test_expert_admits_what_it_has_not_proven():
    assert advice("expert", position("gomoku", "h8", "h9"))[1] == "best found, unproven"


@pytest.mark.parametrize(
    ("outcome", "moves_left", "reason"),
    [
        (connect_four.Outcome.WIN, 5, "wins in 5"),
        (connect_four.Outcome.WIN, None, "wins with best play"),
        (connect_four.Outcome.DRAW, None, "holds the draw"),
        (connect_four.Outcome.LOSS, None, "resists longest in a lost game"),
        (None, None, "best found, unproven"),
    ],
)
def test_standard_connect_four_goes_to_its_own_solver(monkeypatch, outcome, moves_left, reason):
    def decide(self, columns, seconds):
        assert columns == [3, 0, 6]
        return connect_four.Verdict(4, outcome, moves_left)

    monkeypatch.setattr(connect_four.Expert, "decide", decide)
    assert advice("expert", position("connect-four", "4 7", "1")) == ("5", reason)


def test_only_the_centre_is_played_first_in_connect_four():
    assert advice("expert", new_match("connect-four"))[0] == "4"


@pytest.mark.parametrize("preset", ["tic-tac-toe", "connect-four", "gomoku"])
def test_smart_beats_basic(preset):
    wins = [0, 0]
    for seed in range(6):
        match = new_match(preset)
        bots = [make_bot(level, seconds=9, seed=seed) for level in ("smart", "basic")]
        while not match.is_over:
            match.play(bots[(match.seat + seed) % 2].choose(match))
        if match.state.line:
            wins[(match.state.winner + seed) % 2] += 1
    assert wins[0] >= 4
    assert wins[1] == 0


@settings(max_examples=80)
@given(
    st.sampled_from(["basic", "smart", "expert"]),
    st.tuples(st.integers(3, 20), st.integers(3, 12)),
    st.integers(2, 7),
    st.integers(2, 6),
    st.booleans(),
    st.sampled_from([KInARow, partial(KInARow, exact=True), Unreadable]),
    st.integers(),
)
def test_bots_move_legally_and_on_time_in_any_set_up(
    ticks, level, shape, k, players, gravity, rule, seed
):
    rng, (width, height) = Random(seed), shape
    win_rule = rule(min(k, max(shape)))
    match = new_match(
        "gomoku", players, width=width, height=height, gravity=gravity, win_rule=win_rule
    )
    for _ in range(rng.randrange(width * height)):
        if match.is_over:
            break
        if rng.random() < 0.03:
            match.leave(rng.choice(match.state.live))
        else:
            match.play(rng.choice(match.legal_moves()))
    if match.is_over:
        match.undo()
    start = next(ticks)
    assert make_bot(level, seconds=0.1).choose(match) in match.legal_moves()
    assert next(ticks) - start <= 100
