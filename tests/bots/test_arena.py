"""Bots against bots."""

import json
import shlex
import sys
from itertools import islice
from random import Random

import pytest
from click.testing import CliRunner

from parlour import Level
from parlour.bots import arena
from parlour.bots.arena import Bout, Tally, play_bouts, tally
from parlour.games.catalog import find_preset
from parlour_tui.cli.main import main


def bouts(preset, levels, games, seed=1, **rules):
    levels = [Level(level) for level in levels.split()]
    return list(islice(play_bouts(find_preset(preset), levels, rules, 0.05, Random(seed)), games))


def test_seats_rotate():
    # Either roll climbs to the goal, so whoever sits first wins.
    played = bouts("ladders", "basic basic basic", 6, board={1: 100, 2: 100}, faces=2)
    assert [bout.winners for bout in played] == [(0,), (2,), (1,)] * 2
    assert {bout.moves for bout in played} == {2}


def test_wins_follow_the_bot_and_not_the_seat():
    wins = tally(bouts("ladders-choice", "basic smart", 40, board="starter"), 2).wins
    assert wins[1] > 3 * wins[0]


def test_a_seed_repeats_the_matches():
    assert bouts("ladders", "basic basic", 3) == bouts("ladders", "basic basic", 3)
    assert bouts("ladders", "basic basic", 3) != bouts("ladders", "basic basic", 3, seed=2)


def test_a_lone_snake_wins_only_by_filling_the_board():
    (filled,) = bouts("snake", "expert", 1, width=6, height=6)
    (crashed,) = bouts("snake", "basic", 1, width=6, height=6)
    assert (filled.winners, filled.scores) == ((0,), (35,))
    assert (crashed.winners, crashed.is_draw) == ((), False)


def test_a_snake_that_only_circles_is_called_off(monkeypatch):
    monkeypatch.setattr(arena, "PATIENCE", 30)
    assert bouts("snake", "smart", 1, food=[]) == [Bout((), False, 30, (0,))]


def test_a_tally_adds_up():
    played = [Bout((1,), False, 10, (1, 5)), Bout((), True, 20, (2, 2))]
    assert tally(played, 2) == Tally(2, (0, 1), 1, 15, (1.5, 3.5))


def test_an_elo_difference_comes_with_its_error_unless_the_games_cannot_tell():
    assert Tally(100, (60, 20), 20, 1, None).elo == pytest.approx((147.2, 64.9), abs=0.1)
    assert Tally(100, (20, 60), 20, 1, None).elo == pytest.approx((-147.2, 64.9), abs=0.1)
    assert [Tally(9, wins, 9 - sum(wins), 1, None).elo for wins in ((9, 0), (0, 0))] == [None] * 2


def arena_against(code, *words):
    program = shlex.join(
        [sys.executable, "-uc", f"import json, sys\nfor line in sys.stdin: {code}"]
    )
    return CliRunner().invoke(main, ["arena", words[0], program, *words[1:]])


@pytest.mark.parametrize("preset", ["tic-tac-toe", "snake-duel"])
def test_a_program_plays_by_json_lines(preset):
    code = "print(json.dumps({'do': 'move', 'move': json.loads(line)['table']['legal'][0]}))"
    result = json.loads(
        arena_against(code, preset, "smart", "--games=2", "--seed=1", "--json").stdout
    )
    assert (result["games"], result["wins"][0]) == (2, 0)


def test_a_program_that_plays_illegally_stops_the_arena():
    refused = arena_against("print(json.dumps({'do': 'move', 'move': '9'}))", "connect-four", "1")
    assert refused.stderr == f"Error: The program {sys.executable} failed: There is no column 9.\n"
