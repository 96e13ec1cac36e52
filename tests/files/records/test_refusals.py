import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from parlour import FileError, new_match
from parlour.core.record import GAME_LIMIT
from parlour.files.records import looks_like_match, open_match, read_match, write_match
from parlour.files.saves import dump_match
from tests.files.records.test_formats import OTHELLO, PDN, PGN, PSQ, SGF

SAVE = (Path(__file__).parents[3] / "saves/example-gomoku.toml").read_text(encoding="utf-8")


def refusal(text, preset=None, game=None):
    with pytest.raises(FileError) as caught:
        open_match(text.encode(), "file", preset, game)
    return str(caught.value)


def test_a_fault_names_the_game_the_move_and_the_cause():
    text = PGN + '[Black "Bob"]\n1. e4 e5 2. Nf3 Ke6 *'
    assert refusal(text, game=3) == (
        'file, game 3, move 2 by Bob: "Ke6" cannot be played: the king on e8 cannot reach e6.'
    )


@pytest.mark.parametrize(
    ("text", "preset", "words"),
    [
        ("1. e4 e5 2. Zf3", None, 'move 2 by White: "Zf3" is not a chess move'),
        ("1. e4 -- 2. d4", None, 'move 1 by Black: "--" is not a chess move'),
        ('[White "a"]\n1. e5', None, 'move 1 by a: "e5" cannot be played'),
        ("1. e4 {never closed e5", None, 'has no closing "}"'),
        ("1. e4 (1. d4 e5", None, 'at move 1 has no closing ")"'),
        ("1. e4 ) e5", None, "closes no variation"),
        ('[White "a"]\n[Black “b”]\n1. e4', None, "in straight quotes"),
        ('[Result "1-0"]\n1. e4 0-1', None, 'says "1-0", but the moves end with "0-1"'),
        ('[Variant "Atomic"]\n1. e4', None, 'variant "Atomic"'),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n*', None, "has no king"),
        ('[GameType "20"]\n1. 32-28', None, 'GameType "20"'),
        ("1. 32-28 18-23 2. 37-32 12-18 3. 41-37", None, "international draughts"),
        ('[White "a"]\n1. c3-d4 b6-a5', None, "Russian draughts"),
        ("1. 11-15 22-18 2. 8-11", None, "move 2 by Black: "),
        (PSQ.replace("20,1,", "21,1,"), None, "move 2 (21,1): it is off the 20 × 20 board"),
        (PSQ.replace("20,1,", "10,10,"), None, "move 2 (10,10) by BOB: There is already a piece"),
        (PSQ.replace("20,1,", "2o,1,"), None, 'move 2: "2o,1,512" is not column,row,time'),
        (PSQ.replace("1,20,77", "1,2o"), None, 'move 3: "1,2o" is not'),
        (PSQ.replace("20x20", "30x30"), None, "largest is 20 × 20"),
        ("(;SZ[15];B[aa])", None, "Add --preset gomoku."),
        ("(;GM[1]SZ[15];B[aa])", None, "Add --preset gomoku."),
        ("(;GM[1]SZ[19];B[dd])", "gomoku", "an SGF record of Go, which Parlour does not read."),
        ("(;GM[11]SZ[11];B[aa])", "gomoku", "an SGF record of Hex, which Parlour does not read."),
        ("(;GM[2]SZ[8];B[fe])", "gomoku", "a record of Reversi, not of Gomoku."),
        ("(;GM[2]SZ[10];B[fe])", None, "starts from another position"),
        ('[FEN "7k/8/8/4P3/8/8/8/K7 w"]\n1. e6 *', "reversi", "a record of Chess, not of Reversi."),
        ("4231 1\n2204 -2", "connect-four", "file, line 2: there is a column 0, so the file"),
        ("4459", None, "nor a list of any game's legal moves"),
        ("(;GM[4];B[aa];W[b", None, "cut short"),
        ("(;GM[4];B[aa];B[bb])", None, "move 2 (B[bb]): Black moves twice running"),
        ("(;GM[4];B[aa];W[];B[bb])", None, "nobody may pass"),
        ("(;GM[4]AB[aa][bb][cc])", None, "cannot be reached by taking turns"),
        ("(;GM[4];B[aa];AW[bb])", None, "added or removed after move 1"),
        ("4459", "connect-four", "move 4 by Player 2: There is no column 9."),
        ("4.4.5.3", "connect-four", 'move 1: "4." is not a column'),
        ("12121212", "connect-four", "move 8: the game is already over. Player 1 wins."),
        ("f5d6z9", "reversi", 'move 3: "z9" is not a square'),
        ("f5 pass d6", "reversi", "move 2 by White: "),
        ("H8,I0", "gomoku", "move 2 (I0): it is off"),
        ("", "gomoku", "has no moves"),
        ("4453", None, "Add --preset connect-four."),
        ("f5d6c3", None, "Add --preset gomoku or --preset reversi."),
        ("Dear Ann,", None, "not a saved game, nor a record in MAT, PDN, PGN, PSQ or SGF"),
        (PGN, "gomoku", "a record of Chess, not of Gomoku"),
        (SAVE, "connect-four", "a save of gomoku, not of connect-four"),
        ("a1 b2", "tic-tac-toe", "Tic-Tac-Toe opens only from a save"),
    ],
)
def test_a_refusal_names_its_cause(text, preset, words):
    assert words in refusal(text, preset)


