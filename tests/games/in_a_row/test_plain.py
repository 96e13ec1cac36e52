import pytest

from parlour import Player
from parlour.games.in_a_row import KInARow, MoveResult, TicTacToe

TOP_ROW = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]


def play(game, ids, cells):
    return [game.play(ids[turn % len(ids)], *cell) for turn, cell in enumerate(cells)]


def test_a_player_whose_id_is_zero_can_win():
    game = TicTacToe(3, [0, 1])
    assert game.winner() is None
    assert play(game, [0, 1], TOP_ROW) == ["OK", "OK", "OK", "OK", "WIN"]
    assert game.winner() == 0
    assert game.play(1, 2, 2) is game.play(0, 2, 2) is MoveResult.INVALID


def test_the_winner_is_the_very_player_that_was_passed():
    players = [Player(7, "ann"), Player(3, "bob")]
    game = TicTacToe(3, players)
    play(game, [7, players[1]], TOP_ROW)
    assert game.winner() is players[0]


@pytest.mark.parametrize(
    "move",
    [
        ("a", 0, 0),
        ("z", 0, 0),
        ("b", 1, 1),
        ("b", 3, 0),
        ("b", 0, -1),
        ("b", 0, 99),
        ("b", "0", 0),
        ("b", 0.5, None),
    ],
)
def test_an_invalid_move_keeps_the_turn(move):
    game = TicTacToe(3, ["a", "b"])
    game.play("a", 1, 1)
    assert game.play(*move) is MoveResult.INVALID
    assert game.play("b", 0, 0) is MoveResult.OK


def test_a_full_board_is_a_draw():
    game = TicTacToe(3, "ab")
    cells = [(1, 1), (0, 0), (0, 1), (2, 1), (2, 0), (0, 2), (2, 2), (1, 2), (1, 0)]
    assert play(game, "ab", cells)[-1] is MoveResult.DRAW
    assert game.winner() is None


def test_undo_takes_back_a_win_and_stops_at_the_start():
    game = TicTacToe(3, "ab")
    play(game, "ab", TOP_ROW)
    assert game.undo()
    assert game.winner() is None
    assert game.play("a", 2, 2) is MoveResult.OK
    assert [game.undo() for _ in range(6)] == [True] * 5 + [False]


def test_three_play_to_a_shorter_line():
    game = TicTacToe(5, "abc", KInARow(2))
    assert play(game, "abc", [(0, 0), (4, 4), (2, 4), (1, 1)])[-1] is MoveResult.WIN


@pytest.mark.parametrize(
    ("n", "players", "words"),
    [
        (2, "ab", "from 3 to 20"),
        (3, "a", "2 to 6"),
        (9, "abcdefg", "2 to 6"),
        (3, [1, Player(1, "ann")], "Two players"),
        (3, 2, "list of ids"),
    ],
)
def test_a_bad_set_up_is_a_value_error(n, players, words):
    with pytest.raises(ValueError, match=words):
        TicTacToe(n, players)
