import asyncio
import os
import re
import signal
import subprocess
import sys

import pytest

from parlour_tui.server.shared import CLOSING
from tests.ssh.rig import (
    PARLOUR,
    PATIENCE,
    ServerProcess,
    asyncssh,
    connect,
    enrol,
    eventually,
    living_processes,
)
from tests.ssh.steps import LOGIN, TERMINAL_RESTORED, code_of, moves_at, take_turns

FAREWELL = TERMINAL_RESTORED + f"{CLOSING}\r\n".encode()


def failure_of(*options):
    """Return the one line with which `parlour serve` gives up."""
    done = subprocess.run(
        [*PARLOUR, "serve", *map(str, options)],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


async def have_ended(pids):
    await eventually(lambda: not {pid for pid, _ in living_processes()} & set(pids), "their end")


async def test_it_prints_the_fingerprint_that_clients_see(server):
    async with await connect(server.port) as connection:
        assert connection.get_server_host_key().get_fingerprint() in server.greeting
    assert f"ssh -p {server.port} 127.0.0.1" in server.greeting
    assert "Warning" not in server.log


def test_a_busy_port_gets_one_line(server, tmp_path):
    assert "already in use" in failure_of("--port", server.port, "--data", tmp_path)


def test_an_unusable_folder_or_database_gets_one_line(tmp_path):
    (file := tmp_path / "file").write_text("This is no database, and no folder.")
    assert f"{file}/data cannot be written" in failure_of("--port", 0, "--data", file / "data")
    options = ("--port", 0, "--workers", 2, "--data", tmp_path, "--database", file)
    assert "cannot be opened" in failure_of(*options)


async def test_after_kill_9_every_shown_move_is_there_and_play_goes_on(tmp_path, arrive):
    with ServerProcess(tmp_path, workers=2) as server:
        alice, bob, carol = await enrol(server.database, "alice", "bob", "carol")
        players = [await arrive(server, alice, "play connect-four --pace instant")]
        code = await code_of(players[0])
        players.append(await arrive(server, bob, f"join {code}"))
        await take_turns(players, "12")
        watcher = await arrive(
            server, carol, "play ladders --players 2 --bot basic --bot basic --board starter"
        )
        await watcher.see("rolls")
        await take_turns(players, "1")
        server.kill()
        await watcher.closed()
        bots_code = re.search(r"\b[A-Z2-9]{8}\b", watcher.text)[0]
        shown = re.findall(
            r"rolls\s+(\d)", " ".join(line[60:] for line in watcher.text.split("\n"))
        )
        fingerprint = server.greeting

        server.start()
        assert server.greeting == fingerprint
        assert await moves_at(server, alice, code) == list("121")
        kept = await moves_at(server, carol, bots_code)
        assert shown
        assert "".join(shown) in "".join(kept).replace("roll", "")

        players = [await arrive(server, member, f"join {code}") for member in (bob, alice)]
        for player in players:
            await player.see("2. 1")
            player.type("\x1b[C")
        await take_turns(players, "2121")
        await players[0].see("alice wins")
        await arrive(server, carol, f"join {bots_code}")  # Bots alone play only while watched.
        async with asyncio.timeout(PATIENCE):
            while await moves_at(server, carol, bots_code) == kept:
                await asyncio.sleep(0.5)

        workers = server.workers
        assert await asyncio.to_thread(server.stop) == 0
        for player in players:
            await player.closed()
            assert player.received.endswith(FAREWELL)
        await have_ended(workers)
        assert "Traceback" not in server.log


async def test_workers_share_limits_are_replaced_and_end_with_the_supervisor(tmp_path, arrive):
    with ServerProcess(tmp_path, "--max-connections", 2, workers=2) as server:
        clients = [await arrive(server), await arrive(server)]
        for client in clients:
            await client.see(LOGIN)
        with pytest.raises(asyncssh.DisconnectError, match="The hall is full"):
            await connect(server.port)

        victim, survivor = server.workers
        os.kill(victim, signal.SIGKILL)
        await eventually(lambda: len(set(server.workers) - {victim}) == 2, "a new worker")
        await eventually(lambda: any(client.is_closed for client in clients))
        (client,) = [client for client in clients if not client.is_closed]
        assert survivor in server.workers
        assert f"Worker {victim} ended with signal 9" in server.log

        workers = server.workers
        server.process.kill()
        await client.closed()
        assert client.received.endswith(FAREWELL)
        client.drop()
        await have_ended(workers)


@pytest.fixture
def two_cores():
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    if len(cores) < 2:
        pytest.skip("This needs Linux and two cores")
    os.sched_setaffinity(0, two := set(sorted(cores)[:2]))
    yield two
    os.sched_setaffinity(0, cores)


async def test_workers_keep_to_a_core_each_but_their_bots_do_not(tmp_path, arrive, two_cores):
    def are_apart():
        cores = [os.sched_getaffinity(pid) for pid in server.workers]
        return sorted(cores, key=min) == [{core} for core in sorted(two_cores)]

    with ServerProcess(tmp_path, workers=2) as server:
        assert are_apart()
        os.kill(victim := server.workers[-1], signal.SIGKILL)
        await have_ended([victim])
        await eventually(are_apart, "a new worker on the free core")
        (alice,) = await enrol(server.database, "alice")
        player = await arrive(server, alice, "play connect-four --bot smart")
        await player.see("Your turn")
        player.type("4")
        await eventually(lambda: re.search(r"1\. 4 +\d", player.text), "the bot's move")
        bots = [pid for pid, parent in living_processes() if parent in server.workers]
        assert {frozenset(os.sched_getaffinity(pid)) for pid in bots} == {frozenset(two_cores)}


def test_workers_on_postgresql_may_use_every_core(tmp_path, postgres, two_cores):
    with ServerProcess(tmp_path, workers=2, database=postgres.emptied()) as server:
        assert [os.sched_getaffinity(pid) for pid in server.workers] == [two_cores] * 2


STUCK_WORKERS = """
import socket
from parlour_tui.server import supervisor
supervisor.BEAT_SECONDS = 0.02

def work(line):
    line.send(supervisor.Report.ALIVE)
    print("started", flush=True)
    line.recv(1)

supervisor.Supervisor([socket.create_server(("127.0.0.1", 0))], 1, work).run(lambda: None)
"""


def test_a_worker_that_falls_silent_is_replaced():
    command = [sys.executable, "-c", STUCK_WORKERS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert [process.stdout.readline() for _ in range(2)] == [b"started\n"] * 2
        finally:
            process.send_signal(signal.SIGINT)
        assert b"is stuck" in process.stderr.read()
    assert process.returncode == 0
