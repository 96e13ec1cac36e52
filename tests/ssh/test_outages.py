"""What stops a real player's clock and what does not: restarts, frozen processes, heavy loads."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from parlour import Match, new_match
from parlour.files.saves import dump_match
from tests.ssh.rig import PARLOUR, PASSWORD, Program, enrol, eventually, run
from tests.ssh.steps import load_in_app, pass_time, sql

finds_workers = pytest.mark.skipif(sys.platform != "linux", reason="It looks in /proc.")


@pytest.fixture
def server(server_to_disturb):
    return server_to_disturb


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


@finds_workers
async def test_a_frozen_worker_stops_its_own_players_clocks_and_no_other(seat, server):
    first, second, code = await seat("121", clock="0.5+0", rated=True)
    with frozen(server, worker_of(server, second)):
        held = await first.sees(code, lambda table: table["news"], away=[1])
        pass_time(server, 45)
        await beats(server, 2)
        assert (await first.do("view", code=code))["ending"] is None
        assert await first.refusal("claim", code=code) == "not_now"
    assert held["news"] == f"The server has lost touch with {second.name}, whose clock waits"
    table = await second.move(code, "2")
    assert [20 < seat["seconds"] <= 30 for seat in (*held["seats"], *table["seats"])] == [True] * 4


async def beats(server, count):
    """Wait until the hall has vouched for so many more seconds."""
    ((start,),) = sql(server, "SELECT seen_at FROM uptime")
    await eventually(lambda: sql(server, "SELECT 1 FROM uptime WHERE seen_at > ?", start + count))


@finds_workers
async def test_a_workers_short_stop_is_not_charged_to_its_player(seat, server):
    first, second, code = await seat("12", clock="5+0", rated=True)
    worker, began = worker_of(server, second), time.monotonic()
    await first.move(code, "1")
    with frozen(server, worker):
        move = asyncio.create_task(second.do("move", code=code, move="2", ply=3))
        await asyncio.sleep(stop := 1.0)
    charged = 300 - (await move)["seats"][1]["seconds"]
    assert charged <= time.monotonic() - began - stop + 0.01


async def test_suspending_a_local_app_gives_nobody_time(seat, server, alice):
    first, _, code = await seat("121", clock="5+0", rated=True)
    workers = set(sql(server, "SELECT id FROM processes"))
    sql(server, "UPDATE uptime SET outage_at = 0, seen_at = seen_at + 0.001")
    async with await Program.start(*PARLOUR, "--data", server.data, "--plain") as app:
        await app.see("Your name?")
        app.type(f"{alice.name}\r{PASSWORD}\r")
        await app.see(f"Hello, {alice.name}")
        ((process,),) = set(sql(server, "SELECT id FROM processes")) - workers
        with frozen(server, app.process.pid):
            await eventually(
                lambda: not sql(server, "SELECT 1 FROM processes WHERE id = ?", process)
            )
    own, others = [seat["seconds"] for seat in (await first.do("view", code=code))["seats"]]
    assert (own <= 300, others < 297) == (True, True)


async def test_listing_a_long_game_replays_none_of_it_in_the_worker(
    open_worker, tmp_path, arrive, script, monkeypatch
):
    """That work would hold up its heartbeat, which counts as the hall being down."""
    worker = await open_worker()
    (member,) = await enrol(tmp_path / "parlour.db", "marathon")
    match = new_match("snake", [member.name], food=[])
    for move in ["right", "down", "left", "up"] * 600:
        match.play(move)
    program, table = await load_in_app(worker, member, dump_match(match), arrive, script)
    await program.do("resign", code=table["code"])

    fresh, replayed, apply = await open_worker(), [], Match.apply
    monkeypatch.setattr(Match, "apply", lambda *each: replayed.append(1) or apply(*each))
    lists = await asyncio.gather(*(run(fresh.port, "games --json", member.key) for _ in range(4)))
    assert [json.loads(text)[0]["moves"][:2400] for _, text, _ in lists] == [[*match.moves]] * 4
    assert len(replayed) == 0
