from random import Random

import pytest

from parlour import FileError, new_match
from parlour.core.timing import Timing
from parlour.files.analysis import read_position
from parlour.files.records import open_match, write_match, write_position
from tests.games.backgammon import gnubg
from tests.games.backgammon.positions import logged
from tests.ssh.rig import require_program

LOG = (
    *("1+3", "8/5 6/5", "roll", "6+2", "24/18 13/11", "double", "drop"),
    *("6+5", "24/18 13/8", "double", "take", "6+6", "24/18 24/18 13/7 13/7", "roll", "5+2"),
    "seat 1 concedes a gammon",
)
MAT = """\
; [EventDate "2026.03.07"]

 5 point match

 Game 1
 ann : 0                        bob : 0
  1)                             31: 8/5 6/5
  2) 62: 24/18 13/11              Doubles => 2
  3)  Drops                       Wins 1 point

 Game 2
 ann : 0                        bob : 1
  1) 65: 24/18 13/8               Doubles => 2
  2)  Takes                      66: 24/18 24/18 13/7* 13/7
  3) 52:
                                  Wins 4 points
"""


def read(text):
    return open_match(text.encode(), "m.mat").match


def test_a_match_is_written_in_columns():
    match = logged(*LOG, points=5)
    match.timing = Timing("2026-03-07")
    assert write_match(match, "mat") == (MAT, ())


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"\n": " \r\n"},
        {"point match": "Point Match", "Doubles": "DOUBLES", "Drops": "Passes"},
        {"24/18 24/18 13/7* 13/7": "24/18(2) 13/7*(2)", "52:": "52: ???"},
        {" " * 8: "\t"},
        {"Wins 4 points": "Wins 4 point and the match"},
        {"; [Event": "Club final, round 2\n\n; [Event"},
    ],
    ids=str,
)
def test_a_match_is_read_as_other_programs_write_it(changes):
    text = MAT
    for old, new in changes.items():
        text = text.replace(old, new)
    match = read(text)
    assert (match.moves, match.result, match.timing.date) == (LOG, "bob wins 5–0", "2026-03-07")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("62: 24/18 13/11", "62: 24/19 13/11", ", line 8: The 19-point is blocked."),
        ("62: 24/18 13/11", " " * 15, ", line 8: a move by ann is missing."),
        ("bob : 1", "bob : 2", ", line 12: the score is given as 0–2, but the games make it 0–1."),
        ("Wins 4", "Wins 3", ", line 16: with the cube at 2, no game is worth 3 points."),
        ("  3)  Drops", "  3)  Beavers", ', line 9: "3) Beavers Wins 1 point" is not a line'),
        (" 5 point", " 0 point", ": This is a money session."),
        ("EventDate", "Variation", ': This is a match of "2026.03.07", which Parlour does not'),
    ],
)
def test_a_faulty_match_is_refused_at_its_line(old, new, cause):
    with pytest.raises(FileError) as refusal:
        read(MAT.replace(old, new))
    assert str(refusal.value).lower().startswith(f"m.mat{cause}".lower())


@pytest.mark.parametrize("name", ["a : 5 b", "; ann", "Game 2", "Wins 2 points", "名" * 40])
def test_no_name_can_pass_for_part_of_the_record(name):
    match = new_match("backgammon", [name, name], seed=1, points=3)
    assert read(write_match(match, "mat").text).moves == match.moves


@pytest.mark.parametrize(
    "text",
    [MAT, "XGID=-b----E-C---eE---c-e----B-:1:1:1:D:2:4:0:9:10", "4HPwATDgc/ABMA:QYkqASAAIAAA"],
)
def test_a_damaged_text_opens_or_is_refused_in_words(text):
    rng, outcomes = Random(0), set()
    for _ in range(100):
        at, length = rng.randrange(len(text)), rng.choice([0, 1, 1, 1, 9])
        damaged = text[:at] + rng.choice(["", *"0126/:-AOz \n"]) + text[at + length :]
        try:
            match = open_match(damaged.encode(), "m", "backgammon").match
            match.settle()
            outcomes.add(bool(match.is_over or match.legal_moves()))
        except FileError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_a_pasted_identifier_opens_for_analysis_with_dice_to_play():
    assert read_position("backgammon", "4HPwATDgc/ABMA").state.dice


def test_gnubg_and_parlour_read_each_others_matches_and_positions():
    require_program(gnubg.PROGRAM)
    (text, score), rng = *gnubg.own_matches([5], seed=3), Random(1)
    theirs, ours = read(text), new_match("backgammon", seed=1, points=9)
    assert theirs.state.scores == score
    while not ours.is_over:
        ours.play(rng.choice(ours.legal_moves()))
    matches = theirs, ours, logged(*LOG[:7], *LOG[:7], points=3)
    found = gnubg.imported([write_match(match, "mat").text for match in matches])
    assert [gnubg.final_score(each["games"][-1]["info"]) for each in found] == [
        match.state.scores for match in matches
    ]
    at = (theirs.branch(ply) for ply in range(1, theirs.ply, 9))
    xgids = [write_position(match) for match in at if match.state.dice]
    script = f"for each in {xgids}:\n command('set xgid ' + each)\n found.append(gnubg.gnubgid())"
    again = [new_match("backgammon", position=each) for each in gnubg.ask(script)]
    assert [match.state.position for match in again] == [
        new_match("backgammon", position=xgid).state.position for xgid in xgids
    ]
    assert len(xgids) > 5
