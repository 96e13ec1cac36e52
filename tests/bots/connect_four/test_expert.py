import math
from random import Random

import pytest

from parlour.bots.connect_four import Expert, Outcome, Verdict
from parlour.core.errors import IllegalMove, RuleError
from tests.bots.connect_four import grid as plain

# Far more than any of these positions takes, so that a busy machine changes nothing.
AMPLE = 120


def test_it_opens_in_the_centre():
    assert Expert().decide([], AMPLE) == Verdict(3, Outcome.WIN)


def test_it_wins_rather_than_blocks():
    assert Expert().decide([0, 6, 0, 6, 0, 6], AMPLE) == Verdict(0, Outcome.WIN, 1)


def test_it_counts_the_moves_to_a_win():
    verdict = Expert().decide([3, 3, 2, 2], AMPLE)
    assert verdict in (Verdict(1, Outcome.WIN, 2), Verdict(4, Outcome.WIN, 2))


def test_its_endgame_verdicts_match_minimax():
    expert, outcomes = Expert(), set()
    for seed in range(66):
        columns = plain.quiet_game(seed, 31 + seed % 11)
        grid, verdict = plain.grid_after(columns), expert.decide(columns, AMPLE)
        best = plain.score(grid)
        assert verdict.outcome == (best > 0) - (best < 0)
        outcomes.add(verdict.outcome)
        # In a lost endgame this short, the best score is the longest resistance.
        assert plain.move_score(grid, verdict.column) == best
        assert verdict.moves_left == (22 - best - len(columns) // 2 if best > 0 else None)
    assert outcomes == set(Outcome)


@pytest.mark.parametrize("seed", range(10))
def test_from_the_start_it_proves_every_move_and_drives_a_win_home(seed):
    rng, expert, seat = Random(seed), Expert(), seed % 2
    columns, grid, promised = [], plain.EMPTY, Outcome.LOSS
    while True:
        if len(columns) % 2 == seat:
            verdict = expert.decide(columns, AMPLE)
            assert verdict.outcome >= promised
            column, promised = verdict.column, verdict.outcome
        else:
            column = careful_move(grid, rng)
        if plain.wins(grid, column):
            break
        columns.append(column)
        grid = plain.drop(grid, column)
    assert len(columns) % 2 == seat


def careful_move(grid, rng):
    def loses_at_once(column):
        after = plain.drop(grid, column)
        return any(plain.wins(after, reply) for reply in plain.open_columns(after))

    columns = plain.open_columns(grid)
    return min(columns, key=lambda c: (not plain.wins(grid, c), loses_at_once(c), rng.random()))


@pytest.mark.parametrize("seconds", [1e-9, 0.02])
def test_short_of_time_it_still_blocks_and_claims_nothing(seconds):
    assert Expert().decide([0, 6, 0, 6, 0], seconds) == Verdict(0)


def test_with_no_time_it_never_hands_over_a_win_that_it_can_withhold():
    expert = Expert()
    for seed in range(60):
        columns = plain.quiet_game(seed, 12 + seed % 20)
        grid = plain.grid_after(columns)
        afters = {column: plain.drop(grid, column) for column in plain.open_columns(grid)}
        safe = [
            column
            for column, after in afters.items()
            if not any(plain.wins(after, reply) for reply in plain.open_columns(after))
        ]
        assert expert.decide(columns, 1e-9).column in (safe or afters)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ([7], "Move 1 is 7, but the columns are 0 to 6"),
        ([3, -1], "Move 2 is -1"),
        (["3"], "Move 1 is '3'"),
        ([3.0], "Move 1 is 3.0"),
        ([2] * 7, "Move 7 is in column 2, which is full"),
        ([0, 1, 0, 1, 0, 1, 0], "Move 7 ends the game"),
        (plain.quiet_game(0, 42), "Move 42 ends the game"),
    ],
)
def test_impossible_moves_are_refused(columns, message):
    with pytest.raises(IllegalMove, match=message):
        Expert().decide(columns, 1)


@pytest.mark.parametrize("seconds", [0, -1, math.inf, math.nan])
def test_a_senseless_time_is_refused(seconds):
    with pytest.raises(RuleError, match="seconds cannot be"):
        Expert().decide([], seconds)
