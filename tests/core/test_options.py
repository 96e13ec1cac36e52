from random import Random

import pytest

from parlour import RuleError
from parlour.core.options import Choice, Flag, Layout, Number, Numbers, Plugin, check_rules
from parlour.games.catalog import find_preset, presets

WORDS = {"label": "", "help": ""}
OPTIONS = (
    Flag(key="flag", default=True, **WORDS),
    Number(key="number", low=1, high=3, **WORDS),
    Numbers(key="numbers", default=(), low=1, high=3, **WORDS),
    Choice(key="choice", default="a", values=("a", "b"), **WORDS),
    Layout(key="layout", default="a", values=("a", "b"), **WORDS),
    Plugin(key="plugin", base=Random, **WORDS),
)


def test_unset_rules_get_their_defaults():
    defaults = {option.key: option.default for option in OPTIONS}
    assert check_rules(OPTIONS, {}) == check_rules(OPTIONS, {"flag": None}) == defaults


def test_good_values_are_kept():
    rules = {
        "flag": False,
        "number": 3,
        "numbers": [1, 3],
        "choice": "b",
        "layout": {7: 20},
        "plugin": Random(),
    }
    assert check_rules(OPTIONS, rules) == rules


@pytest.mark.parametrize(
    ("key", "value", "expects"),
    [
        ("flag", 1, "true or false"),
        ("number", 0, "a whole number from 1 to 3"),
        ("number", 4, "a whole number"),
        ("number", True, "a whole number"),
        ("number", 2.0, "a whole number"),
        ("numbers", 2, "a list"),
        ("numbers", [1, 4], "a list"),
        ("numbers", [True], "a list"),
        ("choice", ["a"], '"a" or "b"'),
        ("layout", "c", '"a" or "b"'),
        ("plugin", "a", "a Random"),
    ],
)
def test_a_bad_value_is_told_what_is_expected(key, value, expects):
    with pytest.raises(RuleError, match=f"{key} must be {expects}") as caught:
        check_rules(OPTIONS, {key: value})
    assert caught.value.key == key


def test_an_unknown_rule_is_told_the_known_ones():
    with pytest.raises(RuleError, match=r'no rule "flags".* flag, number'):
        check_rules(OPTIONS, {"flags": True})


@pytest.mark.parametrize(
    ("rules", "standard"),
    [
        ({}, True),
        ({"dice": 2, "faces": None}, True),
        ({"board": "classic"}, True),
        ({"board": {7: 20}}, False),
        ({"movement": "sum"}, False),
        ({"entry": [6]}, False),
    ],
)
def test_only_a_presets_own_rules_are_standard(rules, standard):
    assert find_preset("ladders-choice").is_standard(rules) is standard


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)
def test_rules_that_count_as_standard_build_the_presets_own_game(preset):
    rng, seats, standard = Random(1), preset.seats[0], 0
    options = [option for option in preset.game.options if not isinstance(option, Layout)]
    usual = preset.build(seats, {}, Random(0))
    for _ in range(40):
        chosen = rng.sample(options, min(len(options), rng.randrange(3)))
        rules = {each.key: rng.choice([None, each.default, preset.usual(each)]) for each in chosen}
        if preset.is_standard(rules):
            standard += 1
            assert preset.build(seats, rules, Random(0)) == usual, rules
    assert standard
