"""Nothing is acknowledged before it is on the disk."""

import asyncio
import errno
import re
import subprocess
from functools import partial
from threading import Event

import pytest

from parlour.hall import Host, SanctionKind, Unavailable
from parlour.hall.tables import draft
from parlour.store import database, sanctions, sqlite, sqlite_sync, tables, users
from parlour.store.users import User
from tests.hall.room import Room, host, play, until
from tests.ssh.rig import PARLOUR, PASSWORD, require_program

ALICE = User("1", "alice")


class Disk:
    """Counts syncs, and lets a test hold them up or make them fail."""

    def __init__(self):
        self.syncs, self.error, self.answers = 0, None, Event()
        self.answers.set()

    def sync(self, _descriptor):
        self.syncs += 1
        self.answers.wait()
        if self.error:
            raise self.error


@pytest.fixture
def disk(monkeypatch):
    monkeypatch.delenv("PARLOUR_NO_SYNC")
    monkeypatch.setattr(sqlite_sync, "STUCK_SECONDS", 600)
    monkeypatch.setattr(sqlite_sync, "_sync", (disk := Disk()).sync)
    return disk


@pytest.fixture
async def room(disk, tmp_path):
    room = Room(tmp_path / "parlour.db")
    async with room.closing:
        yield room
        disk.answers.set()


def synced_before(words, trace):
    """Return all that had been written to the log, and then synced, when `words` were printed."""
    written, syncing, synced = "", {}, ""
    for line in trace.splitlines():
        thread, call = line.split(maxsplit=1)
        if re.match(r"pwrite64\(\d+<\S*-wal>", call):
            written += call
        elif re.match(r"f(data)?sync\(\d+<\S*-wal>", call):
            syncing[thread] = written
        elif call.startswith("write(1<") and words in call:
            return synced
        if thread in syncing and call.endswith(" = 0"):  # A call's end may have a line of its own.
            synced = syncing.pop(thread)
    raise AssertionError(f"{words!r} was never printed.")


def test_a_trace_shows_a_sync_before_an_account_a_move_and_a_password(tmp_path, monkeypatch):
    def start(*arguments):
        calls = "trace=write,pwrite64,fsync,fdatasync"
        strace = [require_program("strace"), "--seccomp-bpf", "-fy", "-s4096", "-e", calls]
        command = [*strace, "-o", trace, *PARLOUR, "--data", tmp_path, *arguments]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    monkeypatch.delenv("PARLOUR_NO_SYNC")
    trace, move = tmp_path / "trace", "alice drops in column 4."
    with start("--plain") as plain:
        print("alice", PASSWORD, PASSWORD, "play connect four first", sep="\n", file=plain.stdin)
        print("4", file=plain.stdin, flush=True)
        assert any(move in line for line in plain.stdout)
        plain.communicate()
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in synced_before("Hello, alice", trace.read_text())
    assert r"\"ply\":1," in synced_before(move, trace.read_text())
    start("user", "passwd", "alice", "--one-time").communicate()
    assert "$argon2id$" in synced_before("Changed the password", trace.read_text())


async def test_nobody_is_told_of_a_move_or_a_ban_until_the_disk_has_it(room, disk):
    first, second = await room.pair(apart=True)
    carol, hall = await room.enter("carol"), room.halls[0]
    disk.answers.clear()
    deeds = asyncio.gather(play(first, "a1"), Host(hall).moderation.ban("carol"))
    await until(partial(hall.database.read, tables.moves, first.code))
    await until(partial(hall.database.read, sanctions.find, carol.user, SanctionKind.BAN))
    await asyncio.sleep(5 * sqlite.POLL_SECONDS)  # Time for the other process to hear too soon.
    assert (deeds.done(), first.view.ply, second.view.ply, carol.is_open) == (False, 0, 0, True)
    disk.answers.set()
    await deeds
    await until(lambda: second.view.ply == 1 and not carol.is_open)


async def test_writes_that_come_during_one_sync_share_the_next(room, disk):
    store = (await room.hall()).database
    disk.answers.clear()
    before = disk.syncs
    writes = asyncio.gather(*(store.write(users.add, User(n, n), "hash") for n in "abcdefghij"))

    async def are_all_committed():
        return len(await store.read(users.everyone)) == 10

    await until(are_all_committed)
    disk.answers.set()
    await writes
    assert disk.syncs - before in (1, 2)


async def test_heartbeats_and_ticks_do_not_wait_for_the_disk(room, disk, monkeypatch):
    monkeypatch.setattr(draft, "COUNTDOWN_SECONDS", 0.05)
    tab = await host(await room.enter("alice"), "snake")
    disk.answers.clear()
    await room.halls[0].presence.beat()
    await room.halls[0].clock.beat()
    await until(lambda: tab.view.ply > 2)


async def test_a_sync_that_fails_is_not_acknowledged(room, disk):
    store = (await room.hall()).database
    disk.error = OSError(errno.EIO, "Input/output error")
    with pytest.raises(Unavailable) as caught:
        await store.write(users.add, ALICE, "hash")
    told = "The database cannot be written to disk: Input/output error."
    assert str(caught.value) == store.trouble == told


async def test_a_disk_that_hangs_is_trouble_and_stops_the_heartbeat(room, disk, monkeypatch):
    hall = await room.hall()
    monkeypatch.setattr(sqlite_sync, "STUCK_SECONDS", 0)
    monkeypatch.setattr(database, "SILENCE_SECONDS", 0.1)
    disk.answers.clear()
    before, write = disk.syncs, asyncio.create_task(hall.database.write(users.add, ALICE, "hash"))
    await until(lambda: disk.syncs > before)
    beat = asyncio.create_task(hall.presence.beat())
    await until(lambda: hall.database.trouble == database.SILENT)
    assert not write.done()
    disk.answers.set()
    await asyncio.gather(beat, return_exceptions=True)
    assert await write


async def test_a_host_can_opt_out(room, disk, monkeypatch):
    monkeypatch.setenv("PARLOUR_NO_SYNC", "1")
    await (await room.hall()).register("alice", PASSWORD)
    assert disk.syncs == 0
