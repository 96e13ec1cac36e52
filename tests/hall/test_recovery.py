import pytest

from parlour.core.player import Level
from parlour.hall.accounts import presence
from parlour.hall.hall import Hall
from parlour.hall.tables.live import LiveTable
from parlour.store import presence as stored_presence
from parlour.store.backend import Unavailable
from parlour.store.records import Status
from tests.hall.room import die, hall_of, host, log_of, play, stored, take_turns, until

on_postgres = pytest.mark.parametrize("location", ["postgres"], indirect=True)


async def crash(room, hall):
    """Kill a hall, and date its last heartbeat so far back that the others miss it."""
    await die(hall)
    sql = "UPDATE processes SET seen_at = seen_at - ? WHERE id = ?"
    ago, origin = presence.DEAD_AFTER_SECONDS + 1, hall.database.origin
    await room.halls[0].database.write(lambda tx: tx.run(sql, ago, origin))


async def test_a_dead_process_loses_its_bots_its_players_and_its_connections(room, metronome):
    survivor, doomed = await room.hall(), await room.hall()
    tab = await host(await room.enter("alice", doomed), "gomoku", Level.BASIC)
    await doomed.presence.admit("192.0.2.1", 1, 1)
    watcher = await (await room.enter("bob")).tables.join(tab.code)
    await play(tab, "h8")
    await crash(room, doomed)
    await until(lambda: stored(watcher).runner == survivor.database.origin)
    await metronome.beat(watcher)
    assert watcher.view.ply == 2
    await until(lambda: [user.name for user in survivor.presence.online.values()] == ["bob"])
    await survivor.presence.admit("192.0.2.1", 1, 1)


async def test_after_a_death_a_duel_goes_on_and_a_solo_game_waits_for_its_player(room, metronome):
    alice, _ = await room.pair("snake-duel", apart=True)
    survivor, doomed = room.halls
    solo = await host(await room.enter("bob", doomed), "snake")
    watcher = await (await room.enter("carol")).tables.join(solo.code)
    countdown = alice.view.counts_down_to
    await crash(room, doomed)
    await until(lambda: stored(alice).runner == survivor.database.origin)
    assert alice.view.counts_down_to > countdown
    await until(lambda: watcher.view.status is Status.PAUSED)


async def test_games_come_back_after_quitting_and_the_bot_moves(room, metronome):
    async with Hall.open(room.location) as hall:
        await play(await host(await room.enter("alice", hall), "gomoku", Level.BASIC), "h8")
    (tab,) = await (await room.enter("alice")).tables.restore()
    await metronome.beat(tab)
    assert (tab.view.ply, tab.view.to_move) == (2, (0,))


async def test_a_process_that_was_taken_for_dead_brings_its_players_back(room):
    alice, other = await room.enter("alice"), await room.hall()
    await other.database.write(stored_presence.retire, hall_of(alice).database.origin)
    await until(lambda: other.database.read(stored_presence.online))


@on_postgres
async def test_moves_are_refused_while_the_database_is_away_and_play_resumes(
    room, postgres, metronome, monkeypatch
):
    change, refused = LiveTable.change, []

    async def change_and_note_refusals(table, edit):
        try:
            await change(table, edit)
        except Unavailable:
            refused.append(table.code)
            raise

    alice, bob = tabs = await room.pair(apart=True)
    against_bot = await host(await room.enter("alice"), "gomoku", Level.BASIC)
    await play(against_bot, "h8")
    await take_turns(tabs, ["a1"])
    postgres.crash()
    with pytest.raises(Unavailable, match="The database is away"):
        await play(bob, "c3")
    monkeypatch.setattr(LiveTable, "change", change_and_note_refusals)
    await metronome.release()
    await until(lambda: against_bot.code in refused)
    assert (bob.view.ply, against_bot.view.ply) == (1, 1)
    postgres.start()

    for hall in room.halls:
        await until(lambda hall=hall: is_reachable(hall))
    await take_turns([bob, alice], ["b2", "b1"])
    assert await log_of(alice) == await log_of(bob) == ["a1", "b2", "b1"]
    await metronome.beat(against_bot)


async def is_reachable(hall):
    try:
        return await hall.accounts.everyone()
    except Unavailable:
        return False
