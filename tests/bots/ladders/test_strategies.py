import subprocess
import sys

import pytest

from parlour import Level, make_bot
from parlour.bots.ladders.odds import solve
from tests.games.ladders.tables import match_from, match_on, throw


def advice(level, cell, board, roll):
    match = match_from((cell, 0), board, dice=2, movement="choice")
    throw(match, roll)
    given = make_bot(level).advise(match)
    return given.move, given.reason


def test_basic_moves_the_sum_even_onto_a_snake():
    assert advice("basic", 10, {12: 60, 15: 3}, "2+3") == ("sum", "takes a snake and ends on 3")


def test_smart_shuns_a_snake_even_on_the_way_to_a_ladder():
    board = {12: 8, 11: 70, 13: 30}
    assert advice("smart", 10, board, "2+3") == (
        "3 then 2",
        "takes a ladder and ends on 32, clear of snakes",
    )


def test_smart_goes_furthest_when_every_pick_meets_a_snake():
    assert advice("smart", 10, {12: 5, 13: 7, 15: 3}, "2+3")[0] == "3 then 2"


def test_expert_takes_a_snake_to_get_back_to_a_great_ladder():
    move, reason = advice("expert", 20, {22: 3, 8: 96, 9: 97, 10: 98}, "2+3")
    assert move == "2 then 3"
    assert reason.startswith("takes a snake and ends on 6, about ")


@pytest.mark.parametrize("level", ["smart", "expert"])
def test_a_pick_that_finishes_is_taken(level):
    assert advice(level, 96, {}, "1+4") == ("4 then 1", "reaches the goal")


def test_playing_without_an_expert_pick_never_imports_numpy():
    script = (
        "import sys, parlour\n"
        "match, bot = parlour.new_match('ladders-choice', seed=1), parlour.make_bot('smart')\n"
        "while not match.is_over: match.play(bot.choose(match))\n"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(("level", "share"), [(Level.SMART, 0.85), (Level.EXPERT, 0.864)])
def test_clever_picks_beat_the_sum_as_often_as_is_known(level, share):
    movement = match_on("starter", dice=2, movement="choice").game.movement
    clever, basic = (solve(movement, each).lengths for each in (level, Level.BASIC))
    # With seats alternating, finishing on the same turn wins half of the time.
    wins = sum(
        chance * (1 - sum(basic[:turn]) - basic[turn] / 2) for turn, chance in enumerate(clever)
    )
    assert wins == pytest.approx(share, abs=0.003)
