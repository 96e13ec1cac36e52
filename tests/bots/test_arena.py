"""Bots against bots."""

from itertools import islice
from random import Random

from parlour import Level
from parlour.bots import arena
from parlour.bots.arena import Bout, Tally, play_bouts, tally
from parlour.games.catalog import find_preset


def bouts(preset, levels, games, seed=1, **rules):
    levels = [Level(level) for level in levels.split()]
    return list(islice(play_bouts(find_preset(preset), levels, rules, 0.05, Random(seed)), games))


def test_seats_rotate():
    # Either roll climbs to the goal, so whoever sits first wins.
    played = bouts("ladders", "basic basic basic", 6, board={1: 100, 2: 100}, faces=2)
    assert [bout.winner for bout in played] == [0, 2, 1, 0, 2, 1]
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
    assert (filled.winner, filled.scores) == (0, (35,))
    assert (crashed.winner, crashed.is_draw) == (None, False)


def test_a_snake_that_only_circles_is_called_off(monkeypatch):
    monkeypatch.setattr(arena, "PATIENCE", 30)
    assert bouts("snake", "smart", 1, food=[]) == [Bout(None, False, 30, (0,))]


def test_a_tally_adds_up():
    played = [Bout(1, False, 10, (1, 5)), Bout(None, True, 20, (2, 2))]
    assert tally(played, 2) == Tally(2, (0, 1), 1, 15, (1.5, 3.5))
