"""A replay's steps, clock and chances, away from the screen."""

import asyncio
import gc
from pathlib import Path

import pytest

from parlour import load_match, new_match
from parlour.bots.strategy import Forecast
from parlour.core.match import CHECKPOINT_EVERY
from parlour.core.turn import ChanceTurn
from parlour.games.snake.state import State
from parlour_tui.screens.replay.projector import REST_SECONDS, Projector
from parlour_tui.screens.replay.reel import Reel
from parlour_tui.screens.replay.swings import MOST_SAMPLES, Swings
from tests.hall.room import until

RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded"


def long_snake(ticks):
    """Go round a square of four cells, with the only food out of the way."""
    match = new_match("snake", food=[[5, 5]])
    for tick in range(ticks):
        match.play(("right", "down", "left", "up")[tick % 4])
    return match


def projector_of(preset, seconds_a_ply):
    return Projector(Reel(load_match(RECORDED / f"{preset}.toml")), lambda *_: seconds_a_ply)


@pytest.mark.parametrize("path", sorted(RECORDED.iterdir()), ids=lambda path: path.stem)
def test_a_replay_never_rests_while_chance_is_to_move(path):
    match = load_match(path)
    reel = Reel(match)
    turns = [match.game.turn(reel.state_at(reel.ply(step))) for step in range(reel.last + 1)]
    assert ChanceTurn() not in turns
    assert turns[-1] == match.turn


def test_states_and_story_are_right_on_both_sides_of_a_checkpoint():
    match = new_match("ladders", 15, seed=1, size=30, snakes=2, ladders=2)
    while match.ply < 3 * CHECKPOINT_EVERY:
        match.play("roll")
    reel, told = Reel(match), []
    steps = {reel.ply(step): step for step in range(reel.last + 1)}
    for ply, (_, state) in enumerate(match.history(), 1):
        told += match.game.narrate(state, match.names)
        assert reel.state_at(ply) == state
        if ply in steps:
            assert [line.content for line in reel.story(steps[ply])][-40:] == told[-40:]


def test_scrubbing_a_long_game_holds_few_states():
    def states_alive():
        gc.collect()
        return sum(type(each) is State for each in gc.get_objects())

    reel = Reel(long_snake(5000))
    before = states_alive()
    for step in range(0, reel.last, 100):
        assert reel.state_at(reel.ply(step)).ticks == step
        reel.story(step)
    assert states_alive() - before <= 2 * (CHECKPOINT_EVERY + 1)


def test_a_step_is_animated_and_told_only_once_it_has_landed():
    projector = projector_of("gomoku", 1.0)
    projector.step_on(0, pace=0.5)
    projector.advance(0.25)
    scene = projector.scene()
    assert (scene.before, scene.progress) == (projector.reel.state_at(0), 0.5)
    assert projector.settled_step == 0
    projector.advance(1.2)
    assert (projector.scene().before, projector.settled_step, projector.step) == (None, 1, 1)


def test_play_keeps_to_its_speed_and_stops_at_the_end():
    projector = projector_of("gomoku", 1 - REST_SECONDS)
    projector.change_speed(3)
    projector.play(0)
    projector.advance(0.55)
    assert (projector.speed, projector.step) == (8, 5)
    projector.advance(1.5)
    projector.advance(2.0)
    assert (projector.step, projector.is_playing) == (14, False)
    projector.play(2.0)
    assert (projector.step, projector.is_playing) == (0, True)


def test_a_timed_game_plays_at_its_own_clock():
    projector = projector_of("snake", 0.0)
    projector.play(0)
    projector.advance(5.5 * projector.reel.match.game.tick_seconds())
    assert projector.step == 6


async def test_a_long_game_is_charted_from_a_sample_with_the_move_in_view_first():
    asked = []

    class Compute:
        async def forecast(self, _game, state):
            asked.append(state.ticks)
            return Forecast((1.0,), exact=state.ticks != 500)

    swings = Swings(Reel(long_snake(1000)), Compute())
    swings.want(333)
    task = asyncio.create_task(swings.work(lambda: None))
    await until(lambda: all(swings.across(90)))
    swings.want(334)
    await until(lambda: 334 in swings.known)
    task.cancel()
    assert asked == [333, *range(0, 1001, 1000 // MOST_SAMPLES), 334]
    assert not swings.is_exact
