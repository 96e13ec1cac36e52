from random import Random

import pytest

from parlour import IllegalMove, Player, RuleError
from parlour.games.ladders.plain import Dice, SnakeLadder, TurnResult


class Loaded:
    def __init__(self, *rolls):
        self._rolls = iter(rolls)

    def roll(self):
        roll = next(self._rolls)
        return (roll,) if isinstance(roll, int) else roll


def play_out(game):
    results = []
    while not game.is_over():
        results.append(game.play_turn())
    return results


def test_each_roll_reports_who_moved_where_and_why():
    game = SnakeLadder(12, {2: 9, 5: 1}, [0, 1], dice=Loaded(2, 5, 6, 6, 3))
    assert game.winner() is None
    assert play_out(game) == [
        TurnResult(0, 2, 9, "ladder"),
        TurnResult(1, 5, 1, "snake"),
        TurnResult(0, 6, 9, "overshoot"),
        TurnResult(1, 6, 7, "move"),
        TurnResult(0, 3, 12, "win"),
    ]
    assert game.winner() == 0
    with pytest.raises(IllegalMove, match="over"):
        game.play_turn()


def test_the_winner_is_the_very_item_passed():
    players = [Player(seat, f"p{seat}") for seat in range(40)]
    game = SnakeLadder(2, [], players, dice=Loaded(1, 2))
    play_out(game)
    assert game.winner() is players[1]


def test_by_default_a_chain_is_taken_once():
    assert SnakeLadder(30, [(2, 9), (9, 20)], [1, 2], dice=Loaded(2)).play_turn().position == 9


def test_other_rules_can_be_asked_for():
    rules = {"extra_turn": True, "triple_cancel": True, "entry": [6], "finish": "last"}
    game = SnakeLadder(13, {}, [1, 2, 3], dice=Loaded(6, 6, 6, 6, 6, 1, 2, 6, 6, 1), **rules)
    events = [result.event for result in play_out(game) if result.event != "move"]
    assert events == ["cancel", "win", "no entry", "finish"]
    assert game.winner() == 2


def test_a_seed_repeats_the_game():
    first, second, third = (play_out(SnakeLadder(50, {}, [1, 2], 4, seed)) for seed in (0, 0, 1))
    assert first == second != third
    assert {result.roll for result in first} == {1, 2, 3, 4}


def test_two_dice_are_summed_but_the_last_step_uses_one():
    game = SnakeLadder(10, {}, [1, 2], dice=Loaded((4, 5), (1, 1), (1, 6)))
    assert [(each.roll, each.position) for each in play_out(game)] == [(9, 9), (2, 2), (1, 10)]


def test_the_board_is_checked_against_the_dice_given():
    wall = dict.fromkeys(range(11, 17), 1)
    for dice in (2, Dice(6, 2, Random(0)), Dice(8, 1, Random(0))):
        assert play_out(SnakeLadder(20, wall, [1, 2], seed=0, dice=dice))[-1].position == 20
    with pytest.raises(ValueError, match="one die cannot pass"):
        SnakeLadder(20, wall, [1, 2])


def test_ordered_dice_move_their_sum():
    game = SnakeLadder(30, {2: 20}, [1, 2], dice=Loaded((2, 3)), movement="choice")
    assert game.play_turn().position == 5


@pytest.mark.parametrize("roll", [(7,), (0,), (), (1, 2, 3), ("4",), None])
def test_an_impossible_roll_changes_nothing(roll):
    game = SnakeLadder(30, {}, [1, 2], dice=Loaded(roll, 4))
    with pytest.raises(IllegalMove, match="The dice gave"):
        game.play_turn()
    assert game.play_turn() == TurnResult(1, 4, 4, "move")


@pytest.mark.parametrize(
    "change",
    [
        {"size": 1},
        {"size": 10**12},
        {"size": "100"},
        {"jumps": {5: 101}},
        {"jumps": {100: 5}},
        {"jumps": {5: 9, 9: 5}},
        {"jumps": [(5, 9), (5, 20)]},
        {"jumps": [(5, 9, 20)]},
        {"jumps": None},
        {"players": [1]},
        {"players": 2},
        {"players": [1, Player(1, "again")]},
        {"players": [1, None]},
        {"dice_faces": 1},
        {"dice": "two"},
        {"board": "classic"},
    ],
    ids=str,
)
def test_a_bad_set_up_is_refused_at_once(change):
    with pytest.raises(RuleError):
        SnakeLadder(**{"size": 100, "jumps": {}, "players": [1, 2], **change})


def test_dice_show_every_face_and_need_one():
    dice = Dice(3, 2, Random(0))
    assert {dice.roll() for _ in range(99)} == {(a, b) for a in (1, 2, 3) for b in (1, 2, 3)}
    with pytest.raises(RuleError, match="faces"):
        Dice(0)
