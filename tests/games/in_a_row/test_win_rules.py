from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import FileError, RuleError, make_bot, new_match, save_match
from parlour.games.in_a_row import FullLine, KInARow, TicTacToe, WinRule


class Corners(WinRule):
    """Any three corners win."""

    def winning_cells(self, board, row, column):
        corners = product((0, board.height - 1), (0, board.width - 1))
        mine = [cell for cell in corners if board.owner(*cell) == board.owner(row, column)]
        return mine if len(mine) >= 3 else []


def scan(pieces, k):
    """Return every cell in any k alike in a line, by looking everywhere."""
    found = set()
    for (row, column), seat in pieces.items():
        for down, across in ((0, 1), (1, 0), (1, 1), (-1, 1)):
            line = [(row + n * down, column + n * across) for n in range(k)]
            if all(pieces.get(cell) == seat for cell in line):
                found.update(line)
    return found


def play_against_the_scan(match, k, rng):
    pieces = {}
    while not match.is_over:
        seat, moves = match.seat, match.legal_moves()
        # The first seat favours the first moves, or long lines would never come up.
        match.play(rng.choice(moves[:2] if seat == 0 and rng.random() < 0.5 else moves))
        pieces[match.state.placed[-1]] = seat
        assert match.state.line == scan(pieces, k)
    assert match.state.winner == (seat if scan(pieces, k) else None)


@settings(max_examples=60)
@given(
    st.integers(3, 9),
    st.integers(3, 9),
    st.integers(2, 6),
    st.integers(2, 6),
    st.booleans(),
    st.integers(),
)
def test_k_in_a_row_agrees_with_a_plain_scan(width, height, k, players, gravity, seed):
    k = min(k, max(width, height))
    match = new_match("gomoku", players, width=width, height=height, k=k, gravity=gravity)
    play_against_the_scan(match, k, Random(seed))


@settings(max_examples=100)
@given(st.integers(3, 6), st.integers(2, 3), st.booleans(), st.integers())
def test_a_full_line_agrees_with_a_plain_scan(size, players, gravity, seed):
    match = new_match("tic-tac-toe", players, size=size, gravity=gravity)
    play_against_the_scan(match, size, Random(seed))


@pytest.mark.parametrize(
    "line",
    [
        [(18, n) for n in range(19)],
        [(n, 18) for n in range(19)],
        [(n, n) for n in range(19)],
        [(n, 18 - n) for n in range(19)],
    ],
)
def test_the_counters_reach_the_edges_of_the_largest_board(line):
    board = new_match("tic-tac-toe", 6, size=19).state.board
    for cell in line:
        board = board.place(5, *cell)
        assert list(FullLine().winning_cells(board, *cell)) == (line if cell == line[-1] else [])


def test_a_line_longer_than_k_wins():
    match = new_match("gomoku", k=3)
    for move in ["a1", "a5", "b1", "c5", "d1", "e5", "e1", "g5", "c1"]:
        match.play(move)
    assert match.state.line == {(0, column) for column in range(5)}


def test_an_outside_rule_replaces_the_built_in_one():
    game = TicTacToe(3, "ab", win_rule=Corners())
    moves = [(0, 0), (1, 0), (0, 2), (1, 1), (0, 1), (1, 2), (2, 2)]
    results = [game.play("ab"[turn % 2], *cell) for turn, cell in enumerate(moves)]
    assert results == ["OK"] * 6 + ["WIN"]


@pytest.mark.parametrize("level", ["smart", "expert"])
def test_bots_fork_and_win_under_an_outside_rule(level):
    match = new_match("tic-tac-toe", win_rule=Corners())
    bot = make_bot(level, seconds=60, seed=1)
    match.play("a1")
    match.play("b2")
    while not match.is_over:
        match.play(bot.choose(match))
    assert match.ranks == (1, 2)


def test_saving_an_outside_rule_is_refused_and_writes_nothing(tmp_path):
    with pytest.raises(FileError, match="Corners is code"):
        save_match(new_match("gomoku", win_rule=Corners()), tmp_path / "game.toml")
    assert not list(tmp_path.iterdir())


def test_a_changed_built_in_rule_counts_as_an_outside_one():
    class NoDiagonals(KInARow):
        pass

    with pytest.raises(RuleError, match="NoDiagonals"):
        new_match("gomoku", win_rule=NoDiagonals(5)).game.rules()


def test_a_built_in_rule_must_fit_the_board():
    with pytest.raises(RuleError, match="square board, not 7 × 6"):
        new_match("connect-four", win_rule=FullLine())
    with pytest.raises(RuleError, match="does not fit"):
        TicTacToe(3, "ab", KInARow(4))
    with pytest.raises(RuleError, match="whole number"):
        KInARow("3")