@pytest.mark.parametrize(
    ("text", "presets"),
    [
        ("d4 d5 c4 e6 Nc3", ["chess"]),
        ("9-13 22-18 10-15", ["checkers"]),
        ("4453", ["connect-four"]),
        ("H8 I9", ["gomoku"]),
        ("f5d6c3", ["gomoku", "reversi"]),
        ("f5d6f5", []),
    ],
)
def test_advice_names_just_the_presets_that_open_the_file(text, presets):
    assert re.findall(r"--preset (?!to )([\w-]+)", refusal(text)) == presets
    assert [open_match(text.encode(), "f", preset).match.preset for preset in presets] == presets


def test_a_game_among_others_never_opens_as_their_kind():
    assert refusal(f"{SGF}\n(;GM[2];B[fe])", "gomoku", 2) == (
        "file, game 2: this is a record of Reversi, not of Gomoku."
    )
    assert refusal(f"{SGF}\n(;GM[11];B[fe])", game=2) == (
        "file, game 2: this is a record of Hex, not of Gomoku."
    )


def test_a_game_that_is_not_there_is_refused():
    assert refusal(PGN, game=3) == "file: there is no game 3: the file holds 2 games."
    assert "the file holds 1 game" in refusal(SAVE, game=2)


@pytest.mark.parametrize(
    ("text", "preset"),
    [
        ("1. e4 {" + "x" * GAME_LIMIT + "}", None),
        ("1. e4 " + "Nf3 " * 4001, None),
        ("(;GM[4]C[" + "x" * GAME_LIMIT + "])", None),
        (PSQ + "\n" * GAME_LIMIT, None),
        ("4" * GAME_LIMIT * 2, "connect-four"),
    ],
    ids=["comment", "moves", "sgf", "psq", "list"],
)
def test_an_overlong_game_is_refused(text, preset):
    assert "too long" in refusal(text, preset)


def test_without_the_extra_a_pgn_says_how_to_get_it_and_other_records_open():
    script = (
        "import sys; sys.modules['chess'] = None\n"
        "from parlour.files.records import open_match\n"
        "print(open_match(b'1. 11-15', 'a').match.moves); open_match(b'1. e4', 'b')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "('11-15',)\n"
    assert "FileError: b: chess needs the library python-chess" in done.stderr
    assert "pip install" in done.stderr


@pytest.mark.parametrize(
    ("preset", "rules", "choices"),
    [
        ("chess", {}, "toml or pgn"),
        ("gomoku", {"k": 4}, "toml"),
        ("gomoku", {"players": 3}, "toml"),
    ],
)
def test_a_format_that_cannot_hold_a_game_is_refused(preset, rules, choices):
    with pytest.raises(FileError, match=f'as "sgf". Choose {choices}.$'):
        write_match(new_match(preset, **rules), "sgf")


def test_read_match_gives_its_notes_as_warnings():
    with pytest.warns(UserWarning, match="file: This is the first of several"):
        assert read_match(PGN.encode(), "file").is_over
    assert dump_match(read_match(SAVE.encode(), "file")) == SAVE


def test_a_board_file_does_not_look_like_a_match():
    assert all(looks_like_match(text.encode()) for text in (SAVE, PGN, PDN, PSQ, SGF, OTHELLO))
    boards = ["4,14\n17,7\n", "1. 4-14\n2. 17-7\n", "[[4, 14]]", '[snakes]\n"17" = 7', "2\n4 14"]
    assert not [text for text in boards if looks_like_match(text.encode())]


@pytest.mark.parametrize("text", [PGN, PDN, PSQ, SGF, OTHELLO], ids=range(5))
def test_a_damaged_record_opens_or_is_refused_in_one_safe_line(text):
    rng = Random(0)
    for _ in range(100):
        place = rng.randrange(len(text))
        damage = "".join(rng.choices('[](){}"\\;,-.x09 \n\x1b\x9b²明', k=rng.randrange(3)))
        try:
            match, notes = open_match((text[:place] + damage + text[place + 1 :]).encode(), "file")
            told = [*match.names, *notes]
        except FileError as error:
            told = [str(error)]
        assert "".join(told).isprintable()
