import pytest

from parlour import IllegalMove, RuleError, new_match
from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import lessons
from parlour.core.story import tell
from parlour.core.turn import ChanceTurn
from parlour.files.records import write_position
from parlour.games.backgammon.position import BAR, START
from tests.games.backgammon.positions import FAR_AWAY, OPENING, logged, match_at

CLOSED = dict.fromkeys(range(1, 7), 2)


def told(match):
    return [remark.text for step in tell(match, match.names, None) for remark in step.remarks]


def test_the_higher_die_of_the_opening_throw_starts_and_plays_both():
    assert [(m.seat, m.state.dice) for m in (logged("3+1"), logged("1+3"))] == [
        (0, (3, 1)),
        (1, (3, 1)),
    ]
    with pytest.raises(IllegalMove):
        logged("4+4")


@pytest.mark.parametrize(("dice", "plays"), [((2, 1), 15), ((6, 5), 7), ((1, 1), 42), ((2, 2), 75)])
def test_the_first_position_has_the_known_numbers_of_plays(dice, plays):
    assert len(match_at(dice=dice).legal_moves()) == plays


@pytest.mark.parametrize(
    ("own", "other", "dice", "legal"),
    [
        ({24: 1, 2: 1}, {12: 2}, (6, 5), ["24/18"]),  # Either die, but not both: the higher.
        ({24: 1, 2: 1}, {7: 2, 12: 2}, (6, 5), ["24/19"]),
        ({24: 1, 8: 1}, {6: 2, 22: 2, 12: 2, 23: 2}, (6, 5), ["24/18"]),
        ({24: 1, 7: 1}, {7: 2, 6: 2, 23: 2}, (6, 5), ["7/1"]),
        ({BAR: 2, 6: 3}, {6: 2}, (6, 3), ["bar/22"]),
        ({BAR: 1, 6: 3}, CLOSED, (6, 3), ["pass"]),
        ({24: 1}, {13: 2}, (4, 4), ["24/20 20/16"]),
        ({7: 1, 1: 1}, FAR_AWAY, (6, 1), ["7/1 1/off", "7/6 6/off"]),
        ({4: 1, 2: 2}, FAR_AWAY, (6, 5), ["4/off 2/off"]),
        ({6: 1, 5: 1}, {24: 2, 23: 2, 22: 2}, (4, 3), ["pass"]),
    ],
)
def test_as_much_of_a_roll_is_played_as_can_be(own, other, dice, legal):
    match = match_at(own, other, dice)
    reached = {match.game.play(match.state, move).position for move in legal}
    assert {match.game.play(match.state, m).position for m in match.legal_moves()} == reached
    assert match.game.forced_move(match.state) == ("pass" if legal == ["pass"] else None)


@pytest.mark.parametrize(
    ("other", "points", "words"),
    [
        ({6: 14}, 2, "ann wins the game, for 2 points"),
        ({18: 15}, 4, "ann wins a gammon, for 4 points"),
        ({6: 14, 19: 1}, 6, "ann wins a backgammon, for 6 points"),
        ({6: 14, BAR: 1}, 6, "ann wins a backgammon, for 6 points"),
    ],
)
def test_a_game_is_worth_its_kind_times_the_cube(other, points, words):
    match = match_at({1: 1}, other, (2, 1), points=9, cube=2, owner=1)
    match.play("1/off")
    assert (match.state.scores, match.state.cube, match.state.position) == ((points, 0), 1, START)
    assert told(match)[1:3] == [words, f"ann leads {points}–0"]


def test_a_taken_cube_is_the_takers_alone():
    match = logged("3+1", "8/5 6/5", "double", "take", "6+5", "24/18 18/13", points=7)
    assert (match.state.cube, match.seat, match.legal_moves()) == (2, 0, ["roll", "double"])
    for entry in ("roll", "6+5", "24/18 18/13"):
        match.apply(entry)
    assert match.turn == ChanceTurn()


def test_only_the_game_after_coming_one_short_has_no_cube():
    won = ("3+1", "8/5 6/5", "roll", "6+5", "24/18 18/13", "double", "drop")
    match = logged(*won, *won, "3+1", "8/5 6/5", points=3)
    assert (match.state.scores, match.turn) == ((2, 0), ChanceTurn())
    for entry in ("seat 1 concedes the game", "3+1", "8/5 6/5", "double", "take"):
        match.apply(entry)
    match.apply("seat 1 concedes the game")
    assert (match.ranks, match.result) == ((2, 1), "bob wins 3–2")


def test_no_player_can_choose_to_concede_less_than_they_might_lose():
    with pytest.raises(IllegalMove, match="is no step"):
        logged("3+1", points=3).play("seat 1 concedes the game")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("13/8 24/18", "24/18 13/8"),
        ("24-18, 13 - 8", "24/18 13/8"),
        ("65: 24/13", "24/18 18/13"),
        ("24/18/13", "24/18 18/13"),
    ],
)
def test_a_play_is_read_however_it_is_typed(text, move):
    assert match_at(dice=(6, 5)).read_move(text) == move


def test_a_chequer_hits_on_its_way_only_if_told_to_or_if_it_must():
    match = match_at({24: 1, 6: 1}, {7: 1}, (6, 2))
    assert [match.read_move(text) for text in ("24/16", "24/18/16", "24/16*")] == [
        "24/22 22/16",
        *["24/18 18/16"] * 2,
    ]
    assert match_at({24: 1, 6: 1}, {7: 1, 3: 2}, (6, 2)).read_move("24/16") == "24/18 18/16"


