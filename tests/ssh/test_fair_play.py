"""Each way to dodge a result, tried by real clients whose opponent is on another worker."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from parlour.core.time_control import DAY
from parlour.hall import Hall
from tests.ssh.rig import ServerProcess, enrol, eventually
from tests.ssh.script import take_turns

RATED = {"clock": "5+3", "rated": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server of their own, since these tests move its clock and restart it."""
    with ServerProcess(tmp_path_factory.mktemp("fair"), workers=2) as process:
        yield process
    assert "Traceback" not in process.log


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.database, timeout=60)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def pass_time(server, seconds):
    sql(server, "UPDATE uptime SET lost = lost - ?, seen_at = seen_at + 0.001", seconds)


@pytest.fixture
def seat(server, alice, bob, script):
    """Seat programs for alice and bob, on different workers, and make some moves."""

    async def seat(moves="", preset="connect-four", **terms):
        sessions = "SELECT DISTINCT process FROM presence WHERE kind = 'session'"
        await eventually(lambda: not sql(server, sessions), "an empty hall")
        first, second = await script(server, alice), await script(server, bob)
        assert len(sql(server, sessions)) == 2
        code = (await first.do("open", preset=preset, private=True, **terms))["code"]
        await second.do("join", code=code)
        await take_turns([first, second], code, moves)
        return first, second, code

    return seat


def changes(table):
    return [seat["rating_change"] for seat in table["seats"]]


def assert_alice_gains(table):
    assert (table["rated"], table["ranks"]) == (True, [1, 2])
    assert changes(table)[0] > 0 > changes(table)[1]


async def test_a_loser_can_neither_unrate_the_game_nor_stop_it(seat, server, bob, arrive):
    first, second, code = await seat("12121", **RATED)
    for verb in ("hint", "undo", "pause"):
        assert await second.refusal(verb, code=code) == "rated"
    assert await second.refusal("abort", code=code) == "not_now"
    in_app = await arrive(server, bob, f"join {code}")
    await in_app.see("Your turn")
    in_app.type("!</pause\r2")
    await first.move(code, "1")
    assert_alice_gains(await first.sees(code, status="over"))


async def test_a_rated_game_cannot_be_left_without_a_clock(seat, server):
    first, second, code = await seat("12")
    assert await first.refusal("open", preset="connect-four", rated=True) == "rated"
    await first.move(code, "1")
    await second.drop()
    assert await first.refusal("abort", code=code) == "not_now"
    pass_time(server, DAY)
    while not (await first.ask("abort", code=code))["ok"]:
        await asyncio.sleep(0.1)
    assert changes(await first.sees(code, status="cancelled")) == [None, None]


async def test_whoever_walks_away_is_seen_to_and_loses_on_a_claim(seat, server):
    first, second, code = await seat("12121", **RATED)
    await second.drop()
    await first.sees(code, away=[1])
    assert await first.refusal("claim", code=code) == "not_now"
    pass_time(server, 40)
    while not (await first.ask("claim", code=code))["ok"]:
        await asyncio.sleep(0.1)
    assert_alice_gains(await first.sees(code, ending="abandoned"))


async def test_nobody_moves_for_an_absent_player_whose_time_runs_out(seat, server):
    first, second, code = await seat("12121", clock="3d", rated=True)
    await asyncio.gather(first.drop(), second.drop())
    pass_time(server, 3 * DAY)
    rows = "SELECT outcome FROM results WHERE code = ? ORDER BY outcome"
    assert await eventually(lambda: sql(server, rows, code)) == [("lost",), ("won",)]
    moves = sql(server, "SELECT move FROM moves WHERE code = ? ORDER BY ply", code)
    assert [move for (move,) in moves] == [*"12121", "out of time 2"]


async def test_after_a_restart_the_game_is_as_it_stood_with_time_to_come_back(
    seat, server, alice, script
):
    first, _, code = await seat("1212", clock="1+0", rated=True)
    before = [seat["seconds"] for seat in (await first.do("view", code=code))["seats"]]
    server.kill()
    for table, column in [("uptime", "seen_at"), ("uptime", "outage_at"), ("processes", "seen_at")]:
        sql(server, f"UPDATE {table} SET {column} = {column} - 3600")
    pass_time(server, 3600)
    await asyncio.to_thread(server.start)
    table = await (await script(server, alice)).sees(code)
    assert (table["status"], table["moves"]) == ("playing", list("1212"))
    assert table["seats"][1]["seconds"] >= round(before[1] + 20, 3)
    assert table["seats"][0]["seconds"] > 0


async def test_one_who_has_resigned_cannot_resume_the_others(seat, server, script):
    first, second, code = await seat(preset="ladders", players=3, rules={"board": "classic"})
    third = await script(server, *await enrol(server.database, "carol#"))
    await third.do("join", code=code)
    players = [first, second, third]
    while "abort" in (table := await first.do("view", code=code))["actions"]:
        mover = players[table["to_move"][0]]
        await mover.do("move", code=code, move="roll", ply=table["ply"])
        await first.sees(code, lambda now, old=table: now["ply"] > old["ply"])
    await third.do("resign", code=code)
    await first.do("pause", code=code)
    await third.sees(code, status="paused")
    assert await third.refusal("resume", code=code) == "not_allowed"
    assert (await second.do("resume", code=code))["status"] == "playing"


