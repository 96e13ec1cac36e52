import asyncio
from contextvars import copy_context

import pytest

from parlour_tui.server import keys_first
from parlour_tui.server.keys_first import KeysFirstLoop, Lane

STEPS = 5


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(keys_first, "ANSWER_SECONDS", 600)
    monkeypatch.setattr(keys_first, "LONGEST_WAIT", 600)
    with asyncio.Runner(loop_factory=KeysFirstLoop) as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, 60))


def wake(lane, work):
    """Start a task in a lane, from outside it."""
    context = copy_context()
    context.run(lane.begin)
    return asyncio.create_task(work, context=context)


async def take_steps(name, log):
    for _ in range(STEPS):
        log.append(name)
        await asyncio.sleep(0)


def test_a_key_is_answered_first_and_then_the_others_each_finish_in_turn(run):
    lanes, log = {name: Lane() for name in ("watcher", "player", "idler")}, []

    async def everyone():
        lanes["player"].go_first()
        await asyncio.wait([wake(lane, take_steps(name, log)) for name, lane in lanes.items()])

    run(everyone())
    assert log == ["player"] * STEPS + ["watcher"] * STEPS + ["idler"] * STEPS


def test_on_a_loop_that_is_never_free_an_app_waits_once_and_not_for_every_step(run, monkeypatch):
    monkeypatch.setattr(keys_first, "LONGEST_WAIT", 0.01)
    log = []

    async def keep_busy():
        app = wake(Lane(), take_steps("app", log))
        while not app.done():
            log.append("hall")
            await asyncio.sleep(0)

    run(keep_busy())
    assert log[log.index("app") :][: 2 * STEPS] == ["app", "hall"] * STEPS


def test_a_key_lets_held_steps_through_in_their_order_unless_they_were_cancelled(run):
    lane, context, log = Lane(), copy_context(), []
    context.run(lane.begin)

    async def hall():
        loop = asyncio.get_running_loop()
        handles = [loop.call_soon(log.append, number, context=context) for number in range(3)]
        handles[1].cancel()
        await asyncio.sleep(0)
        assert log == []
        lane.go_first()
        loop.call_soon(log.append, 3, context=context)
        await asyncio.sleep(0)

    run(hall())
    assert log == [0, 2, 3]
