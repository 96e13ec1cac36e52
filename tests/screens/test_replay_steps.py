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
from parlour_tui.screens.replay.chances import MOST_SAMPLES, WinChances
from parlour_tui.screens.replay.playhead import REST_SECONDS, Playhead
from parlour_tui.screens.replay.steps import Steps
from tests.hall.room import until

RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded"


def long_snake(ticks):
    """Go round a square of four cells, with the only food out of the way."""
    match = new_match("snake", food=[[5, 5]])
    for tick in range(ticks):
        match.play(("right", "down", "left", "up")[tick % 4])
    return match


def playhead_of(preset, seconds_a_ply):
    return Playhead(Steps(load_match(RECORDED / f"{preset}.toml")), lambda *_: seconds_a_ply)


@pytest.mark.parametrize("path", sorted(RECORDED.iterdir()), ids=lambda path: path.stem)
def test_a_replay_never_rests_while_chance_is_to_move(path):
    match = load_match(path)
    steps = Steps(match)
    turns = [match.game.turn(steps.state_at(steps.ply(step))) for step in range(steps.last + 1)]
    assert ChanceTurn() not in turns
    assert turns[-1] == match.turn


def test_states_and_story_are_right_on_both_sides_of_a_checkpoint():
    match = new_match("ladders", 15, seed=1, size=30, snakes=2, ladders=2)
    while match.ply < 3 * CHECKPOINT_EVERY:
        match.play("roll")
    steps, told = Steps(match), []
    ends = {steps.ply(step): step for step in range(steps.last + 1)}
    for ply, (_, state) in enumerate(match.history(), 1):
        told += match.game.narrate(state, match.names)
        assert steps.state_at(ply) == state
        if ply in ends:
            story = [remark for entry in steps.story(ends[ply]) for remark in entry.remarks]
            assert story[-40:] == told[-40:]


def test_scrubbing_a_long_game_holds_few_states():
    def states_alive():
        gc.collect()
        return sum(type(each) is State for each in gc.get_objects())

    steps = Steps(long_snake(5000))
    before = states_alive()
    for step in range(0, steps.last, 100):
        assert steps.state_at(steps.ply(step)).ticks == step
        steps.story(step)
    assert states_alive() - before <= 2 * (CHECKPOINT_EVERY + 1)


def test_a_step_is_animated_and_told_only_once_it_has_landed():
    playhead = playhead_of("gomoku", 1.0)
    playhead.step_on(0, pace=0.5)
    playhead.advance(0.25)
    scene = playhead.scene()
    assert (scene.before, scene.progress) == (playhead.steps.state_at(0), 0.5)
    assert playhead.settled_step == 0
    playhead.advance(1.2)
    assert (playhead.scene().before, playhead.settled_step, playhead.step) == (None, 1, 1)


def test_play_keeps_to_its_speed_and_stops_at_the_end():
    playhead = playhead_of("gomoku", 1 - REST_SECONDS)
    playhead.change_speed(3)
    playhead.play(0)
    playhead.advance(0.55)
    assert (playhead.speed, playhead.step) == (8, 5)
    playhead.advance(1.5)
    playhead.advance(2.0)
    assert (playhead.step, playhead.is_playing) == (14, False)
    playhead.play(2.0)
    assert (playhead.step, playhead.is_playing) == (0, True)


def test_a_timed_game_plays_at_its_own_clock():
    playhead = playhead_of("snake", 0.0)
    playhead.play(0)
    playhead.advance(5.5 * playhead.steps.match.game.tick_seconds())
    assert playhead.step == 6


async def test_a_long_game_is_charted_from_a_sample_with_the_move_in_view_first():
    asked = []

    async def forecast(_game, state):
        asked.append(state.ticks)
        return Forecast((1.0,), exact=state.ticks != 500)

    chances = WinChances(Steps(long_snake(1000)), forecast)
    chances.want(333)
    task = asyncio.create_task(chances.work(lambda: None))
    await until(lambda: all(chances.across(90)))
    chances.want(334)
    await until(lambda: 334 in chances.known)
    task.cancel()
    assert asked == [333, *range(0, 1001, 1000 // MOST_SAMPLES), 334]
    assert not chances.is_exact


@pytest.mark.parametrize(
    ("ending", "told"),
    [("draw agreed", "The game is drawn"), ("out of time 2", "bob runs out of time")],
)
def test_an_ending_that_is_no_move_is_a_step_and_is_told(ending, told):
    match = new_match("connect-four", ["alice", "bob"])
    match.play("4")
    match.apply(ending)
    steps = Steps(match)
    assert steps.last == 2
    assert [remark.text for remark in steps.story(2)[-1].remarks] == [told]


def test_an_agreed_draw_does_not_show_the_last_move_again():
    match = new_match("connect-four")
    match.play("4")
    match.apply("draw agreed")
    playhead = Playhead(Steps(match), lambda *_: 1.0)
    playhead.seek(1)
    playhead.step_on(0, pace=1)
    assert (playhead.step, playhead.is_moving) == (2, False)
