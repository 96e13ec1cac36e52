import pytest

from parlour import IllegalMove, new_match
from parlour.core.story import tell
from parlour.games.in_a_row import PRESETS


def played(preset, moves, **rules):
    match = new_match(preset, ["ann", "bob"], **rules)
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize(
    ("preset", "moves", "move", "message"),
    [
        ("connect-four", "", "9", "There is no column 9."),
        ("connect-four", "", "0", "There is no column 0."),
        ("connect-four", "4 4 4 4 4 4", "4", "Column 4 is full."),
        ("connect-four", "", "04", '"04" is not a column. Choose one from 1 to 7.'),
        ("gomoku", "", "p1", "There is no column p."),
        ("gomoku", "", "a16", "There is no row 16."),
        ("gomoku", "", "a0", "There is no row 0."),
        ("gomoku", "h8", "h8", "There is already a piece on h8."),
        ("tic-tac-toe", "", "b02", '"b02" is not a cell. Choose one from a1 to c3.'),
    ],
)
def test_a_refusal_names_its_cause(preset, moves, move, message):
    with pytest.raises(IllegalMove) as refusal:
        played(preset, moves).play(move)
    assert str(refusal.value) == message


def test_six_in_a_row_wins_unless_the_rule_is_exact():
    six = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1"
    assert played("gomoku", six).result == "ann wins"
    assert not played("gomoku", six, exact=True).is_over
    assert played("gomoku", "a1 a3 b1 c3 c1 e3 e1 g3 d1", exact=True).result == "ann wins"
    assert "does not count" in " ".join(new_match("gomoku", exact=True).game.explain())


def test_rules_are_stored_as_they_were_before_the_exact_rule():
    assert new_match("gomoku").game.rules() == {"width": 15, "height": 15, "k": 5, "gravity": False}


def test_the_position_and_the_moves_are_given_as_text():
    match = played("tic-tac-toe", "b2 c1")
    assert match.game.diagram(match.state, match.names) == [
        "  a b c",
        "1 . . O",
        "2 . X .",
        "3 . . .",
    ]
    assert match.game.grids(match.state, match.names)[0].squares[0][2] == ("c1", "O", "bob")
    assert [step.notation for step in tell(match, match.names, None)] == ["b2", "c1"]
    match = played("connect-four", "2 2", size=4)
    lines = match.game.diagram(match.state, match.names)
    assert lines == ["1 2 3 4", ". . . .", ". . . .", ". O . .", ". X . ."]


def test_only_two_players_can_agree_a_draw():
    assert [new_match("gomoku", n).game.can_agree_draw() for n in (2, 3)] == [True, False]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_the_sample_is_a_game_in_progress(preset):
    match = played(preset.name, " ".join(preset.sample))
    assert match.ply > 4
    assert not match.is_over
