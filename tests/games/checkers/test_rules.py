"""The rules of checkers, through `Match`."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import IllegalMove, RuleError, new_match
from parlour.games.checkers.fen import read_fen, write_fen
from parlour.games.checkers.state import Ending
from tests.benchmarks.checkers import LEAVES, count_leaves

RING = "B:W6,7,14,15,32:BK2"
"""Black's king can jump four men either way round, and end where it began."""
FORK = "B:W6,7,14,15,32:B2"
"""Black's man can reach 18 by two roads."""


def played(*moves, fen=None):
    match = new_match("checkers", ["alice", "bob"], fen=fen)
    for move in moves:
        match.play(move)
    return match


def story(match):
    return [remark.text for remark in match.game.narrate(match.state, match.names)]


def test_the_game_tree_has_the_known_number_of_leaves():
    assert [count_leaves(played(), depth) for depth in range(1, 6)] == list(LEAVES[:5])


def test_any_capture_may_be_chosen_but_one_must_be():
    match = played(fen="B:W6,7,14:B2,4")
    assert match.legal_moves() == ["2x9x18", "2x11"]


def test_a_man_does_not_jump_backwards_and_a_king_does():
    assert played(fen="B:W10:B14").legal_moves() == ["14-17", "14-18"]
    assert played(fen="B:W10:BK14").legal_moves() == ["14x7"]


def test_crowning_ends_the_move():
    match = played("22x31", fen="B:W26,27:B22")
    assert write_fen(match.state.position) == "W:W27:BK31"
    assert story(match) == ["alice takes 1 piece with 22x31", "alice crowns a king"]


def test_a_king_may_jump_back_to_its_own_square():
    match = played("2x9x18x11x2", fen=RING)
    assert write_fen(match.state.position) == "W:W32:BK2"


def test_a_taken_king_leaves_no_crown_behind():
    match = played("9x18", "32-28", "10-14", fen="B:WK14,32:B9,10")
    assert write_fen(match.state.position) == "W:W28:B14,18"


@pytest.mark.parametrize(
    ("fen", "move", "ending", "last_words"),
    [
        ("B:W14:B9", "9x18", Ending.ALL_TAKEN, "bob has no pieces left"),
        ("B:W5:B1,4", "4-8", Ending.BLOCKED, "bob has no move left"),
    ],
)
def test_whoever_cannot_move_loses(fen, move, ending, last_words):
    match = played(move, fen=fen)
    assert (match.result, match.state.ending, story(match)[-1]) == (
        "alice wins",
        ending,
        last_words,
    )


def test_the_third_sight_of_a_position_draws():
    shuffle = ["1-5", "32-28", "5-1", "28-32"] * 2
    match = played(*shuffle[:-1], fen="B:WK32:BK1")
    assert not match.is_over
    match.play(shuffle[-1])
    assert (match.ranks, match.result) == ((1, 1), "Draw by repetition")


def test_forty_moves_each_by_kings_alone_draw_counting_from_the_last_mans_move():
    def is_quiet(state, move):
        after = state.after(move)
        is_new = after.earlier and after.position not in after.earlier
        return is_new and not after.position.jumpers() and move.path[-1] not in range(13, 21)

    match, rng = played("4-8", fen="B:WK31,K32:BK1,K2,4"), Random(1)
    while not match.is_over:
        quiet = [move for move in match.state.position.moves() if is_quiet(match.state, move)]
        match.play(str(rng.choice(quiet)))
    assert (match.ply, match.result) == (81, "Draw by the 40-move rule")


@pytest.mark.parametrize("text", ["2x18", "2-18", "2-9-18", " 02 X 09 X 18 ", "2×18", "2:9:18"])
def test_a_jump_is_read_however_it_is_usually_written(text):
    assert played(text, fen="B:W6,14,32:B2").moves == ("2x9x18",)


def test_a_log_must_give_every_landing():
    with pytest.raises(IllegalMove, match="must be written 2x9x18"):
        played(fen="B:W6,14,32:B2").apply("2x18")


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        (None, "e4", "is not a move. Join squares' numbers, as in 9-13"),
        (None, "11-33", "there is no square 33"),
        (None, "15-19", "there is no piece on 15"),
        (None, "22-18", "22 holds a white man, and it is Black's turn"),
        (None, "7-11", "11 is not empty"),
        (None, "11-14", "a piece steps one square diagonally"),
        (None, "11x18", "there is no white piece on 15 to jump"),
        (None, "11-15-18", "a step ends the move at 11-15"),
        ("B:W32:B14", "14-9", "only a king may go backwards"),
        ("B:W14:B1,9", "1-5", "a capture is compulsory. Choose 9x18"),
        (FORK, "2x9", "a jump must be finished. Choose 2x9x18"),
        (FORK, "2x18", "could be 2x9x18 or 2x11x18"),
        (FORK, "2x9x18x11", "the jump ends on 18"),
        ("B:W26,27:B22", "22x31x24", "crowning ends the move on 31"),
    ],
)
def test_a_refused_move_is_told_its_cause(fen, text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(text, fen=fen)


@pytest.mark.parametrize(
    "text",
    ["W:W21,22,K10:B1-3", '"w:b1,2,3:wK10, 21, 22."', "W:WK10,21-22:B1,2,3:H0:F1"],
)
def test_a_position_is_read_however_it_is_usually_written(text):
    match = played(fen=text)
    assert (match.seat, match.game.rules()) == (1, {"fen": "W:WK10,21,22:B1,2,3"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8/8/8/8 w - -", "is not a position"),
        ("B:W21:W22", "is not a position"),
        ("B:W21,33:B1", '"33" in the position is not a square'),
        ("B:W21:B21", "two pieces on 21"),
        ("B:W:B1", "0 white pieces"),
        ("B:W32:B1-13", "13 black pieces"),
        ("B:W2:B1", "would have been crowned. Write K2"),
        ("W:W5:B1", "White has no move"),
        ("B:W" + "9" * 5000, "at most 200 characters"),
    ],
)
def test_a_refused_position_is_told_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        played(fen=text)
    assert refusal.value.key == "fen"


@given(st.integers(0, 2**32), st.integers(0, 60))
def test_any_position_of_a_game_can_be_written_and_read_back(seed, length):
    state, rng = played().state, Random(seed)
    for _ in range(length):
        after = state.after(rng.choice(state.position.moves()))
        state = state if after.ending else after
    assert read_fen(write_fen(state.position)) == state.position


def test_the_board_in_text_has_black_at_the_top():
    match = played(fen="B:WK5,32:B1")
    lines = match.game.diagram(match.state, match.names)
    assert lines[:2] == ["  1-4   b   .   .   .", "  5-8 W   .   .   ."]
    assert match.game.grids(match.state, match.names)[0].squares[1][0] == ("5", "W", "white king")
