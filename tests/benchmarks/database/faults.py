"""What two players see over SSH while the database fails, and how soon they play on."""

import asyncio
import re
import resource
import sqlite3
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager

from tests.benchmarks.database.relay import slow_link
from tests.benchmarks.server.report import note, verdict
from tests.ssh.rig import Player, ServerProcess, asyncssh, enrol, require_program, run
from tests.ssh.steps import code_of, moves_at, take_turns

FAULT_SECONDS = 7
ARRIVALS = 250
NOTICE = re.compile(r"(?i)database|slow to show")


async def faults(postgres):
    """Each fault lasts 7 s, in a game of Connect Four across two workers."""

    @contextmanager
    def crashed(_):
        postgres.crash()
        yield
        postgres.start()

    @contextmanager
    def on_a_standby(_):
        postgres.stop()
        yield
        postgres.start()

    @contextmanager
    def deafened(_):
        postgres.run("ALTER ROLE stinted CONNECTION LIMIT 2")
        _cut(postgres, "query ~ '^LISTEN'")
        yield
        postgres.run("ALTER ROLE stinted CONNECTION LIMIT -1")

    @contextmanager
    def crowded_out(server):
        import psycopg

        with ExitStack() as stack:
            for _ in range(4):  # They wait in the pool's queue, ahead of the workers.
                other = psycopg.connect(server.database, autocommit=True)
                stack.enter_context(closing(other)).pgconn.send_query(b"SELECT 1")
            _cut(postgres, "true")
            yield

    await _measure("SQLite: another program's lock", None, _write_lock)
    await _measure("SQLite: a disk that takes no more", None, _full_disk)
    await _measure("PostgreSQL: a crash", postgres.blank(), crashed)
    await _measure("frozen", postgres.blank(), lambda _: postgres.frozen())
    await _measure("a locked table", postgres.emptied(), lambda _: postgres.locked("processes"))
    postgres.run("CREATE ROLE stinted LOGIN IN ROLE parlour")
    await _measure("no connection to listen on", _emptied_for(postgres, "stinted"), deafened)
    postgres.emptied()
    with postgres.pooled(require_program("pgbouncer"), size=4) as url:
        await _measure("a full pool", url, crowded_out)
    postgres.emptied()
    with postgres.standby() as standby:
        hosts = f"127.0.0.1:{postgres.port},127.0.0.1:{standby.port}"
        await _measure("only a standby", f"postgresql://parlour@{hosts}/postgres", on_a_standby)


async def crowd(postgres):
    """Sixteen workers over a 2.5 ms link: a locked table, and then 250 arrivals at once."""
    postgres.emptied()
    with slow_link(postgres.port, 0.0025) as port:
        url = f"postgresql://parlour@127.0.0.1:{port}/postgres"
        await _measure("a locked table", url, lambda _: postgres.locked("processes"), workers=16)
        async with _game(url, workers=16) as (server, players, _):
            began = time.monotonic()
            arrivals = (run(server.port, "help") for _ in range(ARRIVALS))
            outcomes = await asyncio.gather(*arrivals, return_exceptions=True)
            refused = sum(isinstance(each, OSError | asyncssh.Error) for each in outcomes)
            note("arrivals", f"{refused} refused, all done in {time.monotonic() - began:.1f} s")
            verdict("  play goes on after", "", await _next_move(*players), 5, " s")
            note("  trouble", re.findall(r"The database \(.*", server.log) or "none")
    note("deadlocks", postgres.run("SELECT SUM(deadlocks) FROM pg_stat_database")[0][0])


@asynccontextmanager
async def _game(database, workers):
    """Give a server, two players who have moved once each, and a way to read their log."""
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        options = ("--max-per-address", 2 * ARRIVALS)
        server = ServerProcess(folder, *options, workers=workers, database=database)
        alice, bob = await enrol(server.database, "alice#", "bob#")
        with server:
            first = await Player.arrive(server.port, alice.key, "play connect-four")
            code = await code_of(first)
            second = await Player.arrive(server.port, bob.key, f"join {code}")
            await take_turns([first, second], "12")
            await first.see("Your turn")
            yield server, (first, second), lambda: moves_at(server, alice, code)
            first.drop()
            second.drop()
        assert "Traceback" not in server.log, server.log


async def _measure(name, database, fault, workers=2):
    async with _game(database, workers) as (server, (first, second), moves):
        with fault(server):
            began, seen = time.monotonic(), {}
            first.type("3")  # The other player presses nothing.
            while time.monotonic() < began + FAULT_SECONDS:
                await asyncio.sleep(0.05)
                for player in (first, second):
                    if NOTICE.search(player.text):
                        seen.setdefault(player, time.monotonic() - began)
        ended = time.monotonic()
        resumed = await _next_move(first, second)
        for player in (first, second):
            await player.until(lambda player=player: not NOTICE.search(player.text), "no notice")
        cleared = time.monotonic() - ended
        assert await moves() == ["1", "2", "3"]
        note(name, f"nothing lost; {server.log.count('The database (')} lines in the log")
        if len(seen) == 2:
            verdict("  both have a notice after", "", max(seen.values()), 6, " s")
        else:
            note("  both have a notice after", f"{2 - len(seen)} had none: MISSED")
        verdict("  play resumes after", "", resumed, 5, " s")
        note("  the notices have gone after", f"{cleared:.2f} s")


async def _next_move(mover, other):
    """Press a key four times a second, and return how soon the other player has the turn."""
    began = time.monotonic()
    while "Your turn" not in other.text:
        assert time.monotonic() < began + 60, f"Play did not resume:\n{mover.text}"
        mover.type("3")
        await asyncio.sleep(0.25)
    return time.monotonic() - began


def _emptied_for(postgres, role):
    postgres.emptied()
    return postgres.url(role)


def _cut(postgres, condition):
    postgres.run(
        f"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE backend_type = 'client backend' AND pid != pg_backend_pid() AND {condition}"""
    )


@contextmanager
def _write_lock(server):
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _full_disk(server):
    """Refuse the workers any write past a file's first 4 KB, which leaves room for the log."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in server.workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    yield
    for pid in server.workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
