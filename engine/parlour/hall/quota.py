"""Each account's quota of one process's time, shared by all its sessions, bots and searches.

Counting requests is not enough, since one can cost a thousand times more than another. So a
server's event loop times all that it runs under a `Meter`, and an account that has had more than
its share waits before it starts anything else.
"""

import asyncio
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

BURST_SECONDS = 2.0
FRACTION = 0.15
LONGEST_DELAY = 5.0
"""No key waits longer, however much its account owes."""
_GAP_SECONDS = 0.002


class CpuQuota:
    """The processor time that one account has left. It grows back by `FRACTION` of real time."""

    def __init__(self) -> None:
        self.threads = asyncio.Lock()
        """Held for work in a thread, which is charged only once it is done."""
        self._line, self._spare_line = asyncio.Lock(), asyncio.Lock()
        self._whole_at = 0.0

    @property
    def is_whole(self) -> bool:
        """Whether all that was spent has grown back."""
        return self._whole_at <= time.monotonic()

    @property
    def delay(self) -> float:
        """The seconds until any debt is paid off. It is 0 in any ordinary use."""
        return self._until_spent(BURST_SECONDS)

    def charge(self, seconds: float) -> None:
        """Use up some time."""
        self._whole_at = max(self._whole_at, time.monotonic()) + seconds / FRACTION

    async def wait(self) -> None:
        """Return once there is no debt."""
        await self._wait(self._line, BURST_SECONDS, _GAP_SECONDS)

    async def wait_for_spare(self, gap: float = _GAP_SECONDS) -> None:
        """Return once most of the burst is left. That is for keys, and not for programs or bots."""
        await self._wait(self._spare_line, BURST_SECONDS / 4, gap)

    async def _wait(self, line: asyncio.Lock, most: float, gap: float) -> None:
        """Those who have waited go on `gap` apart, so that each is charged before the next."""
        if self._until_spent(most) or line.locked():
            async with line:
                await asyncio.sleep(gap)
                await asyncio.sleep(self._until_spent(most))

    def _until_spent(self, most: float) -> float:
        return max(self._whole_at - most / FRACTION - time.monotonic(), 0.0)


class Meter:
    """What charges some tasks to a quota: one of its own, until it is known whose they are."""

    def __init__(self, quota: CpuQuota | None = None) -> None:
        self.quota = quota or CpuQuota()
        self.seconds = 0.0
        """All that it has charged."""

    @property
    def delay(self) -> float:
        """How long a key should wait."""
        return min(self.quota.delay, LONGEST_DELAY)

    def begin(self) -> None:
        """Meter the running task from now on, and every task that it starts."""
        METER.set(self)

    def run(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        """Call a function, in any thread, and charge for it."""
        began = time.thread_time()
        try:
            return function(*args)
        finally:
            self.quota.charge(seconds := time.thread_time() - began)
            self.seconds += seconds


METER: ContextVar[Meter] = ContextVar("meter")


def metered(function: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """Return a function that is charged to the running task's quota, for another thread to call."""
    meter = METER.get(None)
    return (lambda *args: meter.run(function, *args)) if meter else function


async def wait_for_quota() -> None:
    """Return once the running task's quota has time to spare, if the task is metered."""
    if meter := METER.get(None):
        await meter.quota.wait_for_spare()


class Quotas:
    """One process's quotas. Each lasts while it is in use or spent, so leaving pays no debt."""

    def __init__(self) -> None:
        self._kept: dict[str, CpuQuota] = {}

    def of(self, owner: str) -> CpuQuota:
        """Return the quota of a user's id, or of an address from which nobody has logged in."""
        if owner not in self._kept:
            self._kept[owner] = CpuQuota()
        return self._kept[owner]

    def forget_unused(self) -> None:
        """Forget those that are whole, and that nothing else refers to."""
        in_use = WeakValueDictionary(self._kept)
        self._kept = {owner: quota for owner, quota in self._kept.items() if not quota.is_whole}
        self._kept.update(in_use)
