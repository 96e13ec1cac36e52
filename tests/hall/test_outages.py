"""What does and does not stop a clock: silent processes, and a system clock that is set back."""

import time

import pytest

from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.hall import Rate, Refused, Unavailable, clock
from parlour.hall.accounts import presence
from parlour.hall.tables import clocks, endings
from tests.hall.room import die, host, session_of, stored, take_turns, until

BLITZ = {"clock": TimeControl.parse("5+0"), "is_rated": True}
HOUR = 3600


@pytest.fixture
async def game(room, monkeypatch):
    """alice and bob in different processes, with bob to move."""
    monkeypatch.setattr(presence, "DEAD_AFTER_SECONDS", 10 * HOUR)
    tabs = await room.pair("connect-four", apart=True, **BLITZ)
    await take_turns(tabs, "121")
    # Changing `seen_at` too keeps a heartbeat that has just read the row from writing it back.
    sql = "UPDATE uptime SET outage_at = 0, seen_at = seen_at + 0.001"
    await room.halls[0].database.write(lambda tx: tx.run(sql))
    return tabs


async def silence(room, seconds):
    """Stop bob's process, and date its last heartbeat back."""
    healthy, silent = room.halls[0], room.halls.pop()
    await die(silent)
    sql = "UPDATE processes SET seen_at = ? WHERE id = ?"
    await healthy.database.write(lambda tx: tx.run(sql, tx.now() - seconds, silent.database.origin))


async def test_a_silent_workers_player_has_their_clock_held_until_they_are_back(room, game):
    alice = game[0]
    await room.halls[1].presence.begin_serving()
    await silence(room, clock.SILENCE_SECONDS + 1)
    await until(lambda: not alice.view.running)
    assert alice.view.news == "The server has lost touch with bob, whose clock waits"
    sql = "DELETE FROM processes WHERE id != ?"
    await room.halls[0].database.write(lambda tx: tx.run(sql, room.halls[0].database.origin))
    await room.enter("bob")
    await until(lambda: alice.view.running == (1,))
    assert alice.view.seconds_left(1, session_of(alice).now()) > 290


async def test_a_clock_is_held_for_a_minute_at_most_when_its_server_shuts_down(room, game):
    alice, bob = game
    async with room.halls[1].holding_clocks():
        await session_of(bob).close()
    await room.pass_time(55)
    await until(lambda: alice.view.away and not alice.view.running)
    await room.pass_time(10)
    await until(lambda: alice.view.running == (1,))
    assert alice.view.seconds_left(1, session_of(alice).now()) > 290


async def test_no_flag_falls_while_its_players_worker_is_late(room, game):
    await room.halls[1].presence.begin_serving()
    await silence(room, clock.SILENCE_SECONDS - 0.99)
    with pytest.raises(Unavailable):
        await game[0]._table.change(lambda draft: endings.run_out_of_time(draft, 1))


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_a_system_clock_that_steps_back_stops_no_game_and_no_limit(room, monkeypatch):
    await room.hall(new_tables=Rate(3, 600))
    alice, bob = await room.pair("connect-four", **BLITZ)
    me = session_of(alice)
    await take_turns([alice, bob], "121")
    snake = await host(me, "snake-duel", Level.BASIC, rules={"food": []})
    timed = await host(me, "gomoku", Level.BASIC, turn_seconds=60)
    before, wall = me.now(), time.time
    monkeypatch.setattr(time, "time", lambda: wall() - HOUR)
    await until(lambda: stored(timed).due_at <= time.time() + 60)
    ply = snake.view.ply
    await until(lambda: snake.view.ply > ply + 2 or snake.view.is_ended)
    assert before - 1 < me.now() < before + 60
    with pytest.raises(Refused) as refusal:
        await host(me, "gomoku", Level.BASIC)
    assert 500 < refusal.value.retry_after <= 601
    await room.pass_time(302)
    await until(lambda: alice.view.verdict == "alice wins on time")


async def test_a_workers_stall_puts_off_its_players_flag(room, game, monkeypatch):
    monkeypatch.setattr(clocks, "MOST_LAG_SECONDS", 0.05)
    alice, bob = game
    await room.halls[1].begin_serving()
    await bob._table.change(lambda d: d.set(turn_began_at=d.moment.now - 300 + 0.5))
    began = stored(bob).turn_began_at
    time.sleep(stall := 0.6)
    await until(lambda: alice.view.verdict == "alice wins on time")
    assert session_of(alice).now() >= began + 300 + stall
    assert not room.halls[0].stalls.has_any()
