"""How long the largest terminal can hold up a neighbour on the same worker."""

import asyncio
import math
from bisect import bisect
from itertools import cycle

from parlour.games.catalog import presets
from parlour_tui.server.terminal import LARGEST
from tests.benchmarks.server.report import measuring, note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue

PROBES = 8
PROBE_SECONDS = 0.025
"""One of the neighbours presses a key this often, so that no stall falls between two."""
_DOWN, _UP, _ESCAPE = "\x1b[B", "\x1b[A", "\x1b[27u"


async def giant(options):
    """At 400 × 150, somebody looks at each game in the lobby, opens it, and reads its help."""
    async with open_venue(workers=1) as venue:
        async with venue.hall() as hall:
            giant, *members = [await venue.enrol(hall) for _ in range(1 + PROBES)]
        neighbours = [await venue.arrive(member, None, "Play a bot") for member in members]
        await probe(venue, neighbours, asyncio.sleep(2))
        quiet = await probe(venue, neighbours, asyncio.sleep(options.seconds / 3))
        beside = await probe(venue, neighbours, _tour(venue, giant))
        assert any("Battleship" in lines[0] for _, lines in venue.clients[-1].frames())
    note("alone", spread(quiet))
    note("beside it", spread(beside))
    text = f"{max(beside) * 1000:.0f} ms, "
    verdict("longest wait", text, max(beside) / percentile(quiet, 0.99), 10, "× a quiet 99th")


async def _tour(venue, member):
    client = await venue.arrive(member, None, "Play a bot", LARGEST)
    for key in ["\r", "?", _ESCAPE, _ESCAPE, _DOWN] * len(presets()) + ["n", _ESCAPE]:
        client.press(key)
        await asyncio.sleep(0.7)


async def probe(venue, neighbours, meanwhile):
    """Return how long the neighbours' keys in the lobby waited, until `meanwhile` was done."""
    presses, task = [], asyncio.create_task(meanwhile)
    with measuring(venue.cpu_seconds):
        for key in cycle([_DOWN, _UP]):
            for client in neighbours:
                presses.append((client, client.press(key)))
                await asyncio.sleep(PROBE_SECONDS)
            if task.done() and key == _UP:
                break
    await asyncio.sleep(1)
    task.result()
    times = {each: [*(at for at, _ in each.packets), math.inf] for each in neighbours}
    return [times[client][bisect(times[client], at)] - at for client, at in presses]
