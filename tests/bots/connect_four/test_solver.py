import pytest

from parlour.bots.budget import Budget
from parlour.bots.connect_four import Outcome, search
from parlour.bots.connect_four.position import Position
from parlour.bots.connect_four.pressure import pressing_moves
from parlour.bots.connect_four.solver import Solver
from tests.bots.connect_four import grid as plain

ENDGAMES = [plain.quiet_game(seed, 31 + seed % 11) for seed in range(66)]


@pytest.mark.parametrize("size", [1, 7, 10_007])
def test_scores_match_minimax_however_crowded_the_table(size):
    solver = Solver(search.reaches, size)
    expected = [plain.score(plain.grid_after(columns)) for columns in ENDGAMES]
    assert [solver.score(Position.after(columns)) for columns in ENDGAMES] == expected
    assert min(expected) < 0 < max(expected)
    assert 0 in expected


def test_a_move_is_found_for_the_true_score_and_none_for_more():
    solver = Solver(search.reaches, 10_007)
    for columns in ENDGAMES:
        grid, position = plain.grid_after(columns), Position.after(columns)
        best = plain.score(grid)
        assert plain.move_score(grid, solver.find_move(position, best)) == best
        assert solver.find_move(position, best + 1) is None


def test_interrupted_searches_leave_nothing_false_in_the_table():
    for seed in range(8):
        position = Position.after(plain.quiet_game(seed, 22))
        solver = Solver(search.reaches, 10_007)
        for nodes in range(1, 30):
            with solver.within(nodes):
                solver.score(position)
        assert solver.score(position) == Solver(search.reaches, 10_007).score(position)


def test_an_outer_node_limit_ends_the_blocks_inside_it():
    solver, finished = Solver(search.reaches, 101), 0
    with solver.within(250):
        for _ in range(10):
            with solver.within(100):
                solver.score(Position())
            finished += 1
    assert (finished, solver.nodes) == (2, 250)


@pytest.mark.parametrize("seconds", [-1, 0.01])
def test_a_deadline_ends_a_search_and_the_solver_works_afterwards(seconds):
    solver, score = Solver(search.reaches, 10_007), None
    with solver.during(Budget(seconds)), solver.within(10**9):
        score = solver.score(Position())
    assert score is None
    assert solver.score(Position.after([3, 3, 2, 2])) == 18


def test_pressing_never_gives_up_a_draw():
    solver, choices = Solver(search.reaches, 10_007), 0
    for columns in ENDGAMES:
        grid = plain.grid_after(columns)
        if plain.score(grid) == 0:
            moves = list(pressing_moves(solver, Position.after(columns), Outcome.DRAW))
            assert {plain.move_score(grid, column) for column in moves} == {0}
            choices += any(plain.move_score(grid, c) < 0 for c in plain.open_columns(grid))
    assert choices
