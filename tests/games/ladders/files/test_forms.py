"""Each way of writing a board gives the same board."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import new_match
from parlour.files.saves import dump_match, looks_like_save
from parlour.games.ladders.board import Board, Jump
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.files import dump_board, parse_board

FIXTURES = Path(__file__).parents[3] / "fixtures" / "boards"
JUMPS = ((8, 31), (17, 45), (58, 23), (96, 70))

TEXTS = {
    "commas": "8,31\n17,45\n58,23\n96,70\n",
    "semicolons": "8;31\n17;45\n58;23\n96;70",
    "tabs": "8\t31\n17\t45\n58\t23\n96\t70\n",
    "spaces": "  8   31\n 17   45\n 58   23\n 96   70\n",
    "arrows": "8->31\n17 → 45\n58-23\n96 to 70\n",
    "quoted": '"8","31"\n"17", "45"\n"58" "23"\n\'96\',\'70\'\n',
    "rows in one cell": '"8,31"\n"17,45"\n58,23;;\n96 70;;\n',
    "decimals": "8,0;31,0\n17.0;45.00\n5,8E+01;23\n096;+70\n",
    "comments": "# 4 jumps, 2 of each\n8,31 # was 8,30\n\n// down\n17,45\n58,23\n96,70\n",
    "title": "Garden board 2031\nMade on 2031-04-05\n\n8,31\n17,45\n58,23\n96,70\n",
    "title that sounds like a header": "Back to the start\n8 31\n17 45\n58 23\n96 70\n",
    "numbers above a header": "Made;4;25\n2031\nfrom;to\n8;31\n17;45\n58;23\n96;70\n",
    "separator hint": "sep=;\nFrom;To\n8;31\n17;45\n58;23\n96;70\n",
    "notes": "8;31;short, but sweet\n17;45;no. 2\n58;23;\n96;70;ouch\n",
    "note of two lines": 'from,to,note\n8,31,"up\nby 23"\n17,45,\n58,23,\n96,70,\n',
    "kinds": "ladder,8,31\nL,17,45\n58,23,Chute\nSNAKE 96 70\n",
    "columns in any order": "No,To,Gain,From\n1,31,23,8\n2,45,28,17\n3,23,-35,58\n4,70,-26,96\n",
    "numbered rows": "#,From,To\n1,8,31\n2,17,45\n3,58,23\n4,96,70\n",
    "labels": "Ladder #1,8,31\nLadder #2,17,45\nS1,58,23\nS2,96,70\n",
    "long headings": "Start cell,endSquare\n8,31\n17,45\n58,23\n96,70\nTotal,4\n",
    "unknown headings": "Art;Von;Nach\nLeiter;8;31\nLeiter;17;45\nSchlange;58;23\nSchlange;96;70",
    "side by side": "Snake head,Snake tail,Ladder foot,Ladder top\n58,23,8,31\n96,70,,\n,,17,45\n",
    "sections": "Snakes:\nhead tail\n58 23\n96 70\n\nLadders\nbottom top\n8 31\n17 45\n",
    "lists on a line": "Snakes: 58-23, 96-70\nLadders: 8-31, 17-45\n",
    "markdown": "| From | To |\n|---|---|\n| 8 | 31 |\n| 17 | 45 |\n| 58 | 23 |\n| 96 | 70 |\n",
    "ini": "name = My board\n[snakes]\n58: 23\n96: 70\n[ladders]\n08 = 31\n17 = 45\n",
    "counted": "2\n58 23\n96 70\n2\n8 31\n17 45\n3\nSnake\nPlayer 2\nTo\n",
    "counted, ladders first": "1\n2\n8 31\n17 45\n2\n58 23\n96 70\n",
    "counted in words": "Snakes: 2\n58 23\n96 70\n2 ladders\n8 31\n17 45\n",
    "counted in a spreadsheet": "2,\n58,23\n96,70\n2,\n8,31\n17,45\n",
    "counted once": "4\n58 23\n8 31\n96 70\n17 45\n",
    "maps": '{"Snakes": {"58": "23", "96": 70}, "LADDERS": {"8": 31.0, "17": "45"}}',
    "one map": '{"8": 31, "17": 45, "58": 23, "96": 70}',
    "pairs": '[[8, 31], [17, 45], ["snake", 58, 23], "96->70"]',
    "counted pairs": '{"jumps": {"count": 4, "pairs": [[8, 31], [17, 45], [58, 23], [96, 70]]}}',
    "records": '{"snakes": [{"head": 58, "tail": 23}, {"to": 70, "from": 96, "id": 2}],'
    ' "ladders": [{"bottom": 8, "top": 31}, {"type": "ladder", "start": 17, "end": 45}]}',
    "wrapped": '{"data": {"snakes": [[58, 23], [96, 70]], "ladders": [[8, 31], [17, 45]]},'
    ' "meta": {"year": 2031, "site": "https://example.org/#a"}, "players": ["Al", "Bo"]}',
    "loose JSON": "// mine\n{snakes: {58: 23, 96: 70,}, /* up */ 'ladders': [[8, 31], [17, 45],]}",
    "fenced": "```json\n[[8, 31], [17, 45], [58, 23], [96, 70]]\n```\n",
    "TOML pairs": "snakes = [[58, 23], [96, 70]]\nladders = [\n  [8, 31],\n  [17, 45],\n]\n",
    "TOML records": "[[snakes]]\nfrom = 58\nto = 23\n[[snakes]]\nfrom = 96\nto = 70\n"
    '[Ladders]\n8 = 31\n"17" = "45"\n',
    "Python dicts": "# Mine\nsnakes = {\n    58: 23,  # ouch\n    96: 70,\n}\n"
    "ladders = {8:31, 17:45}",
    "Python tuples": "SNAKES = ((58, 23), (96, 70))\nLADDERS = [(8, 31), (17, 45)]\n",
    "Python attributes": "    self.snakes: dict[int, int] = {58: 23, 96: 70}\n"
    "    self.ladder_positions = {8: 31, 17: 45}\n    self.turn = 0\n",
    "a bare tuple": "[(8, 31), (17, 45), (58, 23), (96, 70)]",
    "JavaScript": "const snakeMap = { 58: 23, 96: 70 }; // down\n"
    "let ladderMap = {\n\t8: 31, 17: 45\n};",
    "JavaScript on one line": "var snakes={58:23,96:70};var ladders={8:31,17:45};",
    "TypeScript": "export const snakes: Jump[] = [{ from: 58, to: 23 }, { from: 96, to: 70 }];\n"
    "export const ladders = new Map([[8, 31], [17, 45]]);\n",
    "one map in code": "SNAKES_AND_LADDERS = {8: 31, 17: 45, 58: 23, 96: 70}",
    "YAML records": "size: 10\nsnakes:\n- head: 58\n  tail: 23\n- head: 96\n  tail: 70\n"
    "ladders:\n  - {from: 8, to: 31}\n  - from: 017\n    to: 45\n",
    "YAML maps": "---\nladders:\n  8: 31\n  17: 45\n"
    "name: Al's (new) one\nsnakes:\n  58: 23\n  96: 70",
    "YAML pairs": "snakes: [[58, 23], [96, 70]]\nladders:\n- - 8\n  - 31\n- [17, 45]\n",
    "prose": "There are snakes from 58 to 23 and 96 to 70.\n"
    "There are ladders from 8 to 31, 17 to 45.",
    "a sentence each": "A ladder goes up from square 8 to square 31.\nLadder: 17 to 45\n"
    "- Snake from 58 to 23\n* There is a snake at 96 -> 70.\n",
    "prose in any words": "Our garden’s tall ladders climb from 8 to 31, 17 to 45!\n58, 23 96, 70",
    "YAML in quotes": '- from: "8"\n  to: "31"\n- "17-45"\n- 58 to 23\n- 96: 70',
    "both kinds in a sentence": "Ladders 8-31, 17-45 and snakes 58-23, 96-70",
    "pairs along a line": "8,31 17,45\n58,23, 96,70\n",
    "pairs in brackets": "Ladders: (8, 31) (17, 45)\nSnakes: (58,23), (96,70)\n",
    "pairs along a line under a header": "from to\n8-31 17-45\n58 23\n96 70\n",
    "numbers in a title": "Snakes and Ladders 1-100 for 2 to 4 players\nAges 3-8 with 2 snakes\n"
    "Al's board 2 of 3\nExported 12/04/2031 10:30\nStart at 1\n"
    "8,31\n17,45\n58,23\n96,70\n",
}


def read_board(path):
    return parse_board(path.read_bytes(), str(path), path.stem)


def read(text):
    return parse_board(text.encode(), "board")


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_every_spelling_gives_the_same_board(text):
    board = read(text).board
    assert (board.goal, board.jumps) == (100, JUMPS)


@pytest.mark.parametrize("path", sorted(FIXTURES.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_every_form_reads_alike_in_any_encoding(path, encoding, ending):
    data = path.read_text("utf-8").replace("\n", ending).encode(encoding)
    board = parse_board(data, "standard input").board
    assert (board.goal, board.jumps) == (100, JUMPS)


@pytest.mark.parametrize("size", [10, 11, 30])
@pytest.mark.parametrize("blank", [-1, 0])
def test_a_grid_zigzags_from_the_bottom_left(size, blank):
    grid = [[blank] * size for _ in range(size)]
    grid[-1][1], grid[-2][0] = 50, 7
    as_csv = "\n".join(",".join(map(str, row)) for row in grid)
    for text in (json.dumps(grid), json.dumps({"board": grid}), as_csv):
        assert read(text).board == Board(size * size, (Jump(2, 50), Jump(2 * size, 7)))


@pytest.mark.parametrize(
    "text",
    [
        "size = 12\n8,31",
        "Board size;144\n8;31",
        "Garden, 12 x 12\n8,31",
        "size: 12×12\n8 31",
        '{"board_size": 144, "ladders": [[8, 31]]}',
        '{"rows": 12, "cols": 12, "ladders": [[8, 31]]}',
        '{"size": [12, 12], "ladders": [[8, 31]]}',
    ],
)
def test_a_size_is_a_side_or_a_count_of_cells(text):
    reading = read(text)
    assert (reading.board.goal, reading.board.jumps, reading.notes) == (144, ((8, 31),), ())


@pytest.mark.parametrize(("cell", "size"), [(9, 10), (100, 10), (101, 11), (121, 11), (900, 30)])
def test_with_no_size_the_smallest_is_taken_and_said(cell, size):
    reading = read(f"8,{cell}")
    assert reading.board.size == size
    assert f"{size} × {size}" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("8,31\nsee you later\n17,45", "Line 2"),
        ("ate 31\n17 45", "Line 1"),
        ("8,31\n8,31", "8→31"),
        ('{"ladders": [[8, 31]], "dice": 2}', '"dice"'),
        ("1\n58 23\n1\n8 31\n1\nAl", "players"),
    ],
)
def test_whatever_is_passed_over_is_noted(text, noted):
    assert noted in read(text).notes[0]


def test_a_name_comes_from_the_title_or_else_the_file():
    assert read_board(FIXTURES / "spreadsheet.csv").board.name == "Café garden"
    assert read_board(FIXTURES / "plain.csv").board.name == "plain"


def test_a_name_is_cleaned_and_cut():
    name = read(json.dumps({"size": 10, "name": "\x1b[2J\u202e" + "x" * 99})).board.name
    assert name == "[2J" + "x" * 57


def test_version_1_is_still_what_is_written():
    path = FIXTURES / "version-1.toml"
    assert dump_board(read_board(path).board) == path.read_text("utf-8")


@given(
    ends=st.dictionaries(st.integers(1, 100), st.integers(1, 100), max_size=12),
    size=st.integers(10, 30),
    name=st.sampled_from(["Plain", '"Quoted" # not a comment', "庭"]),
)
def test_a_written_board_reads_back(ends, size, name):
    board = Board(size * size, tuple(ends.items()), name)
    reading = read(dump_board(board))
    assert (reading.board, reading.notes) == (board, ())


def test_saves_are_told_from_boards_even_when_cut_short():
    save = dump_match(new_match("ladders", board="classic"))
    assert looks_like_save(save.encode("utf-16"))
    assert looks_like_save(save.encode()[:90])
    assert not looks_like_save(dump_board(BUILT_IN["classic"]).encode())
    assert not any(looks_like_save(path.read_bytes()) for path in FIXTURES.iterdir())
