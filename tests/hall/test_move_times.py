from datetime import date

import pytest

from parlour.core.time_control import TimeControl
from parlour.core.timing import MoveTime, Timing
from tests.hall.room import host, play, session_of, stored, take_turns, until

CLOCK = TimeControl.parse("5+3")


async def think(room, tabs, *turns):
    """Take turns, each after so many seconds."""
    for number, (seconds, move) in enumerate(turns):
        await room.pass_time(seconds)
        await play(tabs[number % 2], move)
    await until(lambda: stored(tabs[0]) == stored(tabs[1]))


async def times(tab):
    return [tuple(each) for each in (await tab.match()).timing.moves]


def about(*pairs):
    return [pytest.approx(pair, abs=2) for pair in pairs]


async def test_a_game_keeps_its_date_its_clock_and_each_moves_time(room):
    began = date.today()
    tabs = await room.pair(apart=True, clock=CLOCK)
    await think(room, tabs, (5, "a1"), (10, "b2"), (20, "c3"), (40, "a2"))
    kept = await times(tabs[0])
    assert kept == about((5, 300), (10, 300), (20, 283), (40, 263))
    assert await times(tabs[1]) == kept
    await room.shut_down_for(100)
    tab = await (await room.enter("alice")).tables.look(tabs[0].code)
    timing = (await tab.match()).timing
    assert (timing.clock, await times(tab)) == (CLOCK, kept)
    assert began <= date.fromisoformat(timing.date) <= date.today()


async def test_a_pause_is_no_part_of_a_moves_time_and_an_undo_takes_its_time_away(room):
    alice, bob = tabs = await room.pair(apart=True, clock=CLOCK)
    await think(room, tabs, (0, "a1"), (0, "b2"), (0, "c1"))
    await alice.undo()
    await until(lambda: bob.view.offer)
    await bob.undo()
    for step in (alice.pause, alice.resume):
        await room.pass_time(20)
        await step()
    await think(room, tabs, (10, "c3"))
    assert (await times(bob))[2:] == about((30, 273))


async def test_fleets_that_are_placed_unseen_each_keep_their_own_time(room):
    alice, bob = await room.pair("battleship")
    await think(room, [bob, alice], (10, "random"), (20, "random"))
    await alice.resign()
    assert [spent for spent, _ in await times(bob)] == pytest.approx([30, 10], abs=2)


async def test_chance_and_ticks_take_no_time(room, metronome):
    tab, _ = await room.pair("ladders", rules={"board": "classic"})
    await play(tab, "roll")
    timing = (await tab.match()).timing
    assert (timing.at(0).spent is None, timing.at(1)) == (False, MoveTime())
    snake = await host(session_of(tab), "snake")
    await metronome.beat(snake, 2)
    assert await times(snake) == []


async def test_a_loaded_game_keeps_the_times_of_its_save(room):
    tabs = await room.pair(clock=CLOCK)
    await take_turns(tabs, ["a1", "b2"])
    save = await tabs[0].match()
    save.timing = Timing("1858-10", CLOCK, (MoveTime(7, 300), MoveTime(9, 300)))
    await play(tabs[0], "c3")
    tab = await session_of(tabs[0]).start.from_save(save)
    await session_of(tabs[1]).tables.join(tab.code)
    await play(tab, "c1")
    again = await (await room.enter("bob", await room.hall())).tables.look(tab.code)
    assert (await again.match()).timing.date == "1858-10"
    assert await times(again) == about((7, 300), (9, 300), (0, None))
