import pytest

from parlour.core.game import Tone
from tests.games.ladders.tables import match_from, match_on, throw

ORDERED = {"dice": 2, "movement": "choice"}


def remarks(match):
    return match.game.narrate(match.state, match.names)


@pytest.mark.parametrize(
    ("cell", "rules", "moves", "story"),
    [
        (8, {}, [3], "rolls 3 and moves to 11|found a ladder! Climbs up to 26"),
        (30, {}, [2], "rolls 2 and moves to 32|met a snake! Slides down to 10"),
        (0, {}, [6], "rolls 6 and moves to 6|rolls again!"),
        (97, {}, [5], "rolls 5 but needs exactly 3"),
        (97, {}, [3], "rolls 3 and moves to 100|is home and wins!"),
        (0, {"entry": [1, 6]}, [2], "rolls 2 but needs a 1 or 6 to start"),
        (0, {"entry": [8], "faces": 8}, [2], "rolls 2 but needs an 8 to start"),
        (
            0,
            {"triple_cancel": True},
            [6, 6],
            "rolls 6 and moves to 12|rolls again! Another 6 cancels the turn",
        ),
        (0, {"triple_cancel": True}, [6, 6, 6], "rolls 6 a third time! Back to the start"),
        (0, {"dice": 2}, ["3+4"], "rolls 3+4 and moves to 7"),
        (0, ORDERED, ["3+4"], "rolls 3 and 4"),
        (0, ORDERED, ["3+4", "sum"], "takes the sum and moves to 7"),
        (0, ORDERED, ["3+4", "4 then 3"], "takes 4 then 3 and moves to 7"),
        (
            0,
            ORDERED,
            ["3+4", "3 then 4"],
            "takes 3 then 4 and moves to 3|found a ladder! Climbs up to 22|goes on to 26",
        ),
        (
            96,
            ORDERED,
            ["2+5", "2 then 5"],
            "takes 2 then 5 and moves to 98|has no room for the other die",
        ),
    ],
)
def test_each_kind_of_move_is_told(cell, rules, moves, story):
    match = match_from((cell, 0), "starter", **rules)
    throw(match, *moves)
    assert [each.text for each in remarks(match)] == [f"alice {part}" for part in story.split("|")]
    assert {each.seat for each in remarks(match)} == {0}


def test_ladders_are_good_news_and_snakes_bad():
    match = match_on({3: 30, 30: 9}, chains="follow")
    throw(match, 3)
    assert [each.tone for each in remarks(match)] == [Tone.PLAIN, Tone.GOOD, Tone.BAD]


def test_later_places_and_leaving_are_told():
    match = match_from((99, 99, 0, 0))
    throw(match, 1, 1)
    assert remarks(match)[-1].text == "bob is home in 2nd place"
    match.leave(3)
    assert [each.text for each in remarks(match)] == ["dave leaves, in 4th place"]


def test_dice_in_the_air_repeat_nothing():
    match = match_on({})
    throw(match, 3)
    match.apply("roll")
    assert not remarks(match)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"dice": 2}, "double 6"),
        ({"faces": 8}, "Roll an 8"),
        ({"triple_cancel": True}, "third in a row"),
        ({"entry": [1, 6]}, "must roll a 1 or 6"),
        (ORDERED, "order matters"),
        ({"finish": "first"}, "rank by how far"),
        ({"chains": "once"}, "you stop there"),
        ({"chains": "follow"}, "take that too"),
        ({"size": 12}, "cell 144"),
    ],
)
def test_how_to_play_mentions_a_rule_only_where_it_applies(rules, words):
    assert words in " ".join(match_on({}, **rules).game.explain())
    assert words not in " ".join(match_on({}).game.explain())


def test_the_summary_names_the_board_and_unusual_dice():
    assert match_on("classic").game.summary() == "Classic 10 × 10"
    summary = match_on("starter", faces=8, **ORDERED).game.summary()
    assert summary == "Starter 10 × 10, ordered dice, 8 faces"
