"""How long a bot takes to answer while others keep the experts busy."""

import asyncio
import time
from random import Random

from parlour import Level
from parlour.hall import Pace, TableRequest
from tests.benchmarks.server.report import note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue
from tests.ssh.script import Script

EXPERTS = 30
PROBES = (("tic-tac-toe", "smart"), ("connect-four", "2"), ("gomoku", "smart"), ("chess", "smart"))


async def thinking(options):
    """Replies of levels up to 4, alone and then beside 30 people who play the Gomoku expert."""
    async with open_venue(options.workers) as venue, venue.hall() as hall:
        members = [await venue.enrol(hall) for _ in range(len(PROBES) + EXPERTS)]
        sessions = [await hall.enter(member.user, is_seen=False) for member in members]
        scripts = [await Script.arrive(venue.server.port, member) for member in members]

        async def play(kinds, seconds):
            games = zip(scripts, sessions, kinds, strict=False)
            return await asyncio.gather(*(_play(*who, *kind, seconds) for *who, kind in games))

        crowd = [*PROBES, *[("gomoku", "expert")] * EXPERTS]
        await play(crowd, 6)  # The processes start, and load their tables.
        quiet, busy = await play(PROBES, options.seconds), await play(crowd, options.seconds)
        for script in scripts:
            await script.drop()
    for (preset, level), alone, beside in zip(PROBES, quiet, busy, strict=False):
        usual, wait = percentile(alone, 0.9), percentile(beside, 0.9)
        most = round(max(3000 * usual, 100))
        verdict(
            f"{preset}, {level}, 90th", f"alone {usual * 1000:.0f} ms, ", wait * 1000, most, " ms"
        )
    waits = [wait for each in busy[len(PROBES) :] for wait in each]
    note(f"{len(waits)} replies of the experts", spread(waits))
    verdict("the slowest of them", "", max(waits), 2, " s")


async def _play(script, session, preset, level, seconds):
    """Move about every two seconds, and return how long each reply took."""
    rng, waits, end, table = Random(script.name), [], time.monotonic() + seconds, None
    while time.monotonic() < end:
        await asyncio.sleep(rng.uniform(1, 3))
        if not (table and table["legal"]):
            # At the pace of a table that `api` opens, a bot's pause would hide its thinking.
            seats = [session.user, Level.named(level)]
            request = TableRequest(preset=preset, seats=seats, pace=Pace.INSTANT)
            table = await script.do("join", code=(await session.start.table(request)).code)
        legal, began = table["legal"], time.monotonic()
        move = legal[round(rng.triangular(0, len(legal) - 1))]
        ply = (await script.move(table["code"], move))["ply"]
        table = await script.sees(table["code"], lambda t, ply=ply: t["result"] or t["ply"] > ply)
        if table["ply"] > ply:
            waits.append(time.monotonic() - began)
    return waits
