"""Saves come back whole, or are refused with the cause."""

import errno
import os
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import FileError, Level, Player, new_match
from parlour.core.time_control import TimeControl
from parlour.core.timing import MoveTime, Timing
from parlour.core.turn import ChanceTurn
from parlour.files import saves
from parlour.files.saves import describe_save, dump_match, load_match, parse_match, save_match
from parlour.games.in_a_row import KInARow
from parlour.games.ladders.reading import MAX_NAME

ROOT = Path(__file__).parents[2]
VERSION_1 = ROOT / "tests/fixtures/saves/version-1.toml"
VERSION_2 = ROOT / "tests/fixtures/saves/version-2.toml"
EXAMPLES = sorted((ROOT / "saves").glob("example-*.toml"))
TYPED = """
version = 1
preset = "ladders-choice"
seats = [{ name = "al" }, { name = "bo", bot = "smart" }]
rules.board = "starter"
log.moves = ["roll", "3+1", "3 then 1"]
"""


def parse(text):
    return parse_match(text.encode(), "g.toml")


def started(*players):
    match = new_match("ladders", players or 2, seed=1, board="starter")
    match.play("roll")
    return match


def test_the_walkthrough_loads_and_plays_out_as_told():
    match = load_match(ROOT / "saves/walkthrough.toml")
    landings = [state.event.route[-1].end for move, state in match.history() if move != "roll"]
    assert landings == [4, 6, 8, 8, 26, 14, 84, 19, 90, 29, 94, 31, 98, 34, 100]
    assert (match.result, match.ranks) == ("alice wins", (1, 2))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_each_example_can_be_continued(path):
    match = load_match(path)
    assert match.moves
    match.play(match.legal_moves()[0])


def test_version_1_loads_and_is_still_what_is_written():
    match = load_match(VERSION_1)
    assert [(each.name, each.bot) for each in match.players] == [
        ("Zoë", None),
        ("小明", None),
        ("Robot", Level.EXPERT),
    ]
    assert match.state.cells == (23, 8, 0)
    assert tomllib.loads(dump_match(match)) == tomllib.loads(VERSION_1.read_text("utf-8"))


def test_version_2_keeps_the_date_the_clock_and_each_moves_time():
    match = load_match(VERSION_2)
    times = (MoveTime(2.5, 300), MoveTime(None, 300), MoveTime(12.345, 290.655))
    assert match.timing == Timing("2026-03-07", TimeControl(5, 3), times)
    assert dump_match(match) == VERSION_2.read_text("utf-8")


def test_a_move_that_is_taken_back_loses_its_time():
    match = load_match(VERSION_2)
    match.undo()
    match.play("1")
    assert match.timing.at(2) == MoveTime()
    assert match.branch(1).timing.moves == (MoveTime(2.5, 300),)


@pytest.mark.parametrize("date", ['"2026-03-07"', "2026-03-07", '"2026.3.7"'])
def test_a_date_may_be_typed_with_or_without_quotes(date):
    assert parse(f"{TYPED}date = {date}").timing.date == "2026-03-07"


def test_a_date_that_could_be_read_two_ways_is_refused():
    with pytest.raises(FileError) as refusal:
        parse(f'{TYPED}date = "03/07/2026"')
    assert str(refusal.value) == 'g.toml: the date must be like "2026-12-30", not "03/07/2026".'


def test_a_typed_save_needs_only_a_preset_and_its_changes():
    match = parse(TYPED)
    assert (match.state.cells, match.players[1].bot) == ((23, 0), Level.SMART)


def test_a_save_may_be_copied_from_a_chat_with_its_fences():
    assert parse(f"```toml{TYPED}```\n").moves == parse(TYPED).moves


def test_a_save_that_is_not_unicode_loads_with_a_warning(tmp_path):
    (path := tmp_path / "g.toml").write_bytes(TYPED.replace('"al"', '"Zoë"').encode("cp1252"))
    with pytest.warns(UserWarning, match="g.toml: The text is not Unicode, and is taken to be "):
        assert load_match(path).names[0] == "Zoë"


def test_a_die_may_be_typed_as_a_number():
    text = TYPED.replace("-choice", "").replace('"3+1", "3 then 1"', "4")
    assert parse(text).moves == ("roll", "4")


def test_dice_left_in_the_air_fall_only_on_loading(tmp_path):
    text = TYPED.replace(', "3+1", "3 then 1"', "")
    assert parse(text).turn == ChanceTurn()
    (path := tmp_path / "g.toml").write_text(text)
    assert load_match(path).ply == 2


def test_a_heading_needs_no_replay():
    match = started("al", "bo")
    match.leave(0)
    heading = describe_save(dump_match(match).replace('"roll"', '"junk"').encode(), "g.toml")
    assert (heading.id, heading.game, heading.preset) == (match.id, "ladders", "ladders")
    assert [player.name for player in heading.players] == ["al", "bo"]
    assert (heading.moves, heading.result) == (3, "bo wins")


def test_a_save_has_short_lines_and_no_seed():
    match = new_match("ladders", seed=987654321, entry=[1, 6])
    while not match.is_over:
        match.play("roll")
    text = dump_match(match)
    assert max(map(len, text.splitlines())) <= 80
    assert "987654321" not in text
    assert "entry = [1, 6]" in text


