import pytest

from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.maker import find_prover, make_puzzles
from parlour.bots.puzzles.puzzle import PRESETS, Puzzle, built_in


@pytest.mark.parametrize("preset", PRESETS)
def test_a_year_of_puzzles_ships_and_each_is_played_to_a_win(preset):
    assert len({puzzle.name for puzzle in built_in(preset)}) == len(built_in(preset)) >= 365
    for puzzle in built_in(preset):
        attempt = Attempt(puzzle)
        while attempt.go_on() or (attempt.is_asking and attempt.play(attempt.answer)):
            pass
        assert attempt.is_solved
        assert attempt.match.ranks[attempt.seat] < attempt.match.ranks[1 - attempt.seat]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_first_move_is_the_only_win_and_a_glance_misses_it(preset):
    prover = find_prover(preset)
    for puzzle in built_in(preset)[:60:20]:
        state = Attempt(puzzle).match.state
        assert prover.only_win(state) == puzzle.solution[0] != prover.glance(state)


def test_a_seed_makes_the_shipped_puzzles_again():
    made = [Puzzle.read("reversi", str(each)) for each in make_puzzles("reversi", 2, seed=1)]
    assert made == list(built_in("reversi")[:2])
