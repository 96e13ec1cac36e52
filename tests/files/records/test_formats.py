"""Records as other programs write them, and as Parlour does. All these games are made up."""

from io import StringIO
from random import Random

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf_grammar

from parlour import new_match
from parlour.core.text import clean
from parlour.core.time_control import TimeControl
from parlour.core.timing import MoveTime, Timing
from parlour.files.records import open_match, write_match

PGN = """\
Games from the club night

[Event "The "Friendly" Cup"]
[White "Zoë \\"Z\\" Ash"]
[Black "?"]
[Result "0-1"]
% an escaped line
1. e4 {The usual (and best?) [%clk 0:05:00]} e5 $1 2.Nf3!? (2. f4 exf4 (2... d5) 3. Nf3 1-0)

2... Nc6 ; Black defends
3. Bc4 +/= Nf6 4. 0-0 0-1

[Event "Second"]
1. d4 *
"""
PDN = """\
[Black "Ann"] [White "Bob"]
[Result "1/2-1/2"]
1. 11-15 22 - 18! {a trade} 2. 15x22 (2. 8-11?) 25x18 3.08-11* 1/2-1/2
"""
PSQ = "Piskvorky 20x20, 11:11, 0\n10,10,9\n20,1,512\n1,20,77\nANN.zip\nBOB.zip\n-1\n2,Freestyle1\n"
SGF = "(;FF[4]GM[4]SZ[15]PB[Ann]PW[B\\]ob]RE[W+Time]\n;B[hh]C[the middle :)](;W[ia];B[ao])(;W[aa]))"
OTHELLO = '[Black "Ann"]\n[White "Bob"]\n[Result "40-24"]\n1. F5 D6\n2. C3 40-24\n'
GGF = (
    "(;GM[Othello]PC[Here]PB[Ann]PW[Bob]RE[-64.000:t]TY[8]BO[8 -------- -------- -------- ---O*---"
    " ---*O--- -------- -------- -------- *]B[d3//0.5]W[C3/-1.0/2]B[C4];)"
)
BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"
SIX = "A1,A3,B1,C3,C1,E3,E1,G3,F1,I3,D1"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 " * 2

FORMATS = [
    ("chess", "pgn"),
    ("checkers", "pdn"),
    ("reversi", "pgn"),
    ("reversi", "sgf"),
    ("reversi", "text"),
    ("connect-four", "text"),
    ("gomoku", "psq"),
    ("gomoku", "sgf"),
    ("gomoku", "text"),
]


def opened(text, preset=None, game=None):
    return open_match(text.encode(), "file", preset, game)


def log_of(text, preset=None, game=None):
    return " ".join(opened(text, preset, game).match.moves)


