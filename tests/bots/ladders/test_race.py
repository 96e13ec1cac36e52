from statistics import fmean

import pytest

from parlour import make_bot, new_match
from parlour.bots.ladders import forecast
from parlour.bots.ladders.race import Course, CourseCache
from parlour.bots.strategy import Forecast
from parlour.games.ladders.state import Phase
from tests.games.ladders.tables import match_from, match_on, throw


def chances(match):
    return forecast(match.game, match.state).chances


def test_the_first_of_two_wins_a_little_more_than_half():
    match = match_on("classic", extra_turn=False)
    assert [round(100 * chance, 4) for chance in chances(match)] == [50.7912, 49.2088]
    assert forecast(match.game, match.state).exact


def test_three_players_beside_the_goal_win_by_turn_order():
    match = match_from((99, 99, 99), extra_turn=False)
    throw(match, 2)
    assert chances(match) == pytest.approx((25 / 91, 36 / 91, 30 / 91))


@pytest.mark.parametrize(
    "rules",
    [
        {"faces": 3},
        {"faces": 2, "triple_cancel": True, "entry": [1]},
        {"faces": 3, "dice": 2, "triple_cancel": True},
        {"faces": 3, "dice": 2, "movement": "choice"},
    ],
    ids=str,
)
def test_every_forecast_is_the_average_of_those_that_can_follow(rules):
    board = {4: 80, 7: 78, 9: 85, 13: 90, 88: 82, 97: 91}
    match, expert = new_match("ladders", 3, seed=2, board=board, **rules), make_bot("expert")
    game, streaks = match.game, set()
    while 1 not in match.state.places:
        move = expert.choose(match)
        state = game.play(match.state, move)
        rolled = state.phase is Phase.DICE
        after = [game.play(state, each) for each in game.outcomes(state)] if rolled else [state]
        columns = zip(*(forecast(game, each).chances for each in after), strict=True)
        assert chances(match) == pytest.approx(list(map(fmean, columns)), abs=1e-6)
        streaks.add(state.streak)
        match.play(move)
    assert 1 in streaks


def test_a_leaver_has_no_chance_and_a_winner_is_certain():
    match = match_from((99, 50, 99, 50))
    match.leave(2)
    assert chances(match)[2] == 0
    assert chances(match)[0] > 0.9
    throw(match, 1)
    assert forecast(match.game, match.state) == Forecast((1, 0, 0, 0), exact=True)


def test_ordered_dice_and_marathons_give_estimates():
    marathon = dict.fromkeys(range(2, 99, 2), 1)
    for match in (match_on("classic", dice=2, movement="choice"), match_on(marathon, faces=2)):
        assert not forecast(match.game, match.state).exact
        assert chances(match) == pytest.approx((0.5, 0.5), abs=0.05)


def test_the_cache_forgets_the_course_longest_unused():
    first, second, third = (match_on({7: end}).game.movement for end in (20, 30, 40))
    cache = CourseCache(sum(Course(each).nbytes for each in (first, second, third)) - 1)
    kept, dropped = cache.get(first), cache.get(second)
    cache.get(first)
    cache.get(third)
    assert cache.get(first) is kept
    assert cache.get(second) is not dropped


def test_a_new_course_drives_out_those_that_have_lain_idle(monkeypatch):
    first, second, third = (match_on({7: end}).game.movement for end in (20, 30, 40))
    cache, now = CourseCache(10**9), 0.0
    monkeypatch.setattr("parlour.bots.ladders.race.time.monotonic", lambda: now)
    kept, dropped = cache.get(first), cache.get(second)
    now = 3600.0
    cache.get(first)
    cache.get(third)
    assert cache.get(first) is kept
    assert cache.get(second) is not dropped
