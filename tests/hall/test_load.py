"""One player's work is refused before it is done, or done where it holds up nobody."""

import asyncio

import pytest

from parlour import RuleError, new_match
from parlour.core.player import Level
from parlour.hall import Refused, TableRequest
from parlour.hall.tables import logs
from parlour.hall.tables.registry import TableRegistry
from parlour.store import tables
from tests.hall.room import host, log_of, play, until


async def test_a_table_past_the_limit_is_refused_before_its_board_is_drawn(room, monkeypatch):
    await room.hall(offers=1)
    alice = await room.enter("alice")
    await host(alice, "ladders", None)
    monkeypatch.setattr(TableRequest, "build_match", lambda _: pytest.fail("A board was drawn."))
    with pytest.raises(Refused, match=r"^You have 1 tables that wait for players\. Leave one\.$"):
        await host(alice, "ladders", None)


async def test_a_large_board_is_drawn_in_another_process(room, monkeypatch):
    alice = await room.enter("alice")
    monkeypatch.delattr(TableRequest, "build_match")
    assert (await host(alice, "ladders", None, rules={"size": 20})).view.game.board.size == 20
    with pytest.raises(RuleError) as refusal:
        await host(alice, "ladders", None, rules={"size": 31})
    message = "size must be a whole number from 10 to 30, not 31."
    assert (str(refusal.value), refusal.value.key) == (message, "size")


async def test_nobody_steers_more_than_four_games_at_once(room, metronome):
    alice = await room.enter("alice")
    paused, piloted = await host(alice, "snake"), await host(alice, "snake")
    await paused.pause()
    await piloted.set_autopilot(0, Level.BASIC)
    for _ in range(4):
        await host(alice, "snake")
    for command in (host(alice, "snake"), paused.resume(), piloted.set_autopilot(0, None)):
        with pytest.raises(Refused, match=r"^Nobody can steer more than 4 games at once\. Pause"):
            await command


async def test_a_long_log_goes_in_pieces_and_is_replayed_once_in_another_process(
    room, metronome, monkeypatch
):
    match, sizes, replays = new_match("snake", food=[]), [], []
    for move in ["right", "down", "left", "up"] * 1100:
        match.play(move)
    add_moves, read, hall = tables.add_moves, tables.log, await room.hall()
    run = (other := await room.hall()).compute.replays.run

    def note_added(tx, code, start, moves, timing):
        sizes.append(len(moves))
        add_moves(tx, code, start, moves, timing)

    def note_read(*arguments):
        sizes.append(len((log := read(*arguments)).moves))
        return log

    monkeypatch.setattr(tables, "add_moves", note_added)
    monkeypatch.setattr(tables, "log", note_read)
    monkeypatch.setattr(
        other.compute.replays, "run", lambda *a, **k: replays.append(1) or run(*a, **k)
    )
    tab = await (await room.enter("alice", hall)).start.from_save(match)
    await tab.pause()
    monkeypatch.delattr(logs, "rebuild")
    sessions = [await room.enter("alice", other) for _ in range(3)]
    copies = await asyncio.gather(*(each.tables.look(tab.code) for each in sessions))
    assert (await log_of(copies[0]))[:4400] == list(match.moves)
    assert (len(replays), max(sizes)) == (1, logs.MOVES_AT_ONCE)


async def test_a_crowd_that_comes_to_watch_is_shown_in_groups(room, monkeypatch):
    alice = await room.enter("alice")
    watchers = [await room.enter(f"watcher{number}") for number in range(5)]
    table, sizes, rested = await host(alice, "ladders", None), set(), asyncio.Event()
    hear = TableRegistry._hear

    async def hear_and_rest(*arguments, **choices):
        await hear(*arguments, **choices)
        await rested.wait()

    await until(lambda: len(room.halls[0].presence.online) == 6)
    monkeypatch.setattr(TableRegistry, "_hear", hear_and_rest)
    table.subscribe(lambda view: sizes.add(len(view.watchers)))
    for each in watchers:
        await each.tables.watch(table.code)
    rested.set()
    await until(lambda: 5 in sizes)
    assert len(sizes - {0}) <= 2


async def test_a_process_is_not_woken_for_a_table_that_none_of_its_people_see(room, monkeypatch):
    alice, bob = await room.pair()
    carol, heard = await room.enter("carol", other := await room.hall()), []
    await host(carol, "tic-tac-toe", None)
    deliver = other.database._on_signal
    monkeypatch.setattr(other.database, "_on_signal", lambda s: (heard.append(s), deliver(s)))
    await play(alice, "a1")
    await alice.say("Your move.")
    await until(lambda: f"chat {alice.code}" in heard)
    assert [each for each in heard if each.startswith(f"table {alice.code}")] == []
    watching = await carol.tables.watch(alice.code)
    await play(bob, "b2")
    await until(lambda: watching.view.ply == 2)


async def test_a_table_that_is_joined_before_its_maker_holds_it_is_still_followed(
    room, monkeypatch
):
    alice, bob = await room.enter("alice"), await room.enter("bob", await room.hall())
    database, heard = room.halls[0].database, asyncio.Event()
    write = database.write
    room.halls[0].signals.subscribe("chat", lambda _: heard.set())

    async def write_and_stall(work, *arguments, **choices):
        result = await write(work, *arguments, **choices)
        if choices.get("is_new"):
            await (await bob.tables.join(result.code)).say("Hello.")
            await heard.wait()
        return result

    monkeypatch.setattr(database, "write", write_and_stall)
    table = await host(alice, "tic-tac-toe", None)
    await until(lambda: table.view.names == ("alice", "bob"))
