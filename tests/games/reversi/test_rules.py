from random import Random

import pytest

from parlour import IllegalMove, RuleError, new_match
from parlour.core.story import tell
from parlour.games.catalog import find_preset
from parlour.games.reversi import Reversi, State
from parlour.games.reversi.board import flips, legal_squares, mask_of
from tests.benchmarks.reversi import LEAVES, count_leaves

BLACK_MUST_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"
SHORTEST = "d3 c3 b3 d2 e1 d6 d7 e3 f4"


def played(moves):
    match = new_match("reversi", ["ann", "bob"])
    for move in moves.split():
        match.play(move)
    return match


def story(match):
    return [remark.text for step in tell(match, match.names, None) for remark in step.remarks]


def walked_flips(mine, theirs, square):
    turned = 0
    for down, across in [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]:
        row, column, run = square // 8 + down, square % 8 + across, 0
        while 0 <= row < 8 and 0 <= column < 8:
            bit = 1 << row * 8 + column
            if not bit & theirs:
                turned |= run if bit & mine else 0
                break
            row, column, run = row + down, column + across, run | bit
    return turned


def test_the_game_tree_has_the_known_leaves():
    assert tuple(count_leaves(played(""), depth) for depth in range(1, 6)) == LEAVES[:5]


def test_bitboards_agree_with_walking_the_board():
    rng = Random(1)
    for _ in range(300):
        owners = rng.choices("mt.", [rng.random() for _ in range(3)], k=64)
        mine, theirs = (sum(1 << n for n in range(64) if owners[n] == side) for side in "mt")
        walked = {n: walked_flips(mine, theirs, n) for n in range(64) if owners[n] == "."}
        assert {n: flips(mine, theirs, n) for n in walked} == walked
        assert legal_squares(mine, theirs) == sum(1 << n for n in walked if walked[n])


def test_the_diagram_shows_the_fixed_start_with_row_one_at_the_top():
    match = played("d3")
    assert match.game.diagram(match.state, match.names)[:7] == [
        "Black (X) 4, White (O) 1",
        "  a b c d e f g h",
        "1 . . . . . . . .",
        "2 . . . . . . . .",
        "3 . . . X . . . .",
        "4 . . . X X . . .",
        "5 . . . X O . . .",
    ]


def test_a_pass_is_a_move_that_is_forced_only_when_there_is_no_other():
    match = played(BLACK_MUST_PASS)
    assert (match.seat, match.legal_moves()) == (0, ["pass"])
    assert match.game.forced_move(match.state) == "pass"
    discs = match.state.discs
    match.play("Pass")
    assert (match.seat, match.state.discs) == (1, discs)
    assert match.game.forced_move(match.state) is None
    assert story(match)[-1] == "ann has no move, and passes"


def test_the_game_ends_as_soon_as_neither_can_move():
    match = played(SHORTEST)
    assert (match.ranks, match.result) == ((1, 2), "ann wins, 13 discs to 0")
    assert match.game.forced_move(match.state) is None
    assert story(match)[-1] == "Neither player can move"


def test_equal_counts_draw():
    game, state = Reversi(), State((mask_of("a1 b1"), mask_of("g8 h8")))
    assert game.result(state, game.turn(state).ranks, "ab") == "Draw, 2 discs to 2"


def test_whoever_leaves_loses_whatever_the_count():
    match = played("d3")
    match.leave(0)
    assert (match.result, story(match)[-1]) == ("bob wins", "ann leaves the game")


def test_moves_are_read_in_either_case():
    match = played("F5")
    match.play(" D6\n")
    assert match.moves == ("f5", "d6")


@pytest.mark.parametrize(
    ("moves", "move", "message"),
    [
        ("", "d4", "d4 is taken. Choose d3, c4, f5 or e6."),
        ("", "A1", "a1 traps no white disc. Choose d3, c4, f5 or e6."),
        ("d3", "a1", "a1 traps no black disc. Choose c3, e3 or c5."),
        ("", "I9", '"I9" is not a square from a1 to h8. Choose d3, c4, f5 or e6.'),
        ("", "pass", "You may pass only when you have no move. Choose d3, c4, f5 or e6."),
        (BLACK_MUST_PASS, "h8", "h8 traps no white disc. You must pass."),
    ],
)
def test_a_refusal_names_its_cause(moves, move, message):
    with pytest.raises(IllegalMove) as refusal:
        played(moves).play(move)
    assert str(refusal.value) == message


def test_there_are_two_seats_and_no_rules_to_set():
    with pytest.raises(RuleError, match="exactly 2"):
        Reversi.from_rules(3, {}, Random())
    with pytest.raises(RuleError, match="none to set"):
        new_match("reversi", size=10)


def test_the_sample_for_the_lobby_is_a_game_in_progress():
    assert not played(" ".join(find_preset("reversi").sample)).is_over
