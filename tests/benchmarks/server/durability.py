"""What it costs to have every move on the disk before it shows."""

import os
import tempfile
import time
from unittest.mock import patch

from tests.benchmarks.server.keys import play_for, seat_pairs
from tests.benchmarks.server.report import note, percentile, spread
from tests.benchmarks.server.venue import open_venue


async def durability(options):
    """The keys of `keys`, with syncs and then with PARLOUR_NO_SYNC=1."""
    note("a bare sync of this disk", spread(_bare_syncs()))
    waits, cpu = [], []
    for name, opts_out in (("with syncs", "0"), ("without", "1")):
        with patch.dict(os.environ, PARLOUR_NO_SYNC=opts_out):
            async with open_venue(options.workers) as venue:
                pairs = await seat_pairs(venue, options, options.connections, "instant")
                run = await play_for(venue, pairs, options.seconds)
                waits.append(run.waits()[0])
        cpu.append(run.cpu_per_showing)
        note(f"key to screen, {name}", f"{spread(waits[-1])}; cores: {run.window}")
    added = percentile(waits[0], 0.5) - percentile(waits[1], 0.5)
    note("syncs cost", f"{added * 1000:.1f} ms at the median, and {cpu[0] / cpu[1]:.2f}× the CPU")


def _bare_syncs():
    seconds = []
    with tempfile.NamedTemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(bytes(16_384))  # A move changes about four pages.
            began = time.perf_counter()
            os.fdatasync(file.fileno())
            seconds.append(time.perf_counter() - began)
    return seconds
