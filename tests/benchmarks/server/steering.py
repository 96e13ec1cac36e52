"""Where a distant player's turns land."""

import asyncio
import re
from collections import Counter
from random import Random

from parlour.store import tables
from tests.benchmarks.database.relay import slow_link
from tests.benchmarks.server.report import note
from tests.benchmarks.server.venue import open_venue
from tests.ssh.rig import Player

ROUND_TRIP_SECONDS, GAMES, COLUMN = 0.12, 12, 12


async def steering(options):
    """Snake over a 120 ms link: a turn is pressed while the head is seen in one column."""

    def seen_at():
        found = re.search(r"(?m)^ *#(.*?)>", player.text)
        return len(found[1]) // 2 if found else 0

    late, rng = Counter(), Random(1)
    async with open_venue(options.workers) as venue:
        for _ in range(GAMES):
            async with venue.hall() as hall:
                member = await venue.enrol(hall)
            with slow_link(venue.server.port, ROUND_TRIP_SECONDS) as port:
                command = "play snake --rule food=[[17,0]]"
                player = await Player.arrive(port, member.key, command, term="vt100")
                column = await player.until(lambda: seen_at() >= COLUMN and seen_at())
                await asyncio.sleep(rng.uniform(0, 0.09))
                player.type("s")
                await asyncio.sleep(0.6)
                player.drop()
            code = venue.database.value("SELECT code FROM tables ORDER BY opened_at DESC")
            late[tables.moves(venue.database, code).index("down") - column] += 1
    note("turns, by the cells that they were late", str(dict(sorted(late.items()))))
