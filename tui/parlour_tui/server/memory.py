"""Collecting garbage without stopping everyone.

A full pass looks at every object of every app, and nobody is answered until it ends. So Python
is left only its young passes, closed apps are taken apart by hand, and a full pass waits until
there is something to gain and, if it can, until nobody is playing.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

CHECK_SECONDS = 2.0

# In the allocator's blocks, of about 100 bytes each.
_APP_BLOCKS = 20_000
_SLACK_BLOCKS = 20_000
_QUIET_SHARE = 0.02
_NEVER = 2**31 - 1


def set_aside_what_is_loaded() -> None:
    """Keep modules out of all later passes. That also lets forked workers share their pages."""
    gc.collect()
    gc.freeze()
    # A young pass visits each player's latest frame, however soon it comes, so they are rare.
    gc.set_threshold(100_000, 0, _NEVER)


class Collector:
    """One worker's judge of when to run a full pass."""

    def __init__(self, count_apps: Callable[[], int]) -> None:
        self._count_apps = count_apps
        self._floor = self._blocks = sys.getallocatedblocks()
        self._apps = 0

    async def run(self) -> None:
        """Check now and then, for ever."""
        while True:
            worked = time.thread_time()
            await asyncio.sleep(CHECK_SECONDS)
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
