import asyncio
from contextvars import copy_context

import pytest

from parlour_tui.ssh import keys_first
from parlour_tui.ssh.keys_first import KeysFirstLoop, Lane

LONG = 600


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(keys_first, "LONGEST_WAIT", LONG)
    with asyncio.Runner(loop_factory=KeysFirstLoop) as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, 60))


async def take_steps(lane, name, log):
    lane.begin()
    await asyncio.create_task(_steps(name, log))


async def _steps(name, log):
    for number in range(5):
        await asyncio.sleep(0)
        log.append((name, number))


def test_every_step_of_a_keys_answer_comes_before_any_of_the_others(run):
    lanes, log = {name: Lane() for name in ("watcher", "player", "idler")}, []

    async def everyone():
        lanes["player"].open(LONG)
        await asyncio.gather(*(take_steps(lane, name, log) for name, lane in lanes.items()))

    run(everyone())
    assert [name for name, _ in log[:5]] == ["player"] * 5
    for name in lanes:
        assert [number for each, number in log if each == name] == list(range(5))


def test_a_loop_that_is_never_free_still_gives_every_app_its_turn(run, monkeypatch):
    monkeypatch.setattr(keys_first, "LONGEST_WAIT", 0.001)
    log = []

    async def keep_busy():
        app = asyncio.create_task(take_steps(Lane(), "watcher", log))
        while not app.done():
            await asyncio.sleep(0)

    run(keep_busy())
    assert len(log) == 5


def test_a_key_lets_held_steps_through_in_their_order_unless_they_were_cancelled(run):
    lane, log = Lane(), []

    async def app():
        loop = asyncio.get_running_loop()
        lane.begin()
        context = copy_context()
        handles = [loop.call_soon(log.append, number, context=context) for number in range(3)]
        handles[1].cancel()
        assert len(lane.held) == 3
        lane.open(LONG)
        loop.call_soon(log.append, 3, context=context)
        await asyncio.sleep(0)

    run(app())
    assert log == [0, 2, 3]
