"""The commands that need no hall: replay, arena and board."""

import json
import locale
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from parlour import FileError, RuleError, new_match
from parlour.files.saves import save_match
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.files import parse_board
from parlour_tui.cli.arena import arena
from parlour_tui.cli.board import board
from parlour_tui.cli.replay import replay

ROOT = Path(__file__).parents[2]
WALKTHROUGH = ROOT / "saves/walkthrough.toml"
BOARDS = ROOT / "tests/fixtures/boards"


@pytest.fixture(autouse=True)
def utf_8_terminal(monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")
    monkeypatch.delenv("PARLOUR_ASCII", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


def run(command, *arguments, charset="utf-8", **options):
    runner = CliRunner(charset=charset)
    result = runner.invoke(command, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == 0
    return result.stdout


def test_replay_tells_each_move_and_the_result():
    text = run(replay, WALKTHROUGH)
    assert re.findall(r"(?m)^ *(\d+)\. ", text) == [str(number) for number in range(1, 31)]
    assert "Climbs up to 26" in text
    assert text.endswith("alice wins\n")


def test_replay_as_json():
    found = json.loads(run(replay, WALKTHROUGH, "--json"))
    assert (found["game"], found["players"]) == ("ladders", ["alice", "bob"])
    assert (found["moves"][:2], found["is_over"], found["ranks"]) == (["roll", "4"], True, [1, 2])


def test_replay_of_an_open_game_says_who_is_to_move_in_any_encoding(tmp_path):
    save_match(new_match("ladders", ["Zoë明", "bo"]), path := tmp_path / "g.toml")
    assert "Zoë明 is to move" in run(replay, path)
    assert "Zoë? is to move" in run(replay, path, charset="latin-1")


def test_arena_counts_wins_for_each_bot():
    arguments = ("ladders", "basic", "basic", "--games", 6, "--seed", 1, "--board", "classic")
    found = json.loads(run(arena, *arguments, "--json"))
    assert (found["games"], sum(found["wins"]), found["draws"]) == (6, 6, 0)
    assert "mean_score" not in found
    assert f"{found['mean_moves']:.1f} moves" in run(arena, *arguments)


def test_arena_gives_snakes_mean_score():
    small = ("--rule", "width=6", "--rule", "height=6")
    found = json.loads(run(arena, "snake", "expert", "--games", 2, *small, "--json"))
    assert (found["wins"], found["mean_score"]) == ([2], 35)


@pytest.mark.parametrize(
    "arguments", ["ladders basic", "ladders basic wise", "ladders basic basic --seconds nan"]
)
def test_arena_refuses_what_cannot_be_played(arguments):
    with pytest.raises(RuleError):
        run(arena, *arguments.split())


def test_check_gives_the_published_odds():
    found = json.loads(run(board, "check", "classic", "--rule", "extra_turn=false", "--json"))
    assert (round(found["expected_turns"], 4), found["fewest_turns"]) == (39.2251, 7)
    assert (found["size"], found["snakes"]["47"], found["ladders"]["80"]) == (10, 26, 100)
    assert "1→38" in found["warnings"][0]


def test_check_draws_all_games_and_all_cells():
    text = run(board, "check", BOARDS / "plain.csv")
    assert "gives no size" in text
    assert sum(map(float, re.findall(r"([\d.]+)%", text))) == pytest.approx(100, abs=0.5)
    cells = re.findall(r"(\d+)[·░▒▓█]{2}", text)
    assert (len(cells), cells[0], cells[-1]) == (100, "100", "10")
    assert "31██" in text


@pytest.mark.parametrize("size", [13, 14, 30])
def test_check_fits_80_columns(size):
    text = run(board, "check", "random", "--rule", f"size={size}")
    assert max(map(len, text.splitlines())) <= 80


def test_check_keeps_to_ascii_when_asked_or_obliged(monkeypatch):
    asked = run(board, "check", "classic", env={"PARLOUR_ASCII": "1"})
    assert asked.isascii()
    assert "47->26" in asked
    assert run(board, "check", "classic", charset="latin-1") == asked


def test_check_has_colour_unless_it_is_declined():
    assert "\x1b[" in run(board, "check", "classic", color=True)
    assert "\x1b[" not in run(board, "check", "classic", color=True, env={"NO_COLOR": "1"})


def test_check_reports_a_fault_at_its_line(tmp_path):
    (path := tmp_path / "b.csv").write_text("8,31\n31,60\n")
    with pytest.raises(FileError, match=r"b\.csv, line 2"):
        run(board, "check", path)
    assert "Expected" in run(board, "check", path, "--rule", "chains=follow")


def test_export_prints_only_toml():
    exported = parse_board(run(board, "export", BOARDS / "counted.txt").encode(), "out")
    assert (exported.board.ends, exported.notes) == ({8: 31, 17: 45, 58: 23, 96: 70}, ())
    assert parse_board(run(board, "export", "classic").encode(), "out").board == BUILT_IN["classic"]
