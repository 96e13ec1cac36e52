from io import StringIO

import chess.pgn
import pytest

from parlour import RuleError, new_match
from parlour.core.variations import Variations
from parlour.files.analysis import read_position, write_analysis
from parlour.games.chess.fen import edit_position
from tests.games.backgammon.positions import logged


def analysed(match, *steps):
    variations = Variations(match)
    for step in steps:
        variations.go_to(step) if isinstance(step, int) else variations.play(step)
    return variations


def test_variations_are_written_as_pgn_that_python_chess_reads():
    variations = analysed(
        read_position("chess", "1. e4 e5 2. Nf3"), 1, "c5", "c3", 2, "d4", 0, "d4"
    )
    text = write_analysis(variations)
    assert text.endswith("\n\n1. e4 (1. d4) 1... e5 (1... c5 2. c3 (2. d4)) 2. Nf3 *\n")
    assert [len(each.variations) for each in chess.pgn.read_game(StringIO(text)).variations] == [
        2,
        0,
    ]


def test_a_line_is_switched_to_promoted_and_cut():
    variations = analysed(new_match("connect-four"), "4", "4", 1, "3", "5")
    variations.promote()
    assert write_analysis(variations) == "1. 4 3 (1... 4) 2. 5\n"
    variations.switch()
    variations.cut()
    assert (variations.match.moves, write_analysis(variations)) == (("4",), "1. 4 3 2. 5\n")


def test_a_set_position_keeps_its_move_number_and_a_resignation_is_left_out():
    match = read_position("chess", "4k3/8/8/8/8/8/4P3/4K3 b - - 0 31")
    match.play("Kd7")
    match.leave(0)
    assert write_analysis(analysed(match, "e4")).endswith("\n\n31... Kd7 32. e4 *\n")


def test_pieces_are_put_on_a_chessboard_by_words():
    start = new_match("chess").state
    assert (
        edit_position(start, "clear Kg1 Qd4 nf6 pa7 -a7 black")
        == "4k3/8/5n2/8/3Q4/8/8/6K1 b - - 0 1"
    )
    with pytest.raises(RuleError, match='"Xe4" is no change'):
        edit_position(start, "Xe4")


@pytest.mark.parametrize(
    ("preset", "moves"),
    [
        ("tic-tac-toe", "a1 b2"),
        ("connect-four", "4 3"),
        ("gomoku", "h8 i9"),
        ("reversi", "f5 d6"),
        ("checkers", "11-15 23-19"),
        ("chess", "e2e4 e7e5"),
    ],
)
def test_a_position_is_read_from_bare_moves_in_every_game(preset, moves):
    assert read_position(preset, moves).moves == tuple(moves.split())


def test_a_line_keeps_its_dice_and_other_dice_begin_a_variation():
    variations = analysed(logged("3+1", "8/5 6/5", "6+5", "24/18 18/13", "2+1"), 4)
    assert variations.match.moves == ("3+1", "8/5 6/5", "6+5")
    variations.play("6+6")
    assert write_analysis(variations) == "3+1 8/5 6/5 6+5 (6+6) 24/13 2+1\n"
    variations.cut()
    variations.go_to(0)
    assert (variations.match.moves, write_analysis(variations)) == (("3+1",), "3+1\n")


def test_a_long_match_is_analysed_from_any_ply_and_across_a_ruling():
    log = "3+1", "8/5 6/5", "seat 1 concedes the game", "6+5", "24/18 18/13"
    variations = Variations(logged(*log, points=5), first=1)
    variations.go_to(0)
    assert variations.match.moves == log[:1]
    variations.go_to(99)
    assert variations.match.moves == log
