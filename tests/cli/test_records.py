"""`replay` and `convert`, on other programs' records."""

import json
from contextlib import chdir

import pytest
from click.testing import CliRunner

from parlour import load_match
from parlour.files.records import open_match
from parlour_tui.cli.main import main

PGN = (
    '[White "Zoë"]\n[Black "bob"]\n[Termination "time forfeit"]\n1. e4 e5 2. Nf3 1-0\n1. d4 1/2-1/2'
)


@pytest.fixture
def run(tmp_path):
    def run(command, text, *more):
        (tmp_path / "game").write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, [command, str(tmp_path / "game"), *more])

    return run


def test_replay_tells_notation_time_outs_and_draws(run):
    first = run("replay", PGN)
    lines = [" ".join(line.split()) for line in first.stdout.splitlines()]
    assert lines[5:] == [
        "3. Nf3 Zoë moves knight g1 to f3",
        "4. out of time 2 bob runs out of time",
        "",
        "Zoë wins on time",
    ]
    assert "--game N" in first.stderr
    second = run("replay", PGN, "--game", "2")
    assert "The game is drawn" in second.stdout
    assert not second.stderr


def test_a_bare_list_needs_its_preset(run):
    refused = run("replay", "4453")
    assert (refused.exit_code, "--preset connect-four" in refused.stderr) == (1, True)
    found = json.loads(run("replay", "4453", "--preset", "connect-four", "--json").stdout)
    assert (found["preset"], found["moves"]) == ("connect-four", ["4", "4", "5", "3"])


def test_convert_passes_a_game_through_every_format(run):
    text = "H8,I9,A1\n"
    for name in ("psq", "toml", "sgf", "text"):
        result = run("convert", text, "--to", name, "--preset", "gomoku")
        assert (result.exit_code, result.stderr) == (0, "")
        assert result.stdout != text
        text = result.stdout
    assert text == "H8,I9,A1\n"


def test_convert_writes_names_whole_in_any_locale(run, monkeypatch):
    monkeypatch.setenv("PARLOUR_ASCII", "1")
    result = run("convert", '[White "Zoë × 2"]\n1. e4 *', "--to", "pgn")
    assert '[White "Zoë × 2"]'.encode() in result.stdout_bytes


def test_convert_says_what_a_format_drops_or_cannot_hold(run):
    result = run("convert", "(;GM[4]RE[B+R];B[hh])", "--to", "text")
    assert (result.stdout, "does not keep the result" in result.stderr) == ("H8\n", True)
    assert "Choose toml or pgn" in run("convert", PGN, "--to", "psq").stderr


def convert(folder, *arguments):
    with chdir(folder):
        return CliRunner().invoke(main, ["convert", *arguments])


def test_convert_takes_every_game_of_several_files_and_goes_on_past_a_faulty_one(tmp_path):
    (tmp_path / "a.pgn").write_text("1. e4 *\n1. e5 *\n1. d4 *")
    (tmp_path / "b.sgf").write_text("(;GM[2];B[fe])")
    result = convert(tmp_path, "a.pgn", "gone.pgn", "b.sgf", "--to", "pgn")
    assert (result.exit_code, result.stderr.splitlines()) == (
        1,
        [
            'Error: a.pgn, game 2, move 1 by White: "e5" cannot be played:'
            " the pawn on e2 cannot reach e5.",
            "Error: gone.pgn: cannot be read: there is no such file.",
        ],
    )
    again = [open_match(result.stdout_bytes, "f", game=number).match for number in (1, 2, 3)]
    assert [match.moves for match in again] == [("e2e4",), ("d2d4",), ("f5",)]


def test_convert_writes_a_save_for_each_game_into_a_folder_and_replaces_nothing(tmp_path):
    (tmp_path / "a.pgn").write_text("1. e4 *\n1. d4 *")
    (tmp_path / "a-1.toml").write_text("mine")
    assert "first of several games" in convert(tmp_path, "a.pgn", "--to", "toml").stderr
    assert "Add --into FOLDER" in convert(tmp_path, "a.pgn", "a.pgn", "--to", "toml").stderr
    names = convert(tmp_path, "a.pgn", "--to", "toml", "--into", ".").stdout.split()
    assert (names, (tmp_path / "a-1.toml").read_text()) == (["a-1.2.toml", "a-2.toml"], "mine")
    assert [load_match(tmp_path / name).moves for name in names] == [("e2e4",), ("d2d4",)]


def test_convert_says_when_lists_would_run_together(run):
    result = run("convert", "(;GM[4];B[aa])(;GM[4];B[bb])", "--to", "text")
    assert result.stderr == "Note: In one file, these games cannot all be told apart. Use --into.\n"


def test_an_encoding_can_be_given(tmp_path):
    (tmp_path / "a.pgn").write_bytes('[White "Юля"]\n1. e4 *'.encode("koi8-r"))
    result = convert(tmp_path, "a.pgn", "--to", "pgn", "--encoding", "koi8-r")
    assert ('[White "Юля"]' in result.stdout, result.stderr) == (True, "")
