"""Work in other processes: what happens when one dies or overspends, and whose turn it is."""

import asyncio
import os
import signal
import sys
import time
from contextlib import asynccontextmanager

import pytest

from parlour import FileError, Level, new_match
from parlour.bots.strategy import Advice, Strategy
from parlour.hall.compute import pools
from parlour.hall.compute.pools import SMALL_FILE, Compute, ComputeFailed
from parlour.hall.tasks import BackgroundTasks
from tests.hall.room import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and caps")


@asynccontextmanager
async def computing():
    compute = Compute(tasks := BackgroundTasks())
    try:
        yield compute
    finally:
        await tasks.close()
        await compute.close()


class Mortal(Strategy):
    """Its process is killed once for each file in the folder that the environment names."""

    def advise(self, state, seat, seconds):
        for death in os.scandir(os.environ["DEATHS"]):
            os.unlink(death)  # noqa: PTH108
            os.kill(os.getpid(), signal.SIGKILL)
        return Advice("b2", "survived")


async def advise_after(deaths, tmp_path, monkeypatch):
    for number in range(deaths):
        (tmp_path / str(number)).touch()
    monkeypatch.setenv("DEATHS", str(tmp_path))
    monkeypatch.setattr(pools, "find_strategy", lambda _, level: {Level.EXPERT: Mortal}[level])
    match = new_match("tic-tac-toe")
    async with computing() as compute:
        return await compute.advise(match.game, match.state, 0, Level.EXPERT, "")


async def test_a_search_whose_process_dies_is_run_again_and_logged(tmp_path, monkeypatch, caplog):
    assert (await advise_after(1, tmp_path, monkeypatch)).reason == "survived"
    (line,) = caplog.messages
    assert line == "A compute process died (exit status -9). Trying again in a new one."


async def test_only_a_second_death_is_a_failure(tmp_path, monkeypatch, caplog):
    with pytest.raises(ComputeFailed):
        await advise_after(3, tmp_path, monkeypatch)
    assert len(list(tmp_path.iterdir())) == 1
    assert "died too" in caplog.text


def hoard(data, source):
    return len(bytearray(1024**3))


def spin(data, source):
    return sum(range(10**12))


def echo(data, source, gate=None):
    if gate:
        gate.touch()
        while gate.exists():
            time.sleep(0.005)
    return source


@pytest.mark.parametrize(("reader", "seconds"), [(hoard, 60), (spin, 0.1)])
async def test_a_reader_is_stopped_at_its_cap_and_not_run_again(
    reader, seconds, monkeypatch, caplog
):
    monkeypatch.setattr(pools, "SMALL_FILE_SECONDS", seconds)
    async with computing() as compute:
        with pytest.raises(FileError, match="f: the file takes too much time or memory"):
            await compute.read("alice", reader, b"", "f")
        assert await compute.read("alice", max, b"a", b"b") == b"b"
    assert "Trying again" not in caplog.text


async def test_one_players_many_files_keep_another_waiting_for_only_one(tmp_path):
    gate, order = tmp_path / "gate", []

    async def read(user, name, *args):
        order.append(await compute.read(user, echo, b"", name, *args))

    async with computing() as compute, asyncio.TaskGroup() as group:
        group.create_task(read("alice", "a1", gate))
        for user, name in [("alice", "a2"), ("alice", "a3"), ("bob", "b1")]:
            group.create_task(read(user, name))
        await until(gate.exists)
        gate.unlink()
    assert order == ["a1", "b1", "a2", "a3"]


async def test_a_small_file_does_not_wait_for_a_large_one(tmp_path):
    gate = tmp_path / "gate"
    async with computing() as compute:
        large = asyncio.create_task(compute.read("al", echo, bytes(SMALL_FILE + 1), "large", gate))
        await until(gate.exists)
        assert await compute.read("bo", echo, b"", "small") == "small"
        gate.unlink()
        assert await large == "large"


class Stuck(Strategy):
    def advise(self, state, seat, seconds):
        time.sleep(60)


async def test_a_cheap_reply_does_not_wait_for_deep_searches(monkeypatch):
    match, find = new_match("tic-tac-toe"), pools.find_strategy
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr(
        pools, "find_strategy", lambda g, level: Stuck if level is Level.EXPERT else find(g, level)
    )
    async with computing() as compute:
        position = match.game, match.state, 0
        deep = asyncio.create_task(compute.advise(*position, Level.EXPERT, "alice"))
        await until(lambda: compute._searches._queue._inside)
        assert (await compute.advise(*position, Level.SMART, "bob")).move in match.legal_moves()
        assert not deep.done()
        deep.cancel()
