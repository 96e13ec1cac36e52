"""A large hall, moved to PostgreSQL and back, and backed up during play."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.benchmarks.server.clients import Client
from tests.benchmarks.server.report import note
from tests.databases import contents
from tests.ssh.rig import PARLOUR, Player, ServerProcess, enrol
from tests.ssh.steps import RESULT, code_of, take_turns

ACCOUNTS = 10_000
GAMES = 100_000
SNAKES = 20
A_GAME = "254473431555753451272"
_TIMES = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)"


async def copy(postgres):
    """10,000 accounts and 100,000 games of Connect Four go to PostgreSQL and back."""
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        file, url, back = await _large_hall(folder), postgres.blank(), Path(folder, "back.db")
        before = contents(file)
        rows = sum(number for number, _ in before.values())
        note("the hall", f"{rows:,} rows, {file.stat().st_size / 1e6:.0f} MB")
        note("to PostgreSQL", _command("copy-database", file, url))
        note("and back", _command("copy-database", url, back))
        assert contents(url) == contents(back) == before
        note("every row", "equal in all three")
        for database in (url, back):
            await _play_a_game(folder, database)
        note("a game in each copy", "played to its end")


async def backup(_):
    """The same hall is backed up beside 20 games of Snake, and restored."""
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        file, saved = await _large_hall(folder), Path(folder, "backup.db")
        members = await enrol(file, *["snake#"] * SNAKES)
        with ServerProcess(folder, workers=2) as server:
            clients = []
            for member in members:
                command = "play snake --bot expert"
                clients.append(await Client.arrive(server.port, member.key, command))
                await clients[-1].see("Length")
            await asyncio.sleep(4)  # The countdown.
            with _ticks(file, "ticks a second, before"):
                await asyncio.sleep(5)
            with _ticks(file, "ticks a second, meanwhile"):
                note("backup", await asyncio.to_thread(_command, "backup", saved, "--data", folder))
            for client in clients:
                client.connection.abort()
        note("spells of trouble", server.log.count("is failing"))
        with closing(sqlite3.connect(saved)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            torn = """SELECT code FROM tables WHERE json_extract(record, '$.ply')
                      != (SELECT COUNT(*) FROM moves WHERE moves.code = tables.code)"""
            assert connection.execute(torn).fetchall() == []
        (restored := Path(folder, "restored")).mkdir()
        shutil.copy(saved, restored / "parlour.db")
        await _play_a_game(restored, None)
        note("restored", "every table agrees with its log, and a game was played")


async def _play_a_game(folder, database):
    with ServerProcess(folder, database=database) as server:
        alice, bob = await enrol(server.database, "alice#", "bob#")
        first = await Player.arrive(server.port, alice.key, "play connect-four")
        second = await Player.arrive(server.port, bob.key, f"join {await code_of(first)}")
        await take_turns([first, second], A_GAME)
        await second.see(RESULT)
        first.drop()
        second.drop()


async def _large_hall(folder):
    """Play one real game, and multiply its rows, whatever columns they have."""
    await _play_a_game(folder, None)
    with closing(sqlite3.connect(file := Path(folder, "parlour.db"))) as connection, connection:

        def multiply(table, times, **changes):
            names = connection.execute("SELECT name FROM pragma_table_info(?)", [table])
            values = ", ".join(changes.get(name, name) for (name,) in names)
            sql = f"{_TIMES} INSERT INTO {table} SELECT {values} FROM copies, {table}"
            connection.execute(sql, [times])

        renamed = {name: f"{name} || '_' || n" for name in ("id", "name", "folded_name")}
        multiply("users", ACCOUNTS // 2 - 1, **renamed)
        multiply("ratings", ACCOUNTS // 2 - 1, user_id="user_id || '_' || n")
        code, player = "printf('%08d', n)", f"user_id || '_' || (1 + n % {ACCOUNTS // 2 - 1})"
        multiply("tables", GAMES - 1, code=code, record=f"replace(record, code, {code})")
        for table in ("moves", "members", "results"):
            multiply(table, GAMES - 1, code=code, user_id=player)
    return file


def _command(*arguments):
    """Run `parlour`, and return what it cost."""
    began = time.monotonic()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*PARLOUR, *arguments], **quiet) as process:
        megabytes = 0
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2]
            megabytes = int(status.split()[0]) * 1024 / 1e6 if status else megabytes
            time.sleep(0.02)
    _, status, used = ended
    assert status == 0
    cpu = used.ru_utime + used.ru_stime
    return f"{time.monotonic() - began:.1f} s, {cpu:.1f} s of its CPU, at most {megabytes:.0f} MB"


@contextmanager
def _ticks(file, name):
    with closing(sqlite3.connect(file)) as connection:

        def count():
            return connection.execute("SELECT MAX(rowid) FROM moves").fetchone()[0]

        before, began = count(), time.monotonic()
        yield
        note(name, f"{(count() - before) / (time.monotonic() - began):.0f}")
