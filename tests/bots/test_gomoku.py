"""Gomoku's own search."""

from itertools import product
from random import Random

import pytest

from parlour import make_bot, new_match
from parlour.bots.budget import Budget
from parlour.bots.compiler import OFF_SWITCH, fastest
from parlour.bots.gomoku import Thinker, patterns, search
from parlour.bots.gomoku.patterns import Shape


def scattered(seed, count, side=9):
    cells = Random(seed).sample(list(product(range(side), repeat=2)), count)
    return [(*cell, number % 2) for number, cell in enumerate(cells)]


@pytest.mark.parametrize(
    ("run", "shape"),
    [
        ("..xx*xx..", Shape.FIVE),
        ("..xx*x...", Shape.OPEN_FOUR),
        ("x.xx*.xx.", Shape.OPEN_FOUR),
        (".oxx*x...", Shape.FOUR),
        ("...x*x...", Shape.WIDE_THREE),
        (".o.x*x...", Shape.OPEN_THREE),
        (".x.x*....", Shape.OPEN_THREE),
        (".o.x*x.o.", Shape.THREE),
        ("...x*....", Shape.WIDE_TWO),
        ("####*x...", Shape.TWO),
        (".oxx*xo..", Shape.DEAD),
    ],
)
def test_the_shape_that_a_stone_would_make(run, shape):
    window = sum(".xo#".index(char) << 2 * n for n, char in enumerate(run.replace("*", ".")))
    assert patterns.shapes()[window] & search.PATTERN == shape


@pytest.mark.parametrize("seed", range(20))
def test_the_kept_count_of_winning_cells_is_what_the_board_has(seed):
    def run_through(cell, way, side):
        ends = (
            next(n for n in range(1, 10) if board.get(step(cell, way, sign * n)) != side)
            for sign in (1, -1)
        )
        return sum(ends) - 1

    def step(cell, way, far):
        return cell[0] + far * way[0], cell[1] + far * way[1]

    stones = scattered(seed, 50)
    board, state = (
        {(row, column): side for row, column, side in stones},
        Thinker((9, 9), stones).state,
    )
    for side in (0, 1):
        fives = sum(
            any(run_through(cell, way, side) >= 5 for way in ((0, 1), (1, 0), (1, 1), (1, -1)))
            for cell in product(range(9), repeat=2)
            if cell not in board
        )
        assert state[search.SUMS + side] // search.FIVE % 32 == fives


def test_the_compiled_search_finds_the_same(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.delenv(OFF_SWITCH, raising=False)
    assert fastest(search.search, wait=True) is not search.search
    thinkers = [Thinker((15, 15), scattered(seed, 8)) for seed in range(5)]
    compiled = [each.think(Budget(nodes=1500)) for each in thinkers]
    monkeypatch.setenv(OFF_SWITCH, "1")
    assert [each.think(Budget(nodes=1500)) for each in thinkers] == compiled


@pytest.mark.parametrize("size", [(15, 15), (20, 20), (6, 20)])
def test_level_seven_beats_smart_on_any_board(size):
    match = new_match("gomoku", width=size[0], height=size[1])
    bots = make_bot("7", seed=1), make_bot("smart", seed=1)
    while not match.is_over:
        match.play(bots[match.seat].choose(match))
    assert match.ranks == (1, 2)
