from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import RuleError, new_match
from parlour.games.ladders.board import Board
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.game import Ladders

STARTER = BUILT_IN["starter"]


def board_of(**rules):
    return new_match("ladders", **rules).game.board


def test_a_board_is_a_name_a_map_a_document_or_a_board():
    assert board_of(board="starter") == board_of(board=STARTER) == STARTER
    assert board_of(board=STARTER.document()) == STARTER
    assert board_of(board=STARTER.ends).jumps == STARTER.jumps


def test_a_map_gets_the_size_asked_for_or_the_smallest_that_holds_it():
    assert board_of(board={20: 100}).size == 10
    assert board_of(board={"20": 101}).size == 11
    assert board_of(board={20: 40}, size=14).size == 14


def test_a_name_cannot_carry_escape_codes():
    assert board_of(board={"name": "\x1b[2Jmine\n"}).name == "[2Jmine"


def test_written_rules_rebuild_the_game_without_luck():
    rules = {"dice": 2, "faces": 8, "entry": [8, 1, 8], "triple_cancel": True, "chains": "once"}
    game = new_match("ladders-choice", 6, seed=1, size=12, finish="first", **rules).game
    rng = Random(0)
    assert Ladders.from_rules(6, game.rules(), rng) == game
    assert rng.getstate() == Random(0).getstate()
    assert game.movement.entry == (1, 8)


@pytest.mark.parametrize(
    ("rules", "key", "words"),
    [
        ({"movement": "choice"}, "movement", "needs two dice"),
        ({"triple_cancel": True, "extra_turn": False}, "triple_cancel", "needs extra_turn"),
        ({"entry": [1, 7]}, "entry", "never shows 7"),
        ({"size": 31}, "size", "10 to 30"),
        ({"players": 6}, "players", "size 12 or more"),
        ({"players": 6, "size": 11}, "players", "seats 2 to 5"),
        ({"players": 6, "board": "classic"}, "players", "seats 2 to 5"),
        ({"snakes": 11}, "snakes", "at most 10 snakes"),
        ({"ladders": 13, "size": 12}, "ladders", "at most 12 ladders"),
        ({"snakes": 0, "length": "long"}, "length", "needs snakes"),
        ({"ladders": 0, "length": "short"}, "length", "needs ladders"),
        ({"board": "classic", "size": 12}, "size", "is 10 × 10"),
        ({"board": "classic", "snakes": 3}, "snakes", "has 10 snakes"),
        ({"board": {7: 30}, "ladders": 3}, "ladders", "has 1 ladder,"),
        ({"board": "classic", "length": "short"}, "length", "length of its own"),
        ({"board": "clasic"}, "board", '"classic"'),
    ],
)
def test_contradictions_name_the_rule_at_fault(rules, key, words):
    with pytest.raises(RuleError, match=words) as caught:
        new_match("ladders", **rules)
    assert caught.value.key == key


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (7, "name of a board"),
        ({"snakes": {"12": 47}}, "snake 12→47 goes up"),
        ({"ladders": {"47": 12}}, "ladder 47→12 goes down"),
        ({"ladders": {"30": 40}, "snakes": {"30": 9}}, "share the start 30"),
        ({"ladders": {"30": 40, "030": 50}}, "share the start 30"),
        ({"size": 10, "ladders": {"30": 104}}, "104 is not among"),
        ({"size": 10**9}, "from 10 to 30"),
        ({"size": 10.0}, "from 10 to 30"),
        ({"size": 10, "chutes": {}}, 'no "chutes"'),
        ({"snakes": [[40, 3]]}, "must be a map"),
        ({"name": 5}, "must be text"),
        ({"name": "x" * 61}, "at most 60"),
        ({"seven": 30}, '"seven" is not the number'),
        ({7: True}, "True is not the number"),
        ({"9" * 5000: 3}, "is not the number"),
        ({7: 10**5000}, "is not the number"),
        (dict.fromkeys(range(2, 2000), 1), "1,998 jumps"),
        (Board(99), "square"),
        (Board(81), "from 10 to 30"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_board_is_refused_with_its_cause(board, words):
    with pytest.raises(RuleError, match=words) as caught:
        board_of(board=board)
    assert caught.value.key == "board"


KEYS = st.sampled_from(["name", "size", "snakes", "ladders", "30", "²", ""]) | st.integers(-1, 101)
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | KEYS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(KEYS, JUNK, max_size=3))
def test_any_board_is_refused_or_survives_being_written(board):
    try:
        game = Ladders.from_rules(2, {"board": board}, Random(0))
    except RuleError as error:
        refusal = error
    else:
        assert Ladders.from_rules(2, game.rules(), Random(0)) == game
        return
    assert refusal.key == "board"
