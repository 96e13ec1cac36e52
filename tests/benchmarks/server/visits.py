"""Whether a server's memory stays level as people come and go."""

import asyncio
import time
from itertools import cycle

from tests.benchmarks.server.report import note, verdict
from tests.benchmarks.server.venue import open_venue

AT_ONCE = 4
SETTLE_SECONDS = 5

_VISITS = (
    ("play ladders --bot basic", "Your turn", " ", "rolls"),
    ("play connect-four --bot basic", "Your turn", "4", "1. 4"),
    ("play snake", "You steer", " ", "Paused"),
)


async def visits(options):
    """Each visitor is new, opens a game, presses a key, and quits or drops the connection."""
    async with open_venue(options.workers) as venue:
        async with venue.hall() as hall:
            members = [await venue.enrol(hall) for _ in range(options.visits)]
        early = options.visits // 5
        visitors = list(zip(members, cycle(_VISITS), cycle((True, False))))
        began, cpu, memory = time.time(), venue.cpu_seconds(), []
        for batch in map(iter, (visitors[:early], visitors[early:])):
            await asyncio.gather(*(_keep_visiting(venue, batch) for _ in range(AT_ONCE)))
            await asyncio.sleep(SETTLE_SECONDS)
            memory.append(venue.megabytes())
        each = 1000 * (venue.cpu_seconds() - cpu) / options.visits
        note(
            f"{options.visits:,} visits", f"{time.time() - began:.0f} s, {each:.0f} ms of CPU each"
        )
    text = f"{memory[0]:.0f} MB, then {memory[1]:.0f} MB, "
    verdict(
        f"memory after {options.visits:,} visits against {early:,}",
        text,
        100 * (memory[1] / memory[0] - 1),
        3,
        "% more",
    )


async def _keep_visiting(venue, visitors):
    for member, (command, ready, key, answer), quits in visitors:
        client = await venue.arrive(member, command, ready)
        client.press(key)
        await client.see(answer)
        if quits:
            client.press("\x03")
            await client.channel.wait_closed()
        venue.leave(client)
