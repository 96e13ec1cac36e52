from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from parlour import new_match
from parlour.bots.ladders.odds import solve
from parlour.games.ladders.board import Board
from parlour.games.ladders.checks import find_faults, find_warnings


def generated(seed, **rules):
    return new_match("ladders", seed=seed, **rules).game


def crosses(board, first, second):
    def side(line, cell):
        (ax, ay), (bx, by), (x, y) = map(board.locate, (*line, cell))
        return (bx - ax) * (y - ay) - (by - ay) * (x - ax)

    return all(
        side(line, other.start) * side(line, other.end) < 0
        for line, other in ((first, second), (second, first))
    )


def assert_meets_every_rule(game, size, snakes, ladders):
    board = game.board
    assert (board.goal, len(board.snakes), len(board.ladders)) == (size**2, snakes, ladders)
    assert not find_faults(game.movement)
    assert not find_warnings(board)
    assert len({cell for jump in board.jumps for cell in jump}) == 2 * len(board.jumps)
    for start, end in board.jumps:
        assert 6 < start < board.goal
        assert 1 <= end <= board.goal
        assert board.locate(start)[1] != board.locate(end)[1]


@pytest.mark.parametrize("size", range(10, 31))
def test_boards_of_every_size_meet_every_rule(size):
    rng = Random(size)
    snakes, ladders = rng.randint(1, size), rng.randint(1, size)
    rules = {
        "length": rng.choice(["short", "medium", "long"]),
        "dice": rng.randint(1, 2),
        "faces": rng.choice([2, 6, 20]),
        "triple_cancel": rng.random() < 0.5,
    }
    game = generated(size, size=size, snakes=snakes, ladders=ladders, **rules)
    assert_meets_every_rule(game, size, snakes, ladders)


@pytest.mark.parametrize(("snakes", "ladders"), [(0, 0), (10, 0), (0, 10), (10, 10)])
def test_extreme_counts_with_the_weakest_die_make_no_marathon(snakes, ladders):
    game = generated(0, snakes=snakes, ladders=ladders, faces=2, triple_cancel=True)
    assert_meets_every_rule(game, 10, snakes, ladders)
    empty = replace(game.movement, board=Board(100))
    assert solve(game.movement).expected_turns < 3 * solve(empty).expected_turns


def test_a_seed_fixes_the_board():
    assert generated(1) == generated(1) != generated(2)


def test_every_short_board_is_quicker_than_every_medium_and_so_on():
    short, medium, long = (
        [solve(generated(seed, length=length).movement).expected_turns for seed in range(5)]
        for length in ("short", "medium", "long")
    )
    assert 12 < min(short) <= max(short) < min(medium)
    assert max(medium) < min(long) <= max(long) < 70


def test_jumps_spread_over_the_board_and_seldom_cross():
    boards = [generated(seed).board for seed in range(10)]
    pairs = [(board, *pair) for board in boards for pair in combinations(board.jumps, 2)]
    assert sum(crosses(*pair) for pair in pairs) <= 3
    for board in boards:
        places = [board.locate(cell) for jump in board.jumps for cell in jump]
        assert len({(column // 5, row // 5) for column, row in places}) == 4
