from random import Random

import pytest

from parlour import RuleError, new_match
from parlour.games.catalog import find_preset

SET_UPS = [
    ("tic-tac-toe", {}, "3 × 3, full line"),
    ("tic-tac-toe", {"size": 5}, "5 × 5, full line"),
    ("tic-tac-toe", {"width": 4}, "4 × 3, 3 in a row"),
    ("tic-tac-toe", {"width": 4, "height": 4}, "4 × 4, full line"),
    ("tic-tac-toe", {"size": 5, "k": 4}, "5 × 5, 4 in a row"),
    ("connect-four", {}, "7 × 6, 4 in a row, gravity"),
    ("connect-four", {"size": 5}, "5 × 5, 4 in a row, gravity"),
    ("connect-four", {"size": 5, "width": 7}, "7 × 5, 4 in a row, gravity"),
    ("connect-four", {"height": 3, "gravity": False}, "7 × 3, 4 in a row"),
    ("connect-four", {"size": None, "width": None}, "7 × 6, 4 in a row, gravity"),
    ("gomoku", {}, "15 × 15, 5 in a row"),
    ("gomoku", {"size": 9}, "9 × 9, 5 in a row"),
    ("gomoku", {"size": 20, "exact": True}, "20 × 20, exactly 5 in a row"),
    ("gomoku", {"size": 4, "k": None}, "4 × 4, full line"),
]


@pytest.mark.parametrize(("preset", "rules", "summary"), SET_UPS)
def test_a_players_rules_are_laid_over_the_presets(preset, rules, summary):
    game = new_match(preset, **rules).game
    assert game.summary() == summary
    assert game.from_rules(2, game.rules(), Random()) == game


@pytest.mark.parametrize(
    ("rules", "key", "words"),
    [
        ({"size": 2}, "size", "from 3 to 20"),
        ({"size": 0}, "size", "from 3 to 20"),
        ({"width": 21}, "width", "from 3 to 20"),
        ({"height": "6"}, "height", "whole number"),
        ({"k": 1}, "k", "from 2"),
        ({"size": 3}, "k", "Set k to 3 or less"),
        ({"gravity": 1}, "gravity", "true or false"),
        ({"win_rule": "corners"}, "win_rule", "a WinRule"),
        ({"players": 7}, "players", "2 to 6"),
        ({"dice": 2}, None, "no rule"),
    ],
)
def test_a_bad_rule_is_named(rules, key, words):
    with pytest.raises(RuleError, match=words) as refusal:
        new_match("connect-four", **rules)
    assert refusal.value.key == key


@pytest.mark.parametrize(
    ("rules", "standard"),
    [
        ({}, True),
        ({"size": 15, "k": 5}, True),
        ({"exact": True}, False),
        ({"size": 9}, False),
        ({"k": None}, False),
    ],
)
def test_only_rules_that_change_nothing_are_standard(rules, standard):
    assert find_preset("gomoku").is_standard(rules) is standard


def test_a_board_too_crowded_for_everyone_to_win_gets_a_warning():
    assert new_match("tic-tac-toe", players=4).game.warnings()
    assert not new_match("tic-tac-toe", players=3).game.warnings()
