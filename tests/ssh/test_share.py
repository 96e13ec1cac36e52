import asyncio
import time

from parlour_tui.ssh import share
from parlour_tui.ssh.share import Share, SharedLoop


def test_only_the_app_whose_tasks_took_the_time_has_to_wait(monkeypatch):
    monkeypatch.setattr(share, "BURST_SECONDS", 0.02)
    monkeypatch.setattr(share, "FRACTION", 0.0001)
    greedy, modest = Share(), Share()

    async def work(seconds):
        await asyncio.sleep(0)
        until = time.thread_time() + seconds
        while time.thread_time() < until:
            pass

    async def app(share, seconds):
        share.begin()
        await asyncio.create_task(work(seconds))

    async def both():
        await asyncio.gather(app(greedy, 0.04), app(modest, 0))

    with asyncio.Runner(loop_factory=SharedLoop) as runner:
        runner.run(both())
    assert (greedy.delay, modest.delay) == (share.LONGEST_DELAY, 0)
