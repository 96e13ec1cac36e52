"""A wrong or ambiguous board gets its line and its cause."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import FileError, new_match
from parlour.files.saves import dump_match
from parlour.games.ladders.files import BOARD_LIMIT, check_board, parse_board

SAMPLES = [
    path.read_bytes() for path in sorted((Path(__file__).parents[3] / "fixtures/boards").iterdir())
]
WALL = "".join(f"{cell},{cell - 30}\n" for cell in range(41, 47))


def check(text, **rules):
    return check_board(parse_board(text.encode(), "b.csv"), rules)


def refusal(text, **rules):
    with pytest.raises(FileError) as caught:
        check(text, **rules)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("8,31\n\n31,60", 3, "31→60 starts where 8→31 ends"),
        ("8,31\n31,8", 1, "loop"),
        ("40,70\n8,31\n40,12", 3, "40→12 and 40→70"),
        ('{"40": 70,\n"40": 12}', 2, "40→12 and 40→70"),
        ("[ladders]\n40 = 70\n40 = 71", 3, "40→70 and 40→71"),
        ("8,31\n100,9", 2, "goal"),
        ("8,31\n9,9", 2, "nowhere"),
        ("8,31\n-4,9", 2, "-4"),
        ("8,31\n9,901", 2, "901"),
        ("size = 10\n[ladders]\n8 = 31\n70 = 101", 4, "101"),
        ("# 14 = 52\n[snakes]\n14 = 52", 3, "snake 14→52 goes up"),
        ("type,from,to\nladder,58,23", 2, "ladder 58→23 goes down"),
        ("top,bottom\n58,23\n8,31", 3, "ladder 31→8 goes down"),
        ("3\n58 23\n14 52\n96 70\n1\n8 31", 3, "snake 14→52 goes up"),
        ('{"snakes": [{"type": "ladder", "from": 8, "to": 31}]}', 1, "among the snakes"),
        ("type,from,to\nportal,8,31", 2, '"portal" is no kind'),
        ("8,31\n17,4S", 2, "not a jump"),
        ("8,3l # was 8,30", 1, "not a jump"),
        ('{"8": 31,\n"l7": 45}', 2, '"l7" is not a cell'),
        ("l7,45\n8,31", 1, "not a jump"),
        ("#DIV/0!,45\n8,31", 1, "not a jump"),
        ("n/a,45\n8,31", 1, "not a jump"),
        ("snake 5B 23\n8 31", 1, "not a jump"),
        ("8,31\nsnake,ten,two", 2, "two whole numbers"),
        ("8,31\n17.5,45", 2, '"17.5" is not a cell'),
        ("8;31\n17;1.000", 2, '"1.000" is not a cell'),
        ("8,31\n17,", 2, "17 stands alone"),
        ("from,to\n8,31\n17,", 3, "missing"),
        ("from,to\n8,31\nten,twenty", 3, '"ten" is not a cell'),
        ("1,8,31\n2,17,45", 1, "which two of 1, 8 and 31"),
        ("from,start,to\n1,8,31", 1, "header"),
        ("3\n58 23\n96 70\n1\n8 31", 1, "has 2 jumps"),
        ("2\n58 23\n96 70\n", 1, "cut short"),
        ("2\n1\n8 31\n1\n58 23\n1\n9 32\n1\n59 24", 1, "one board"),
        ("1\n8 31\n1\n58 23\n1\n9 32", 6, "third list"),
        ('{"snakes":\n{"count": 2, "pairs": [[58, 23]]}}', 1, "count is 2"),
        ('{"snakes": [[58, 23]],\n"laders": [[8, 31]]}', 2, '"laders" seems to hold jumps'),
        ('{"a": {"snakes": []},\n"b": {"snakes": []}}', 2, "more than one board"),
        ('{"snakes": [\n[58, 23, 9]]}', 2, "not a pair"),
        ('{"snakes": {\n"58": true}}', 2, "not a cell"),
        ('{"snakes": [[58, 23]]\n"ladders": []}', 2, "not valid JSON"),
        ("size = 10\nsnakes = [[58, 23] [96, 70]]", 2, "not valid JSON, TOML"),
        ("[x]\nsnakes = [[58, 23] [96, 70]]", 2, "not valid TOML"),
        ("\nsize = 9", 2, "from 10 × 10 to 30 × 30"),
        ("size = 50", 1, "from 10 × 10 to 30 × 30"),
        ("size = 120", 1, "120 cells"),
        ("rows = 10\ncolumns = 12", 2, "both 10 and 12"),
        ("snakes = {40: 7,\n40: 12}", 2, "40→7 and 40→12"),
        ("snakes:\n- head: 58\n  tail: 23\n- head: 14\n  tail: 52", 4, "14→52 goes up"),
        ("There are snakes from 58 to 23, 14 to 52.", 1, "14→52 goes up"),
    ],
)
def test_a_refusal_gives_the_line_and_the_cause(text, line, cause):
    message = refusal(text)
    assert message.startswith(f"b.csv, line {line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n# nothing\n", "empty"),
        ("Dear Al,\nno board here.", "no jumps"),
        ('{"colour": "red"}', "not a board"),
        ('{"snakes": [[58, 23], ', "cut short"),
        ("version = 2\nsize = 10", "newer Parlour"),
        ("[[-1, -1, -1, -1],\n[-1, -1, -1, -1]]", "square"),
        ("snakes: [[58, 23], &a [96, 70]]\nladders: *a", "alias"),
        ("snakes = " + "(" * 9000, "nested too deeply"),
        ("snakes = [" + "(1,1)," * 9000, "far too much"),
        ("PK\x03\x04", "Save the sheet as CSV"),
        ("[" * 200_000, "nested too deeply"),
        ("8,31\n" * (BOARD_LIMIT // 5 + 1), "256 KB"),
        ("8,31\n" * 9000, "far more"),
        ("".join(f"{cell},1\n" for cell in range(2, 999)), "more jumps"),
        (WALL, "goal"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_of_the_whole_file_gives_the_cause(text, cause):
    message = refusal(text)
    assert message.startswith("b.csv")
    assert cause in message


@pytest.mark.parametrize(
    "line",
    [
        "Serpents swallow you at 58 and 96, and leave you on 23 and 70",
        "Slide from 58 all the way to 23",
        "Ladders range from 5 to 30 squares",
        "Take 58 to 23",
        "Snake lengths 35-26",
        "put(58, 23);",
        "head: 58",
        "58 23 96 70",
        "58,23,96-70",
    ],
)
@pytest.mark.parametrize(
    "around",
    ["{}\n8,31", "8,31\n{}", "{}\nfrom,to\n8,31", "from,to\n8,31\n{}", "0\n1\n8 31\n1\n{}"],
)
def test_a_line_that_may_hold_jumps_is_never_passed_over(line, around):
    assert refusal(around.format(line)).startswith("b.csv")


@pytest.mark.parametrize(
    "rest",
    [
        "snakeHeads = [58, 96]\nsnakeTails = [23, 70]",
        "serpents = {58: 23}",
        "more = {'deeper': {'down': [(58, 23), (96,)]}}",
        "oldSnakes = [{'from': 58, 'to': 23}]",
        "down = '58-23, 96-70'",
        "snakes = dict(zip([58, 96], [23, 70]))",
        "snakes[58] = 23",
        "snake1_head = 58",
    ],
)
def test_a_key_that_may_hold_jumps_is_never_passed_over(rest):
    assert refusal(f"ladders = {{8: 31}}\n{rest}").startswith("b.csv, line 2")


def test_a_save_is_not_mistaken_for_its_board():
    assert "saved game" in refusal(dump_match(new_match("ladders", board="classic")))


def test_rules_can_excuse_a_chain_or_a_wall_but_no_loop():
    assert check("8,31\n31,60", chains="follow").board.ends == {8: 31, 31: 60}
    assert check(WALL, dice=2).dice == 2
    assert "loop" in refusal("8,31\n31,8", chains="once")


PIECES = [
    *"{}[]()=:,;|#\"'\n\t -.",
    *("snakes", "ladders", "size", "count", "pairs", "board", "from", "to", "type", "version"),
    *("0", "-1", "8", "31", "100", "²", "٣", "9" * 5000, "0x" + "f" * 5000, "null", "nan", "1e999"),
]
pieces = st.lists(st.sampled_from(PIECES), max_size=14).map(lambda parts: "".join(parts).encode())


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(SAMPLES))
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(pieces | st.binary(max_size=3)) + data[at + draw(st.integers(0, 30)) :]


@settings(max_examples=400)
@given(damaged_samples() | pieces | st.binary(max_size=40))
def test_the_reader_raises_only_its_own_error(data):
    with suppress(FileError):
        reading = parse_board(data, "b")
        assert all(text.isprintable() for text in (reading.board.name, *reading.notes))
        check_board(reading, {})
