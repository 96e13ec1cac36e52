import asyncio
import time

from parlour_tui.ssh import cpu_quota
from parlour_tui.ssh.cpu_quota import CpuQuota, CpuQuotaLoop


def test_only_the_app_whose_tasks_took_the_time_has_to_wait(monkeypatch):
    monkeypatch.setattr(cpu_quota, "BURST_SECONDS", 0.02)
    monkeypatch.setattr(cpu_quota, "FRACTION", 0.0001)
    greedy, modest = CpuQuota(), CpuQuota()

    async def work(seconds):
        await asyncio.sleep(0)
        until = time.thread_time() + seconds
        while time.thread_time() < until:
            pass

    async def app(quota, seconds):
        quota.begin()
        await asyncio.create_task(work(seconds))

    async def both():
        await asyncio.gather(app(greedy, 0.04), app(modest, 0))

    with asyncio.Runner(loop_factory=CpuQuotaLoop) as runner:
        runner.run(both())
    assert (greedy.delay, modest.delay) == (cpu_quota.LONGEST_DELAY, 0)
