"""`replay` and `convert`, on other programs' records."""

import json

import pytest
from click.testing import CliRunner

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
