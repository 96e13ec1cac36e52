import pickle
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from parlour import Level, make_bot, new_match
from parlour.bots.budget import OutOfBudget
from parlour.bots.reversi import STRATEGIES, patterns, reasons, strategy
from parlour.bots.reversi.solver import Solver
from parlour.bots.search import Effort
from parlour.games.reversi import Reversi, State
from parlour.games.reversi.board import SQUARES, mask_of, squares_in

GAME = Reversi()
AMPLE = 60


def random_states(seed):
    rng, state = Random(seed), GAME.start()
    while not state.is_over:
        yield state
        state = GAME.play(state, rng.choice(GAME.moves(state, state.seat)))


def endgames(count, empty):
    for seed in range(count):
        yield from [each for each in random_states(seed) if sum(each.counts) == 64 - empty][:1]


@cache
def true_margins(state):
    """Play out every line by the rules alone."""
    margins = {}
    for move in GAME.moves(state, state.seat):
        after = replace(GAME.play(state, move), last=None, turned=0)
        if after.is_over:
            lead = after.counts[state.seat] - after.counts[after.seat]
            margins[move] = lead + (64 - sum(after.counts)) * ((lead > 0) - (lead < 0))
        else:
            margins[move] = -max(true_margins(after).values())
    return margins


def true_chances(state):
    return {move: (each > 0) + (each == 0) / 2 for move, each in true_margins(state).items()}


def bot(level=Level.EXPERT, effort=None):
    kinds = strategy.ReversiStrategy.levels({level: effort}) if effort else STRATEGIES
    return kinds[level](GAME, Random(0))


@pytest.mark.parametrize("empty", [1, 2, 4, 7])
def test_the_expert_finds_the_exact_margin_of_every_move(empty):
    for state in endgames(10, empty):
        expert, true = bot(), true_margins(state)
        lines = expert.lines(state, AMPLE)
        assert {expert.write_move(state, line.move): line.margin for line in lines} == true
        best = expert.best_line(state, AMPLE)
        assert best.margin == lines[0].margin == true[expert.write_move(state, best.move)]
        assert best.margin == max(true.values())


def test_the_winner_of_an_early_end_gets_the_empty_squares():
    assert Solver().margin(mask_of("a1"), mask_of("b1")) == 64
    assert Solver().margin(mask_of("b1"), mask_of("a1")) == -64


def test_the_search_and_the_solver_prove_the_same_results():
    for state in endgames(10, 7):
        for judge in (bot(), bot(effort=Effort(nodes=10**6))):
            judged = judge.judge(state, state.seat, AMPLE)
            assert all(each.is_proven for each in judged)
            assert {each.move: each.chance for each in judged} == true_chances(state)


@pytest.mark.parametrize("patience", [0, 10, 40, 100])
def test_a_solver_that_runs_out_of_time_claims_only_what_it_proved(patience, monkeypatch):
    class Hurried(Solver):
        calls = 0

        def bound(self, *question):
            self.calls += 1
            if self.calls > patience:
                raise OutOfBudget
            return super().bound(*question)

    monkeypatch.setattr(strategy, "Solver", Hurried)
    monkeypatch.setattr(strategy, "_LONGEST_ESTIMATE", 0)
    for state in endgames(20, 7):
        expert, chances = bot(), true_chances(state)
        lines = expert.lines(state, AMPLE)
        assert len(lines) == len(chances)
        for line in [*lines, expert.best_line(state, AMPLE)]:
            is_true = expert.chance(line) == chances[expert.write_move(state, line.move)]
            assert is_true or not line.is_proven


def test_a_hint_says_when_the_game_is_decided():
    for state in endgames(20, 4):
        margin = max(true_margins(state).values())
        expected = f"{'wins' if margin > 0 else 'loses'} by {abs(margin)} with best play"
        reason = bot().advise(state, state.seat, AMPLE).reason
        assert reason == (expected if margin else "holds the draw")


def test_features_kept_move_by_move_are_those_of_the_position():
    expert = bot()
    for state in [state for seed in range(5) for state in random_states(seed)]:
        position = expert.position(state)
        for move in expert.tree.quiet_moves(position):
            after = GAME.play(state, expert.write_move(state, move))
            assert expert.tree.play(position, move) == expert.position(after)


def test_mirror_images_are_estimated_alike():
    def estimate(state, mirror):
        sides = (sum(1 << mirror(square) for square in squares_in(side)) for side in state.sides)
        return patterns.estimate(patterns.features_of(*sides), sum(state.counts))

    mirrors = (int, lambda n: n ^ 7, lambda n: n ^ 56, lambda n: n % 8 * 8 + n // 8)
    estimates = [{estimate(state, mirror) for mirror in mirrors} for state in random_states(0)]
    assert all(len(each) == 1 for each in estimates)
    assert len(set.union(*estimates)) > 20


def test_every_move_is_judged_the_best_first():
    state = list(random_states(2))[24]
    judged = bot(Level.SMART).judge(state, state.seat, AMPLE)
    assert sorted(each.move for each in judged) == sorted(GAME.moves(state, state.seat))
    chances = [each.chance for each in judged]
    assert chances == sorted(chances, reverse=True)
    assert 0 < chances[-1] < chances[0] < 1
    assert not any(each.is_proven for each in judged)


def test_a_level_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(STRATEGIES)) == STRATEGIES


def duel(first, second, seconds=1.0, seed=0):
    match, bots = new_match("reversi"), [make_bot(each, seconds, seed) for each in (first, second)]
    while not match.is_over:
        match.play(bots[match.seat].choose(match))
    return match


def test_smart_beats_basic():
    assert sum(duel("basic", "smart", seed=seed).ranks == (2, 1) for seed in range(10)) >= 8


def test_the_lower_levels_ignore_the_clock_and_vary_their_games():
    assert duel("basic", "smart", 1e-9).moves == duel("basic", "smart", AMPLE).moves
    assert len({duel("smart", "smart", seed=seed).moves[:12] for seed in range(4)}) == 4


def test_even_the_weakest_level_takes_a_win_at_once():
    state = State((mask_of("d4 d6"), mask_of("e4 e5")))
    basic = bot(Level.BASIC)
    assert {basic.advise(state, 0, AMPLE).move for _ in range(20)} == {"f4"}


@pytest.mark.parametrize(
    ("mine", "theirs", "move", "discs", "reason"),
    [
        ("c1", "b1 h8", "a1", 0, "takes a corner"),
        ("a1", "b1 h8", "c1", 0, "forces a pass"),
        ("d2", "c2 c3", "b2", 0, "gives up the corner a1"),
        ("b2 c1 f5", "c3 c2 f4", "c4", 0, "guards the corner a1"),
        ("e3", "b2 d3 e4", "c3", 0, "aims at the corner a1"),
        ("e4 d5", "d4 e5", "d3", 1, "keeps the game even"),
        ("e4 d5", "d4 e5", "d3", -9, "heads for a loss by about 9"),
    ],
)
def test_a_reason_says_what_the_move_does(mine, theirs, move, discs, reason):
    sides = mask_of(mine), mask_of(theirs)
    assert reasons.purpose(*sides, SQUARES[move], discs * patterns.DISC) == reason
