from array import array
from itertools import product
from random import Random

import pytest

from parlour.bots.connect_four import search
from parlour.bots.connect_four.position import Position
from parlour.bots.connect_four.solver import Solver
from tests.bots.connect_four import grid as plain


def cells(places):
    return sum(1 << 7 * column + row for column, row in places)


def test_threats_are_the_empty_cells_that_complete_four():
    for seed in range(150):
        columns = plain.quiet_game(seed, 6 + seed % 28)
        grid, side = plain.grid_after(columns), 1 - len(columns) % 2
        assert Position.after(columns).rival_threats == cells(
            (column, row)
            for column, row in product(range(7), range(6))
            if row >= len(grid[column]) and plain.completes_four(grid, side, column, row)
        )


def test_cells_above_stay_in_their_column():
    rng, board = Random(1), list(product(range(7), range(6)))
    for count in range(40):
        chosen = rng.sample(board, count % 10)
        above = [(x, y) for x, y in board if any(x == c and y > r for c, r in chosen)]
        assert search.cells_above(cells(chosen)) == cells(above)


def test_a_line_at_the_top_of_one_column_does_not_undercut_one_in_the_next():
    floor = cells((column, 0) for column in range(1, 5))
    assert search.can_connect(floor, cells((column, 4) for column in range(4)))
    assert not search.can_connect(floor << 1, floor)


def test_follow_up_never_promises_more_than_a_search_without_it_finds(monkeypatch):
    promises = []
    for seed in range(500):
        position = Position.after(plain.quiet_game(seed, 24 + seed % 8))
        discs = position.mine ^ position.filled
        promise = search.follow_up(discs, position.filled, position.rival_threats, position.ply)
        if promise >= 0:
            promises.append((position, promise))
    assert {(each.ply % 2, promise) for each, promise in promises} == {(0, 0), (0, 1), (1, 1)}

    monkeypatch.setattr(search, "follow_up", lambda *_: -search.BIAS)
    solver = Solver(search.reaches, 10_007)
    assert [each for each, promise in promises if solver.reaches(each, 1 - promise)] == []


@pytest.mark.parametrize("limit", [0, 1, 50])
def test_the_search_stops_at_its_node_limit(limit):
    scratch = array("q", [0]) * search.SCRATCH_SIZE
    scratch[search.LIMIT] = limit
    assert search.reaches(array("q", [0]) * 101, scratch, 0, 0, 0, 0, 1) == search.UNKNOWN
    assert scratch[search.NODES] == limit