@pytest.mark.parametrize(
    ("text", "preset", "names", "log"),
    [
        (PGN, "chess", ('Zoë "Z" Ash', "Black"), "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1 leave 1"),
        (PDN, "checkers", ("Ann", "Bob"), "11-15 22-18 15x22 25x18 8-11 draw agreed"),
        (PSQ, "gomoku", ("ANN", "BOB"), "j10 t1 a20 leave 1"),
        (PSQ.replace(", 0", ", 1", 1), "gomoku", ("BOB", "ANN"), "j10 t1 a20 leave 2"),
        (SGF, "gomoku", ("Ann", "B]ob"), "h8 i1 a15 out of time 1"),
        ("(;GM[4]PB[Ann]PW[Bob]RE[W+R];W[hh])", "gomoku", ("Bob", "Ann"), "h8 leave 2"),
        (OTHELLO, "reversi", ("Ann", "Bob"), "f5 d6 c3 leave 2"),
        ("1. e4 e5 2. Nf3", "chess", ("White", "Black"), "e2e4 e7e5 g1f3"),
        ('[Event "?"]\n1. c4 c5 *', "chess", ("White", "Black"), "c2c4 c7c5"),
        ('[FEN "7k/8/8/5P2/8/8/8/K7 w"]\n1. f6 *', "chess", ("White", "Black"), "f5f6"),
        ('[FEN "7k/8/8/4P3/8/8/8/K7 w"]\n1. e6 *', "chess", ("White", "Black"), "e5e6"),
        ('[FEN "7k/8/8/8/8/8/8/R3K3 w Q"]\n1. e1a1 *', "chess", ("White", "Black"), "e1c1"),
        ("(;GM[2]PB[Ann]RE[W+R];B[dc];W[cc])", "reversi", ("Ann", "White"), "d3 c3 leave 1"),
        (GGF, "reversi", ("Ann", "Bob"), "d3 c3 c4 out of time 1"),
        ("1. 11-15 23-19", "checkers", ("Black", "White"), "11-15 23-19"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_is_told_by_its_content(text, preset, names, log, encoding):
    match, _ = open_match(text.replace("\n", "\r\n").encode(encoding), "file")
    assert (match.preset, match.names, " ".join(match.moves)) == (preset, names, log)


@pytest.mark.parametrize(
    ("text", "preset", "log"),
    [
        ("f5d6c3", "reversi", "f5 d6 c3"),
        ("# a game\n1. F5 D6\n2. C3\n", "reversi", "f5 d6 c3"),
        ("f5d6c3d3\nc4f4f6\n", "reversi", "f5 d6 c3 d3 c4 f4 f6"),
        ("f5d6c3 10-54", "reversi", "f5 d6 c3 leave 1"),
        (BLACK_MUST_PASS + "e3", "reversi", "d3 c3 b3 b2 f5 a3 a1 c1 pass e3"),
        (BLACK_MUST_PASS + "PAe3", "reversi", "d3 c3 b3 b2 f5 a3 a1 c1 pass e3"),
        ("4453\n", "connect-four", "4 4 5 3"),
        ("[4, 4, 5, 3]", "connect-four", "4 4 5 3"),
        ("1. 4 4\n2. 5 3\n", "connect-four", "4 4 5 3"),
        ("4453 -2", "connect-four", "4 4 5 3"),
        ("# 2020\n4453 0", "connect-four", "4 4 5 3"),
        ("H8,I9", "gomoku", "h8 i7"),
        ("(;GM[1]SZ[15];B[hh];W[ig])", "gomoku", "h8 i7"),
        ("h8i9a1o15", "gomoku", "h8 i7 a15 o1"),
        ("1. H8 2. I9\n3. J10", "gomoku", "h8 i7 j6"),
        ("J10 T20", "gomoku", "j11 t1"),
    ],
)
def test_a_bare_list_is_read_as_its_preset_says(text, preset, log):
    assert log_of(text, preset) == log


@pytest.mark.parametrize(
    ("text", "preset", "second"),
    [
        (PGN, None, "d2d4"),
        ('[White "a"]\n1. e4\n[White "b"]\n1. d4', None, "d2d4"),
        ("1. 11-15 * 1. 9-13 *", None, "9-13"),
        (SGF + "\n(;GM[4];B[aa])", None, "a1"),
        (PSQ + "Piskvorky 15x15, 0:0, 0\n2,3,0\n", None, "b3"),
        ("f5d6c3\nc4e3f6\n", "reversi", "c4 e3 f6"),
        ("4453\n112\n", "connect-four", "1 1 2"),
        ("H8,I9,J10\nH8,H9,H10", "gomoku", "h8 h7 h6"),
    ],
)
def test_the_first_of_several_games_is_opened_with_a_note(text, preset, second):
    assert "first of several games" in opened(text, preset).notes[0]
    assert opened(text, preset).match.moves == opened(text, preset, 1).match.moves
    assert (log_of(text, preset, 2), opened(text, preset, 2).notes) == (second, ())


@pytest.mark.parametrize(
    ("text", "name", "log"),
    [
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 30"]\n30... Kd7 31. e4 *', "pgn", "e8d7 e2e4"),
        ('[FEN "W:W27,K19:B5,K12."]\n1... 27-23 2. 5-9 *', "pdn", "27-23 5-9"),
        ("(;GM[4]AB[aa][bb]AW[cc];W[dd])", "sgf", "a1 c3 b2 d4"),
        ("(;GM[4]AB[aa:ab]AW[dc:cc];B[hh])", "sgf", "a1 c3 a2 d3 h8"),
    ],
)
def test_a_set_up_position_is_read_and_written(text, name, log):
    match = opened(text).match
    again = opened(write_match(match, name).text).match
    assert (" ".join(match.moves), again.game, again.moves) == (log, match.game, match.moves)


@pytest.mark.parametrize(
    ("text", "preset", "result", "note"),
    [
        (f"1. {SHUFFLE} *", None, "Draw by repetition", None),
        (f"1. {SHUFFLE} e4 1-0", None, "White wins by resignation", None),
        (f"1. {SHUFFLE} 0-1", None, "Black wins by resignation", None),
        (f"1. {SHUFFLE * 2} e4 *", None, "Draw by repetition", "the rest is left out"),
        ('[Termination "Time forfeit"]\n1. e4 1-0', None, "White wins on time", None),
        ('[Result "1-0"]\n1. e4 e5', None, "White wins by resignation", "may be cut short"),
        ("1. f3 e5 2. g4 Qh4# 1-0", None, "Black wins by checkmate", "do not lead to the result"),
        ('[FEN "B:W21,K5:BK17"]\n[Result "1-0"]\n1-0', None, None, "left open"),
        (SIX, "gomoku", "Black wins", None),
        (SIX + ",H8", "gomoku", None, None),
        ("J10 P16", "gomoku", None, "taken as 19 × 19"),
        (f'[White "{"a" * 41}"]\n1. e4 *', None, None, "Names are cut to 40 characters."),
    ],
)
def test_a_result_ends_the_match_and_any_doubt_is_noted(text, preset, result, note):
    match, notes = opened(text, preset)
    assert match.result == result
    assert [note in each for each in notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("1. d4 Sf6 2. Lg5 Se4 3. Dd3 Tg8 4. Kd1", "German: KDTLS"),
        ("1. d4 Cf6 2. Fg5 Ce4 3. Dd3 Tg8 4. Rd1", "French: RDTFC"),
        ("1. d4 Jf6 2. Sg5 Je4 3. Dd3 Vg8 4. Kd1", "Czech: KDVSJ"),
    ],
)
def test_other_languages_letters_for_pieces_are_read_with_a_note(text, language):
    match, notes = opened(text)
    assert " ".join(match.moves) == "d2d4 g8f6 c1g5 f6e4 d1d3 h8g8 e1d1"
    assert notes == (f"The pieces' letters are not English, and are read as {language}.",)


def test_a_capital_letter_for_a_pawn_is_no_other_language():
    assert opened("1. e4 d5 2. Exd5 c6 3. Dxc6").notes == ()


def test_other_programs_dates_clocks_and_times_are_kept():
    text = (
        '[Date "1997.05.??"]\n[TimeControl "180+2"]\n'
        "1. e4 { [%eval 0.2] [%clk 0:03:00] } (1. d4 {[%clk 0:00:01]}) e5 {[%emt 0:00:01.5]} *"
    )
    times = (MoveTime(left=180), MoveTime(spent=1.5))
    assert opened(text).match.timing == Timing("1997-05", TimeControl(3, 2), times)
    assert opened('[TimeControl "40/7200:3600"]\n1. e4').match.timing == Timing()


def test_the_encoding_that_a_file_declares_wins_unless_another_is_given():
    data = "(;GM[4]CA[GBK]PB[王芳]PW[刘洋];B[hh])".encode("gbk")
    match, notes = open_match(data, "file")
    assert (match.names, notes) == (
        ("王芳", "刘洋"),
        ("The text is read as GBK, as the file says.",),
    )
    match, notes = open_match(data.replace(b"GBK", b"cp1251"), "file", encoding="gbk")
    assert (match.names, notes) == (("王芳", "刘洋"), ())


@pytest.mark.parametrize("charset", ["UTF-8", "punycode", "nonsense"])
def test_a_declared_encoding_that_cannot_be_right_is_passed_over(charset):
    (note,) = open_match(f"(;GM[4]CA[{charset}]PB[Zoë];B[hh])".encode("cp1252"), "file").notes
    assert note.startswith("The text is not Unicode, and is taken to be ")


@pytest.mark.parametrize("game", [1, 2])
def test_games_in_two_encodings_open_with_a_note_that_names_are_guessed(game):
    data = '[White "Jörg"]\n1. e4 *\n'.encode() + '[White "Iñigo"]\n1. d4 *'.encode("cp1252")
    (note,) = open_match(data, "file", game=game).notes
    assert note.startswith("The text is not Unicode, and is taken to be ")


@pytest.mark.parametrize(("moves", "has_note"), [(10, False), (6, True)])
def test_gomocup_lists_first_whoever_moves_after_the_opening(moves, has_note):
    lines = [
        f"{1 + ply},1,{ply // 3}" if ply % 2 == 0 else f"9,{2 + ply // 2},{ply // 3}"
        for ply in range(moves)
    ]
    text = "\n".join(["Piskvorky 15x15, 11:11, 0", *lines, "ANN.zip", "BOB.zip", "-1", "1,Fast"])
    match, notes = opened(text)
    assert (match.names, match.result, bool(notes)) == (("BOB", "ANN"), "ANN wins", has_note)


def random_match(preset, seed, names=("ann", "bob"), **rules):
    rng, match = Random(seed), new_match(preset, names, **rules)
    for _ in range(rng.choice([12, 70])):
        if not match.is_over:
            match.play(rng.choice(match.legal_moves()))
    while forced := match.game.forced_move(match.state):
        match.play(forced)
    return match


@pytest.mark.parametrize("name", ["psq", "sgf", "text"])
def test_gomokus_board_and_rule_are_kept_where_the_format_can(name):
    match = random_match("gomoku", 1, width=20, height=17, exact=True)
    match.leave(0)
    text, notes = write_match(match, name)
    assert (opened(text, "gomoku").match.game == match.game) == (name != "text") == (not notes)


def test_other_programs_read_what_is_written():
    names = ['a"] [Result "0-1', "b\\"]
    match = random_match("chess", 0, names)
    game = chess.pgn.read_game(StringIO(write_match(match, "pgn").text))
    assert tuple(move.uci() for move in game.mainline_moves()) == match.moves
    assert [game.headers[key] for key in ("White", "Black", "Result")] == [*names, "*"]
    match = new_match("gomoku", ["a];W[aa", "b"])
    match.play("c1")
    root, move = sgf_grammar.parse_sgf_game(write_match(match, "sgf").text.encode()).sequence
    assert (root["PB"], move) == ([b"a\\];W[aa"], {"B": [b"ca"]})


PIECES = ['"', "\\", "]", "[", "\n", " ", "}", "{", ";", "(;GM[4]", "1,1,0", "-1", "2,x", "[log]"]
PIECES += ["Piskvorky 9x9", "1-0", "seats =", "é", "\x1b", "a"]


@pytest.mark.parametrize(("preset", "name"), [pair for pair in FORMATS if pair[1] != "text"])
@settings(max_examples=20, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=3).map("".join))
def test_a_name_cannot_break_out(preset, name, text):
    match = random_match(preset, 1, [text, "bob"])
    again, notes = opened(write_match(match, name).text)
    assert (again.moves, again.ranks, again.names[1], notes) == (match.moves, None, "bob", ())
    assert again.names[0].endswith(clean(text).strip()) or name == "psq"
