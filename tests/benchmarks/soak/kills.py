"""The faults of a soak. Each falls on a process that the soak itself has started."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import suppress

from tests.benchmarks.server.usage import family

MEAN_GAP_SECONDS = 0.6
BLACKOUT_SECONDS = 70
"""Longer than a player's whole clock."""
KILLS_TO_A_BLACKOUT = 300


class Killer:
    def __init__(self, postgres, servers, rng):
        self.counts = Counter()
        self._postgres = postgres
        self._servers = servers
        self._rng = rng

    async def strike(self):
        """Wait a moment, and kill something, if there is anything of the kind."""
        rng = self._rng
        await asyncio.sleep(rng.expovariate(1 / MEAN_GAP_SECONDS))
        server = rng.choice(self._servers)
        (kind,) = rng.choices(["workers", "searches", "supervisors", "PostgreSQL"], [4, 8, 1, 1])
        is_blackout = self.counts.total() % KILLS_TO_A_BLACKOUT == KILLS_TO_A_BLACKOUT // 2
        if is_blackout or kind == "PostgreSQL":
            self.counts["PostgreSQL"] += 1
            await asyncio.to_thread(self._postgres.crash)
            await asyncio.sleep(BLACKOUT_SECONDS * is_blackout)
            await asyncio.to_thread(self._postgres.start)
        elif kind == "supervisors":
            self.counts[kind] += 1
            # Its workers are left to notice by themselves.
            server.process.kill()
            server.process.wait()
            server.process.stdout.close()
            await asyncio.to_thread(server.start)
        else:
            pids = server.workers
            if kind == "searches":
                pids = [pid for worker in pids for pid in family(worker)[1:]]
            with suppress(IndexError, ProcessLookupError):
                os.kill(rng.choice(pids), signal.SIGKILL)
                self.counts[kind] += 1