def test_a_save_cut_at_any_byte_is_refused_or_whole():
    data = VERSION_1.read_bytes()
    for length in range(len(data.rstrip())):
        with pytest.raises(FileError, match=r"^g\.toml"):
            parse_match(data[:length], "g.toml")
    assert parse_match(data.rstrip(), "g.toml").moves == load_match(VERSION_1).moves


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 3\nnew_key = 1", "newer Parlour"),
        ("version = 1", 'version = "one"', "version must be a number"),
        ("version = 1", "", '"version" is missing'),
        ('"3+1"', '"3+7"', r'move 2 is illegal\. "3\+7"'),
        ('"3 then 1"', '"leave 1", "roll"', r"move 4 is illegal\. The game is over"),
        ('"3+1"', "[3, 1]", r"damaged in log\.moves\[1\]"),
        ("ladders-choice", "croquet", 'no game "croquet"'),
        ('preset = "ladders-choice"', "", "names no game"),
        ("preset =", 'game = "snake"\npreset =', "not of the game"),
        ('"smart"', '"wise"', 'no bot level "wise"'),
        ("seats", "seets", 'no key "seets"'),
        ('{ name = "al" }, ', "", "not 1"),
        ('{ name = "al" }, ', '{ name = "al" }, ' * 99, "100 seats"),
        ('board = "starter"', "size = 12", "to luck"),
        ('"starter"', "{ size = 10, snakes = { 100 = 5 } }", "goal"),
        (TYPED, "size = 10\n[snakes]\n58 = 23", "not a saved game"),
        (TYPED, "", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_save_is_refused_with_its_name_and_the_cause(old, new, cause):
    with pytest.raises(FileError, match=rf"^g\.toml: .*{cause}"):
        parse(TYPED.replace(old, new))


def test_what_is_too_big_to_load_is_neither_loaded_nor_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "SAVE_LIMIT", 100)
    with pytest.raises(FileError, match="too big"):
        parse(TYPED)
    with pytest.raises(FileError, match="too big"):
        save_match(started(), tmp_path / "g.toml")
    assert not list(tmp_path.iterdir())


def test_a_win_rule_that_is_code_cannot_be_saved(tmp_path):
    class HouseRule(KInARow):
        pass

    with pytest.raises(FileError, match="HouseRule"):
        save_match(new_match("tic-tac-toe", win_rule=HouseRule(3)), tmp_path / "g.toml")
    assert not list(tmp_path.iterdir())


def test_names_from_a_file_are_cleaned_and_cut():
    text = TYPED.replace('"al"', r'"\u001b[2J\u202e' + "x" * 99 + '"').replace('"bo"', r'"\n"')
    assert parse(text).names == ("[2J" + "x" * 37, "Player 2")


@settings(max_examples=40)
@given(st.text(st.characters(), max_size=60))
def test_any_name_can_be_saved(name):
    text = dump_match(started(Player(0, name), Player(1, "bo")))
    assert len(parse(text).names[0]) <= 40


def test_a_board_whose_name_is_all_dots_and_letters_comes_back():
    match = new_match("ladders", board={"name": ".a" * (MAX_NAME // 2), "ladders": {3: 22}})
    assert parse_match(dump_match(match).encode(), "x").game == match.game


def test_saving_again_replaces_the_same_game_quietly(tmp_path, recwarn):
    match, path = started(), tmp_path / "g.toml"
    path.touch()
    save_match(match, path)
    match = load_match(path)
    match.play("roll")
    assert save_match(match, path) is None
    assert (load_match(path).moves, list(tmp_path.iterdir())) == (match.moves, [path])
    assert not recwarn


@pytest.mark.parametrize("old", [VERSION_1.read_bytes(), b"shopping list"], ids=["game", "other"])
def test_saving_over_something_else_keeps_it_and_warns(tmp_path, old):
    (path := tmp_path / "g.toml").write_bytes(old)
    match = started()
    with pytest.warns(UserWarning, match=r"g\.old-1\.toml"):
        kept = save_match(match, path)
    assert (kept.read_bytes(), load_match(path).id) == (old, match.id)


def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "g.toml").write_text("other")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match="disk is full"):
        save_match(started(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "other")


@pytest.mark.parametrize(("name", "cause"), [("gone/g.toml", "does not exist"), (".", "a folder")])
def test_saving_where_no_file_can_be_says_why(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        save_match(started(), tmp_path / name)


SAMPLES = [path.read_text("utf-8").splitlines() for path in (VERSION_1, *EXAMPLES)]
ODD_VALUES = [
    *(
        "0",
        "-1",
        "3",
        "1.5",
        "nan",
        "true",
        '""',
        '"x"',
        "[]",
        "[[]]",
        "[[1, 2]]",
        "{}",
        "{ a = 1 }",
    ),
    *("1979-05-27", "9" * 30, "0x" + "f" * 5000, r'"\u001b"', '"²"', "[", '"'),
]


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.integers(0, 999), st.sampled_from(ODD_VALUES), st.booleans())
def test_the_reader_raises_only_its_own_error(lines, index, value, as_key):
    index %= len(lines)
    key, equals, rest = lines[index].partition("=")
    line = f"{value} ={rest}" if as_key else f"{key}= {value}" if equals else f"{value},"
    with suppress(FileError):
        match = parse("\n".join([*lines[:index], line, *lines[index + 1 :]]))
        assert parse(dump_match(match)).moves == match.moves
