import asyncio
import time

import pytest

from parlour.core.player import Level
from parlour.hall import Meter, quota
from parlour_tui.server.loop import WorkerLoop
from tests.hall.room import Room, host, until


def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


@pytest.fixture
def run_in_room(tmp_path, monkeypatch):
    """Runs a test on a server's loop, where 0.1 s is all the time that an account will get."""
    monkeypatch.setattr(quota, "BURST_SECONDS", 0.1)
    monkeypatch.setattr(quota, "FRACTION", 0.0001)

    async def main(test):
        room = Room(tmp_path / "parlour.db")
        async with room.closing:
            await room.hall()
            await test(room)

    with asyncio.Runner(loop_factory=WorkerLoop) as runner:
        yield lambda test: runner.run(main(test))


async def visit(room, name, work):
    """Enter and do some work as a session of a server does, and return its meter."""

    async def metered():
        (meter := Meter()).begin()
        session = await room.enter(name)
        await work()
        await session.close()
        return meter

    return await asyncio.create_task(metered())


@pytest.mark.parametrize("place", ["loop", "thread", "hall", "database"])
def test_an_accounts_sessions_share_one_quota_wherever_they_work(run_in_room, place):
    async def in_loop():
        burn(0.06)

    async def test(room):
        work = {
            "loop": in_loop,
            "thread": lambda: asyncio.to_thread(burn, 0.06),
            "database": lambda: room.halls[0].database.read(lambda _: burn(0.06)),
            "hall": lambda: room.halls[0].tasks.finish(in_loop()),
        }[place]
        await visit(room, "alice", work)
        room.halls[0].quotas.forget_unused()
        alice, bob = (
            await visit(room, "alice", work),
            await visit(room, "bob", lambda: asyncio.sleep(0)),
        )
        assert (alice.delay, bob.delay) == (quota.LONGEST_DELAY, 0)

    run_in_room(test)


def test_an_account_in_debt_starts_no_thread_and_its_bots_wait(run_in_room):
    async def test(room):
        alice, bob = await room.enter("alice"), await room.enter("bob")
        meter, ran = Meter(room.halls[0].quotas.of(alice.user.id)), []
        meter.quota.charge(1)

        async def in_thread():
            meter.begin()
            await asyncio.to_thread(ran.append, True)

        task = asyncio.create_task(in_thread())
        plan = {"seats": [Level.BASIC] * 2}
        hers, his = [await host(each, "tic-tac-toe", **plan) for each in (alice, bob)]
        await until(lambda: his.view.ply)
        assert (hers.view.ply, ran) == (0, [])
        task.cancel()

    run_in_room(test)
