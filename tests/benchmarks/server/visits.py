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
    ("play snake", "You steer", "p", "Paused"),
)


async def visits(options):
    """Each visitor is new, opens a game, presses a key, and quits or drops the connection."""
    async with open_venue(options.workers) as venue:
        async with venue.hall() as hall:
            members = [await venue.enrol(hall) for _ in range(1000)]
        visitors = list(zip(members, cycle(_VISITS), cycle((True, False))))
        began, cpu, memory = time.time(), venue.cpu_seconds(), []
        for batch in map(iter, (visitors[:200], visitors[200:])):
            await asyncio.gather(*(_keep_visiting(venue, batch) for _ in range(AT_ONCE)))
            await asyncio.sleep(SETTLE_SECONDS)
            memory.append(venue.megabytes())
        note(
            "1,000 visits",
            f"{time.time() - began:.0f} s, {venue.cpu_seconds() - cpu:.0f} ms of CPU each",
        )
    text = f"{memory[0]:.0f} MB, then {memory[1]:.0f} MB, "
    verdict(
        "memory after 1,000 visits against 200",
        text,
        100 * (memory[1] / memory[0] - 1),
        10,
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
        client.connection.abort()
        venue.clients.remove(client)