async def test_leaving_before_everyone_has_moved_gives_nobody_anything(seat):
    first, second, code = await seat("4", **RATED)
    await second.do("resign", code=code)
    table = await first.sees(code, status="cancelled")
    assert (table["ending"], table["ranks"], changes(table)) == ("aborted", None, [None, None])


async def test_a_refused_undo_cannot_be_asked_again_at_once_nor_a_draw(seat):
    first, second, code = await seat("121")
    for verb, error in [("undo", "rate_limited"), ("draw", "not_now")]:
        await first.do(verb, code=code)
        await second.sees(code, lambda table: table["offer"])
        await second.do("decline", code=code)
        await first.sees(code, offer=None)
        assert await first.refusal(verb, code=code) == error


async def test_a_watcher_is_seen_and_cannot_coach(seat, server, script):
    first, second, code = await seat("12121", **RATED)
    watcher = await script(server, *await enrol(server.database, "carol#"))
    await watcher.do("watch", code=code)
    await watcher.do("say", code=code, text="Block column 1")
    await first.do("say", code=code, text="Hm")
    table = await second.sees(code, lambda table: table["chat"], watchers=[watcher.name])
    assert [line["text"] for line in table["chat"]] == ["Hm"]
    await take_turns([second, first], code, "21")
    await second.sees(code, lambda table: len(table["chat"]) == 2, status="over")


async def test_slow_snake_has_its_own_scores_below_the_usual_ones(server, alice, bob, script):
    for member, rules in [(alice, {"speed": "slow", "width": 5, "height": 5}), (bob, {})]:
        program = await script(server, member)
        code = (await program.do("open", preset="snake", rules=rules))["code"]
        await program.do("move", code=code, move="up", ply=0)
        await program.sees(code, status="over")
    async with Hall.open(server.database, runs_tables=False) as hall:
        session = await hall.enter(alice.user, is_seen=False)
        standings = await session.records.standings("snake")
        await session.close()
    usual, slow = standings.high_scores.items()
    assert ([name for name, _ in usual[1]], standings.leaders) == ([bob.name], [])
    assert ("slow" in slow[0], [name for name, _ in slow[1]]) == (True, [alice.name])


async def test_a_draw_that_is_offered_before_a_move_stands_until_the_other_side_moves(seat):
    first, second, code = await seat(["e4", "e5"], preset="chess")
    await first.do("draw", code=code)
    await first.move(code, "Nf3")
    assert (await second.sees(code, ply=3))["offer"] == {"kind": "draw", "seat": 0, "pending": [1]}
    assert (await second.do("draw", code=code))["ending"] == "agreed"


@pytest.mark.parametrize("moves", ["", "12"])
async def test_an_undo_takes_the_increment_back(seat, moves):
    first, second, code = await seat(moves, clock="1+30")
    for _ in range(3):
        await first.move(code, "4")
        await first.do("undo", code=code)
        await second.sees(code, lambda table: table["offer"])
        await second.do("undo", code=code)
        table = await first.sees(code, ply=len(moves))
    assert [40 < seat["seconds"] <= 60 for seat in table["seats"]] == [True, True]


async def test_the_fen_of_a_live_rated_game_gets_no_hint_until_it_ends(seat):
    first, second, code = await seat(
        ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "c3", "Nf6"], "chess", **RATED
    )
    rules = {"fen": "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 0 1"}
    copy = (await first.do("open", preset="chess", rules=rules, bots=["basic"]))["code"]
    reply = await first.ask("hint", code=copy)
    assert reply["message"] == "That position is from a rated game that you are still playing."
    await second.do("resign", code=code)
    assert (await first.do("hint", code=copy))["move"]


@contextmanager
def frozen(server, pid):
    with closing(sqlite3.connect(server.database, timeout=60)) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")  # So that it is not stopped with the lock held.
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def worker_of(server, program):
    """Return the id of the worker that has a program's connection."""
    port = program.connection.get_extra_info("sockname")[1]
    rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines()[1:])
    name = next(f"socket:[{row[9]}]" for row in rows if row[2].endswith(f":{port:04X}"))
    holders = (
        p
        for p in server.workers
        for fd in Path(f"/proc/{p}/fd").iterdir()
        if fd.resolve().name == name
    )
    return next(holders)


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the worker through /proc.")
async def test_a_frozen_worker_stops_its_own_players_clocks_and_no_other(seat, server):
    first, second, code = await seat("121", clock="0.5+0", rated=True)
    with frozen(server, worker_of(server, second)):
        held = await first.sees(code, lambda table: "clock waits" in table["news"])
        pass_time(server, 45)
        await first.sees(code, away=[1])
        assert await first.refusal("claim", code=code) == "not_now"
    table = await second.move(code, "2")
    assert table["status"] == "playing"
    assert [20 < seat["seconds"] <= 30 for seat in (*held["seats"], *table["seats"])] == [True] * 4
