from random import Random

import pytest

from parlour import new_match
from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.chess import ChessFinder
from parlour.bots.puzzles.maker import find_prover, make_puzzles
from parlour.bots.puzzles.puzzle import PRESETS, PROVEN, Puzzle, built_in, find_built_in, lessons
from parlour.games.catalog import LISTINGS


@pytest.mark.parametrize("preset", PROVEN)
def test_a_year_of_puzzles_ships_and_each_is_played_to_a_win(preset):
    assert len({puzzle.name for puzzle in built_in(preset)}) == len(built_in(preset)) >= 365
    for puzzle in built_in(preset):
        attempt = Attempt(puzzle)
        while attempt.go_on() or (attempt.is_asking and attempt.play(attempt.answer)):
            pass
        assert attempt.is_solved
        assert attempt.match.ranks[attempt.seat] < attempt.match.ranks[1 - attempt.seat]


@pytest.mark.parametrize("preset", PROVEN)
def test_the_first_move_is_the_only_win_and_a_glance_misses_it(preset):
    prover = find_prover(preset)
    for puzzle in built_in(preset)[:60:20]:
        state = Attempt(puzzle).match.state
        assert prover.only_win(state) == puzzle.solution[0] != prover.glance(state)


def test_a_seed_makes_the_shipped_puzzles_again():
    made = [Puzzle.read("reversi", str(each)) for each in make_puzzles("reversi", 2, seed=1)]
    assert made == list(built_in("reversi")[:2])


def solved(puzzle):
    attempt = Attempt(puzzle)
    while attempt.go_on() or (attempt.is_asking and attempt.play(attempt.answer)):
        pass
    assert attempt.is_solved
    return attempt


@pytest.mark.parametrize("preset", sorted({*PRESETS} - {*PROVEN}))
def test_tactics_ship_under_their_own_names_and_take_several_moves(preset):
    shipped = built_in(preset)
    assert len({puzzle.name for puzzle in shipped}) == len(shipped) >= 365
    assert all(len(puzzle.solution) in (3, 5, 7) and puzzle.rating for puzzle in shipped)
    for puzzle in shipped[::10]:
        is_mate = f"mate in {len(puzzle.solution) // 2 + 1}" in puzzle.themes
        assert solved(puzzle).match.is_over == is_mate or preset == "checkers"


def test_a_shot_is_found_in_checkers_and_goes_through_its_line():
    (puzzle,) = make_puzzles("checkers", 1, seed=1)
    assert Puzzle.read("checkers", str(puzzle)) == puzzle == built_in("checkers")[0]


def test_a_fork_is_found_in_chess_and_named():
    finder = ChessFinder(Random(1))
    finder.nodes = (600,)
    before = new_match("chess", fen="r2k4/6pp/8/3N4/8/8/5PPP/6K1 b").state
    puzzle = finder._puzzle_after(before, "d8e8")
    assert (puzzle.solution[::2], puzzle.themes) == (("d5c7", "c7a8"), ("fork", "endgame"))


@pytest.mark.parametrize("preset", [p.name for listing in LISTINGS for p in listing.presets])
def test_every_game_with_decisions_has_lessons_that_can_be_played(preset):
    assert bool(lessons(preset)) == (preset not in ("ladders", "snake-duel"))
    for lesson in lessons(preset):
        solved(find_built_in(lesson.name))
        assert all(Attempt(lesson).play(move) for move in lesson.alternatives)
        assert len(lesson.task) <= 76
