"""How the Battleship bots choose, and what they may know."""

from random import Random
from statistics import fmean

import pytest

from parlour import Level, make_bot
from parlour.bots.battleship.chances import hit_chances
from parlour.core.player import EIGHT_LEVELS
from parlour.games.battleship.fleet import CELLS, name_of, random_fleet, read_cell, read_fleet
from parlour.games.battleship.state import Sea
from tests.benchmarks.battleship import shots_to_sink
from tests.games.battleship.twins import FLEET, played, twins

every_level = pytest.mark.parametrize("level", list(EIGHT_LEVELS))


def sea_after(shots):
    sea = Sea(read_fleet(FLEET))
    for name in shots.split():
        sea = sea.after_shot(read_cell(name))
    return sea.from_outside()


def test_each_level_needs_fewer_shots_than_the_one_below():
    rng = Random(1)
    fleets = [random_fleet(rng) for _ in range(12)]
    levels = (Level.BASIC, Level.SMART, Level.EXPERT)
    basic, smart, expert = (fmean(shots_to_sink(n, each, rng) for each in fleets) for n in levels)
    assert 80 > basic > smart > expert


@every_level
def test_unhit_ships_make_no_difference_to_a_bot(level):
    for seed in range(3):
        one, other = (make_bot(level, seed=1).advise(each) for each in twins(seed, owner=1))
        assert one == other


@every_level
def test_a_bot_follows_up_a_hit(level):
    advice = make_bot(level, seed=1).advise(played(FLEET, FLEET, "d3", "j1"))
    assert advice.move in ("c3", "e3", "d2", "d4")
    assert advice.reason.startswith("is next to a hit")


def test_the_experts_hint_gives_the_chance_of_a_hit():
    advice = make_bot("expert").advise(played(FLEET, FLEET, "a1", "j1", "b1", "j2"))
    assert (advice.move, advice.reason) == ("a2", "is next to a hit, about 100% to hit")


def test_the_chances_add_up_to_the_cells_not_yet_hit():
    assert sum(hit_chances(sea_after("")).values()) == pytest.approx(17)
    assert sum(hit_chances(sea_after("j9 j10 d3 d4 b7")).values()) == pytest.approx(14)


def test_a_gap_too_small_for_any_ship_has_no_chance():
    chances = hit_chances(sea_after("a9 b10"))
    assert [name_of(cell) for cell, chance in chances.items() if not chance] == ["a10"]


def test_hits_that_nobody_followed_up_still_leave_every_ship_possible():
    rng = Random(1)
    for _ in range(15):
        sea = Sea(random_fleet(rng))
        for cell in rng.sample(CELLS, rng.randrange(10, 70)):
            sea = sea.after_shot(cell)
        chances = hit_chances(sea.from_outside())
        assert all(chances[cell] > 0 for cell in chances if sea.ship_at(cell) is not None)
