"""Tournaments on a real server: a night with everything going wrong, and a very large round."""

import asyncio
import multiprocessing
import os
import tempfile
import time

from tests.benchmarks.server.giant import PROBES, probe
from tests.benchmarks.server.report import note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue
from tests.ssh.club_night import ClubNight
from tests.ssh.rig import Member, ServerProcess, asyncssh
from tests.ssh.script import Script

PLAYERS = 200
STARTS = 3
_SEATED = "SELECT COUNT(table_code) FROM pairings"


async def club_night(options):
    """24 clients on two workers play five rounds, through a no-show, a ban and two kills."""
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, workers=2) as server:
        began = time.monotonic()
        final = await ClubNight(server, size=24, rounds=5).run()
        assert "Traceback" not in server.log, server.log
    seconds = time.monotonic() - began
    note(
        "standings as the stored games have them",
        f"{len(final['games'])} pairings, {seconds:.0f} s",
    )


async def swiss(options):
    """Keys on one worker, in quiet and while rounds of 200 connected players are started."""
    async with open_venue(workers=1) as venue:
        async with venue.hall() as hall:
            members = [await venue.enrol(hall) for _ in range(PLAYERS + PROBES)]
        spawn = multiprocessing.get_context("spawn")
        keys = [(each.user, each.key.export_private_key()) for each in members[:PLAYERS]]
        here, there = spawn.Pipe()
        # The players have a process of their own, or their work would count as the server's.
        players = spawn.Process(target=_take_part, args=(venue.server.port, keys, there))
        players.start()
        try:
            neighbours = [await venue.arrive(each, None, "Lobby") for each in members[PLAYERS:]]
            assert await asyncio.to_thread(here.poll, 300), "The players never came."
            await probe(venue, neighbours, asyncio.sleep(3))
            quiet, beside, seconds = [], [], []
            for number in range(1, STARTS + 1):
                quiet += await probe(venue, neighbours, asyncio.sleep(options.seconds / STARTS))
                here.send("start")
                beside += await probe(venue, neighbours, _seating(venue, number, seconds))
        finally:
            players.kill()
            players.join()
    note(f"{len(quiet)} keys in quiet", spread(quiet))
    note(f"{len(beside)} keys while a round starts", spread(beside))
    note("until the last table has opened", f"{max(seconds):.1f} s")
    verdict(
        "99th percentile, against quiet",
        "",
        percentile(beside, 0.99) / percentile(quiet, 0.99),
        2,
        "×",
    )


async def _seating(venue, starts, seconds):
    began = time.monotonic()
    async with asyncio.timeout(120):
        while venue.database.value(_SEATED) < starts * PLAYERS // 2:
            await asyncio.sleep(0.1)
    seconds.append(time.monotonic() - began)
    await asyncio.sleep(0.5)


def _take_part(port, keys, pipe):
    async def take_part():
        members = (Member(user, asyncssh.import_private_key(key)) for user, key in keys)
        scripts, codes = [await Script.arrive(port, each) for each in members], []
        for organiser in scripts[:STARTS]:
            reply = await organiser.do("tournament_open", preset="connect-four", clock="3d")
            codes.append(reply["tournament"]["code"])
            for each in scripts:
                await each.do("tournament_join", code=codes[-1])
        pipe.send("ready")
        for organiser, code in zip(scripts, codes, strict=False):
            await asyncio.to_thread(pipe.recv)
            await organiser.do("tournament_start", code=code)
        await asyncio.sleep(300)

    os.nice(19)
    asyncio.run(take_part())
