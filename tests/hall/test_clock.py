import asyncio
import time

import pytest

from parlour.core.player import Level
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Refused
from parlour.hall.tables.draft import Draft
from parlour.store.records import Status
from tests.hall.room import PASSWORD, close, host, leave, log_of, stored, until

# With its food listed, a log holds nothing but ticks.
NO_FOOD = {"food": []}
SMALL = {"width": 5, "height": 5, "speed": "frantic"}


async def test_the_clock_runs_by_itself_and_never_fast(room):
    alice, began = await room.enter("alice"), time.time()
    tab = await host(alice, "snake", rules={**SMALL, **NO_FOOD})
    await until(lambda: tab.view.is_ended)
    assert await log_of(tab) == ["right"] * 5
    assert time.time() - began >= 4 * 0.05


async def test_a_late_tick_causes_neither_drift_nor_a_burst(room, metronome):
    tab = await host(await room.enter("alice"), "snake")
    due_at = stored(tab).due_at
    for late, next_after in [(0.0, 0.1), (0.04, 0.1), (2.0, 2.05)]:
        draft = Draft(stored(tab), await tab.match(), room.halls[0].clock.moment())
        draft.wall_time = due_at + late
        draft.schedule()
        assert draft.record.due_at - due_at == pytest.approx(next_after, abs=1e-4)


async def test_two_quick_keys_make_a_u_turn_and_a_reversal_is_ignored(room, metronome):
    tab = await host(await room.enter("alice"), "snake", rules=NO_FOOD)
    await metronome.beat(tab, 3)
    for move in ("left", "right", "down", "down", "left", "up"):
        tab.steer(0, move)
    await metronome.beat(tab, 3)
    assert (await log_of(tab))[3:] == ["down", "left", "left"]


async def test_a_first_key_into_the_wall_is_ignored(room, metronome):
    tab = await host(await room.enter("alice"), "snake", rules=NO_FOOD)
    tab.steer(0, "up")
    await metronome.beat(tab)
    assert await log_of(tab) == ["right"]


async def test_turns_reach_the_clock_from_another_process_and_outlast_other_changes(
    room, metronome
):
    alice, bob = await room.pair("snake-duel", apart=True, rules=NO_FOOD)
    runner = stored(bob).runner
    (keeper,) = (hall for hall in room.halls if hall.database.origin == runner)
    heard = []
    keeper.signals.subscribe(f"steer {bob.code}", heard.append)
    with pytest.raises(Refused, match="not your seat"):
        alice.steer(1, "up")
    alice.steer(0, "down")
    alice.steer(0, "right")
    bob.steer(1, "up")
    await until(lambda: ["0", "right"] in heard)
    await leave(await (await room.enter("carol")).tables.join(alice.code))
    await metronome.beat(alice, 2)
    assert await log_of(alice) == ["down up", "right up"]


async def test_a_game_for_one_keyboard_pauses_when_it_looks_away_or_drops(room, metronome):
    alice = await room.enter("alice")
    guest = await alice.account.add_guest("bob", PASSWORD, is_new=True)
    for preset, *others in [("snake",), ("snake-duel", Level.BASIC), ("snake-duel", guest)]:
        tab = await host(alice, preset, *others)
        await tab.look_away()
        assert tab.view.status is Status.PAUSED
        await tab.resume()
        assert tab.view.counts_down_to == stored(tab).due_at
    tabs = list(alice.tables.handles.values())
    await alice.close()
    assert {tab.view.status for tab in tabs} == {Status.PAUSED}


async def test_a_game_is_not_paused_by_a_rival_a_spectator_or_a_second_terminal(room, metronome):
    duel, _ = await room.pair("snake-duel")
    solo = await host(await room.enter("alice"), "snake")
    await duel.look_away()
    await close(await (await room.enter("carol")).tables.join(solo.code))
    second = await room.enter("alice")
    assert len(await second.tables.restore()) == 2
    await second.close()
    assert duel.view.status is solo.view.status is Status.PLAYING


async def test_once_its_person_is_out_a_duel_runs_on_to_its_result(room, metronome):
    rules = {**NO_FOOD, "tick_limit": 3}
    tab = await host(await room.enter("alice"), "snake-duel", *[Level.BASIC] * 2, rules=rules)
    await metronome.beat(tab)
    tab.steer(0, "up")
    await metronome.beat(tab)
    await close(tab)
    await metronome.beat(tab)
    assert tab.view.ranks == (3, 1, 1)


async def test_a_slow_bot_does_not_delay_the_tick(room, metronome, monkeypatch):
    advise = Compute.advise

    async def expert_never_answers(compute, game, state, seat, level, code):
        if level is Level.EXPERT:
            await asyncio.Event().wait()
        return await advise(compute, game, state, seat, level, code)

    monkeypatch.setattr(Compute, "advise", expert_never_answers)
    tab = await host(await room.enter("alice"), "snake", rules={**SMALL, **NO_FOOD})
    await tab.set_autopilot(0, Level.EXPERT)
    await metronome.beat(tab, 8)
    assert tab.view.status is Status.PLAYING


async def test_keys_pressed_under_the_autopilot_are_not_played_after_it(room, metronome):
    tab = await host(await room.enter("alice"), "snake", rules={"food": [[0, 20]]})
    tab.steer(0, "down")
    await tab.set_autopilot(0, Level.BASIC)
    await metronome.beat(tab)
    tab.steer(0, "up")
    await tab.set_autopilot(0, None)
    await metronome.beat(tab)
    assert await log_of(tab) == ["right", "right"]


async def test_the_best_unaided_score_is_kept_for_each_set_up(room, metronome):
    alice = await room.enter("alice")

    async def eat(meals, *, speed="normal", autopilot=False):
        food = [[0, col] for col in range(1, 5)]
        tab = await host(alice, "snake", rules={"speed": speed, "food": food})
        if autopilot:
            await tab.set_autopilot(0, Level.BASIC)
            await tab.set_autopilot(0, None)
        await metronome.beat(tab, meals)
        tab.steer(0, "up")
        await metronome.beat(tab)
        return tab.view.summary

    normal, fast = await eat(2), await eat(1, speed="fast")
    await eat(1)
    await eat(3, autopilot=True)
    standings = await alice.records.standings("snake")
    assert standings.high_scores == {normal: [("alice", 2)], fast: [("alice", 1)]}
    assert standings.rating is None


async def test_only_a_game_on_a_clock_has_an_autopilot_and_it_has_no_undo_or_hint(room, metronome):
    alice = await room.enter("alice")
    snake, gomoku = await host(alice, "snake"), await host(alice, "gomoku", Level.BASIC)
    await metronome.beat(snake)
    for command in (snake.undo(), snake.hint(), gomoku.set_autopilot(0, Level.BASIC)):
        with pytest.raises(Refused):
            await command
