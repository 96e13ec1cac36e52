import asyncio
from contextvars import copy_context

import pytest

from parlour.hall import Meter
from parlour_tui.server import loop
from parlour_tui.server.loop import Lane, WorkerLoop

STEPS = 5


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(loop, "TURN_SECONDS", 600)
    monkeypatch.setattr(loop, "LONGEST_WAIT", 600)
    with asyncio.Runner(loop_factory=WorkerLoop) as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, 60))


class App:
    def __init__(self):
        self.meter, self.context = Meter(), copy_context()
        self.lane = Lane(self.meter)
        self.context.run(self.meter.begin)
        self.context.run(self.lane.begin)

    def press(self):
        self.lane.take_turn(is_for_a_key=True)

    def wake(self, work):
        """Start a task in the app's lane, from outside it."""
        return asyncio.create_task(work, context=self.context)


async def take_steps(name, log):
    for _ in range(STEPS):
        log.append(name)
        await asyncio.sleep(0)


def test_a_key_is_answered_first_and_then_the_others_each_finish_in_turn(run):
    apps, log = {name: App() for name in ("watcher", "player", "idler")}, []

    async def everyone():
        apps["player"].press()
        await asyncio.wait([app.wake(take_steps(name, log)) for name, app in apps.items()])

    run(everyone())
    assert log == ["player"] * STEPS + ["watcher"] * STEPS + ["idler"] * STEPS


def test_a_key_that_sets_off_long_work_gives_way_to_other_keys(run):
    slow, quick, log = App(), App(), []

    async def open_a_table():
        slow.meter.seconds += loop.TURN_SECONDS
        await take_steps("slow", log)

    async def both():
        slow.press()
        quick.press()
        await asyncio.wait([slow.wake(open_a_table()), quick.wake(take_steps("quick", log))])

    run(both())
    assert log == ["slow"] + ["quick"] * STEPS + ["slow"] * (STEPS - 1)


def test_apps_that_have_waited_too_long_do_not_all_begin_at_once(run, monkeypatch):
    monkeypatch.setattr(loop, "LONGEST_WAIT", -1)
    log = []

    async def keep_busy():
        for _ in range(3):
            asyncio.get_running_loop().call_soon(log.append, "app", context=App().context)
        await take_steps("hall", log)

    run(keep_busy())
    assert log == ["hall"] * 2 + ["app", "hall"] * 3


def test_on_a_loop_that_is_never_free_an_app_waits_once_and_not_for_every_step(run, monkeypatch):
    monkeypatch.setattr(loop, "LONGEST_WAIT", 0.01)
    log = []

    async def keep_busy():
        app = App().wake(take_steps("app", log))
        while not app.done():
            log.append("hall")
            await asyncio.sleep(0)

    run(keep_busy())
    assert log[log.index("app") :][: 2 * STEPS] == ["app", "hall"] * STEPS


def test_a_key_lets_held_steps_through_in_their_order_unless_they_were_cancelled(run):
    app, log = App(), []

    async def hall():
        call_soon = asyncio.get_running_loop().call_soon
        handles = [call_soon(log.append, number, context=app.context) for number in range(3)]
        handles[1].cancel()
        await asyncio.sleep(0)
        assert log == []
        app.press()
        call_soon(log.append, 3, context=app.context)
        await asyncio.sleep(0)

    run(hall())
    assert log == [0, 2, 3]
