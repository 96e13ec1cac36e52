"""Collecting garbage without stopping everyone.

A full pass looks at every object of every app, and nobody is answered until it ends. So young
passes come often enough to be short, closed apps are taken apart by hand, and a full pass waits
until there is something to gain and, if it can, until nobody is playing.
"""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import Callable

CHECK_SECONDS = 2.0
_YOUNG_PASSES = 4
"""For each check. Python goes by the growth in objects, which misses frames that replace others."""

# In the allocator's blocks, of about 100 bytes each.
_APP_BLOCKS = 20_000
_SLACK_BLOCKS = 20_000
_QUIET_SHARE = 0.02
_NEVER = 2**31 - 1
_LONG_STOP_SECONDS = 0.05

log = logging.getLogger(__name__)


def set_aside_what_is_loaded() -> None:
    """Keep modules out of all later passes. That also lets forked workers share their pages."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 0, _NEVER)


class Collector:
    """One worker's judge of when to run a full pass."""

    def __init__(self, count_apps: Callable[[], int]) -> None:
        self._count_apps = count_apps
        self._floor = self._blocks = sys.getallocatedblocks()
        self._apps, self._began = 0, 0.0

    async def run(self) -> None:
        """Check now and then, for ever."""
        gc.callbacks.append(self._time)
        while True:
            worked = time.thread_time()
            for _ in range(_YOUNG_PASSES):
                await asyncio.sleep(CHECK_SECONDS / _YOUNG_PASSES)
                gc.collect(1)
            self.check(is_quiet=time.thread_time() - worked < CHECK_SECONDS * _QUIET_SHARE)

    def check(self, *, is_quiet: bool) -> None:
        """Run a full pass if enough memory is in use that no live app accounts for."""
        apps = self._count_apps()
        expected = max(self._floor, self._blocks + (apps - self._apps) * _APP_BLOCKS)
        # A pass costs in step with what is alive, so a busy worker lets that grow by half first.
        tolerated = _SLACK_BLOCKS + (0 if is_quiet else apps * _APP_BLOCKS // 2)
        if sys.getallocatedblocks() > expected + tolerated:
            gc.collect()
            self._blocks, self._apps = sys.getallocatedblocks(), apps

    def _time(self, phase: str, _: object) -> None:
        if phase == "start":
            self._began = time.thread_time()
        elif (seconds := time.thread_time() - self._began) >= _LONG_STOP_SECONDS:
            log.info("A worker stopped for %.0f ms to collect garbage", 1000 * seconds)