@pytest.mark.parametrize(
    ("own", "other", "dice", "text", "cause"),
    [
        (OPENING, OPENING, (6, 5), "24/19 13/7", "The 19-point is blocked"),
        (OPENING, OPENING, (6, 5), "8/13", "Chequers move from 24 down to 1"),
        (OPENING, OPENING, (6, 5), "14/3", "You have no chequer on 14"),
        (OPENING, OPENING, (6, 5), "13/8", "Play both dice"),
        (OPENING, OPENING, (6, 5), "13/9 13/7", "13/9 is 4 pips, and you rolled 6-5"),
        (OPENING, OPENING, (6, 5), "13/7 8/2", "That is no play of 6-5"),
        (OPENING, OPENING, (6, 5), "13/8 6/off", "Bring every chequer home before you bear off"),
        (OPENING, OPENING, (6, 5), "pass", "You can move, so you must"),
        (OPENING, OPENING, (6, 5), "double", "A single game has no cube"),
        (OPENING, OPENING, (4, 4), "13/9(2)", "Play all 4 moves of 4-4"),
        ({BAR: 1, 13: 2}, FAR_AWAY, (6, 5), "13/8 13/7", "Enter from the bar first"),
        ({24: 1, 2: 1}, {12: 2}, (6, 5), "24/19", "Play the 6, the higher die"),
        ({24: 1}, {7: 1, 6: 1}, (6, 5), "24/13", "That can hit on 19 or 18"),
    ],
)
def test_a_refusal_names_its_cause(own, other, dice, text, cause):
    with pytest.raises(IllegalMove) as refusal:
        match_at(own, other, dice).play(text)
    assert str(refusal.value).partition(". ")[0] == cause


def test_a_word_may_be_cut_short_unless_it_could_be_a_double_or_a_drop():
    match = logged("3+1", "8/5 6/5", points=3)
    match.play("Do")
    with pytest.raises(IllegalMove, match=r"^You have been doubled\. Choose take or drop\.$"):
        match.play("d")
    assert (match.read_move("t"), match.read_move("pass")) == ("take", "drop")


def test_the_list_of_moves_has_the_dice_and_prints_plays_as_books_do():
    match = logged("6+2", "24/18 13/11", "6+6", "24/18 24/18 13/7 13/7", "4+1", "bar/21 21/20")
    assert [step.notation for step in tell(match, match.names, None) if step.notation] == [
        "62: 24/18 13/11",
        "66: 24/18(2) 13/7*(2)",
        "41: bar/20",
    ]


def test_the_known_identifiers_are_read():
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10"
    state = new_match("backgammon", position=xgid, points=5).state
    assert (state.position, state.dice, state.points, state.is_crawford) == (
        START,
        (5, 2),
        5,
        False,
    )
    match = new_match("backgammon", position="4HPwATDgc/ABMA:QYkqASAAIAAA")
    assert write_position(match) == "XGID=-b----E-C---eE---c-e----B-:1:1:-1:52:2:4:0:9:10"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("XGID=-b----E-C", '"XGID=-b----E-C" is neither a whole XGID nor a GNU position ID.'),
        ("-b----O-C---eE---c-e----B-:0:0:1:52:0:0:0:1", "A side has more than 15 chequers."),
        ("//////////////", "A side has more than 15 chequers."),
        ("AAAAAAAAAAAAAA", "That game is over."),
        ("aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:1", "Neither side can ever move."),
        ("-b----E-C---eE---c-e----B-:0:0:1:52:3:0:0:3", "That match is over."),
        ("-b----E-C---eE---c-e----B-:1:-1:1:D:0:0:0:9", "The side on roll may not double."),
    ],
)
def test_an_impossible_position_is_refused(position, cause):
    with pytest.raises(RuleError) as refusal:
        new_match("backgammon", position=position)
    assert (str(refusal.value), refusal.value.key) == (cause, "position")


def test_plain_text_tells_all_that_a_decision_needs():
    match = match_at({BAR: 1, 6: 7}, {6: 2}, (3, 1), points=5, cube=2, owner=1, scores=(1, 2))
    assert match.game.diagram(match.state, match.names)[7:] == [
        "|                  | 7                |",
        *["|                  | O                |"] * 3,
        "| .  .  .  .  .  . | O  .  .  .  .  . |",
        " 12 11 10  9  8  7   6  5  4  3  2  1",
        "ann (O) has 3-1 to play.",
        "Points are numbered for ann (O).",
        "ann (O) has 1 on the bar, 7 off, 67 pips to go.",
        "bob (X) has 13 off, 12 pips to go.",
        "bob (X) leads 2–1, in a match to 5.",
        "bob (X) owns the cube at 2.",
        "XGID=------G------------b-----A:1:-1:1:31:1:2:0:5:10",
    ]


@pytest.mark.parametrize("lesson", lessons("backgammon"), ids=lambda lesson: lesson.name)
def test_each_lesson_is_solved_by_its_answer(lesson):
    attempt = Attempt(lesson)
    assert attempt.play(attempt.match.read_move(lesson.solution[0]))
    assert attempt.is_solved


def test_somebody_who_sees_no_board_is_told_the_dice_of_a_set_position():
    match = match_at(dice=(5, 2))
    assert match.game.describe_turn(match.state, 0) == "You have 5-2 to play."
