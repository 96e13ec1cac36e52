"""What the most that one account can ask for does to a neighbour's keys on the same worker."""

import asyncio
import multiprocessing
import os
import time

from parlour import new_match
from tests.benchmarks.server import usage
from tests.benchmarks.server.giant import PROBES, probe
from tests.benchmarks.server.report import note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue
from tests.ssh.rig import Member, asyncssh, run
from tests.ssh.script import Script

SETTLE_SECONDS = 6
"""An account's quota allows a burst, which is over by then."""
LONG_GAME = 199_000


async def loads(options):
    """Keys on one worker, in quiet and then beside each of one account's heaviest loads."""
    for load in (LOADS[name] for name in options.loads):
        async with open_venue(workers=1) as venue:
            async with venue.hall() as hall:
                greedy, *members = [await venue.enrol(hall) for _ in range(1 + PROBES)]
                if load is _long_games:
                    await _finish_a_long_game(hall, greedy)
            neighbours = [await venue.arrive(member, None, "Play a bot") for member in members]
            await probe(venue, neighbours, asyncio.sleep(1))
            quiet, quiet_use = await _measure(venue, neighbours, options.seconds / 3)
            outages = venue.database.value("SELECT outages FROM uptime")
            beside, use = await _beside(load, venue, greedy, neighbours, options.seconds)
            outages = venue.database.value("SELECT outages FROM uptime") - outages
        note(load.__doc__, f"{spread(beside)}; {outages} outages")
        note("  the worker, in quiet", quiet_use)
        note("  the worker, beside it", use)
        alone, loaded = percentile(quiet, 0.5), percentile(beside, 0.5)
        verdict("  median, against quiet", f"{alone * 1000:.1f} ms, ", loaded / alone, 2, "×")


async def _measure(venue, neighbours, seconds):
    """Return the keys' waits, and the worker's use of a core, which noise distorts less."""
    (worker,) = venue.server.workers
    began, before = time.monotonic(), usage.scheduled_seconds(worker)
    waits = await probe(venue, neighbours, asyncio.sleep(seconds))
    took, after = time.monotonic() - began, usage.scheduled_seconds(worker)
    shares = [(new - old) / took for old, new in zip(before, after, strict=True)]
    return waits, "runs {:.0%} of the time, and waits for a core {:.0%}".format(*shares)


async def _beside(load, venue, member, neighbours, seconds):
    """The load has a process of its own, or its clients' work would count as the server's."""
    spawn = multiprocessing.get_context("spawn")
    arguments = load, venue.server.port, member.user, member.key.export_private_key()
    process = spawn.Process(target=_apply, args=(*arguments, is_ready := spawn.Event()))
    process.start()
    try:
        assert await asyncio.to_thread(is_ready.wait, 120), "The load never began."
        await asyncio.sleep(SETTLE_SECONDS)
        measured = await _measure(venue, neighbours, seconds)
        assert process.is_alive(), "The load ended early."
        return measured
    finally:
        process.kill()
        process.join()


def _apply(load, port, user, key, is_ready):
    os.nice(19)
    asyncio.run(load(port, Member(user, asyncssh.import_private_key(key)), is_ready.set))


async def _sessions(port, member, begin):
    """50 games, 80 sessions, close and watch"""
    scripts = [first := await Script.arrive(port, member)]
    codes = [(await first.do("open", preset="gomoku", bots=[1]))["code"] for _ in range(50)]
    scripts += await asyncio.gather(*(Script.arrive(port, member) for _ in range(79)))
    begin()
    while True:
        for code in codes:
            await first.do("close", code=code)
            await first.do("watch", code=code)


async def _boards(port, member, begin):
    """24 sessions, 30 × 30 boards past the limit"""
    scripts = [await Script.arrive(port, member)]
    while (await scripts[0].ask("open", preset="ladders", rules={"size": 30}))["ok"]:
        pass
    scripts += await asyncio.gather(*(Script.arrive(port, member) for _ in range(23)))

    async def ask(script):
        while True:
            await script.ask("open", preset="ladders", rules={"size": 30})

    begin()
    await asyncio.gather(*map(ask, scripts))


async def _snakes(port, member, begin):
    """50 games of Snake on the expert autopilot"""
    script = await Script.arrive(port, member)
    for _ in range(50):
        await script.do("open", preset="snake", bots=["expert"])
    begin()
    await asyncio.Event().wait()


async def _long_games(port, member, begin):
    """16 lists of games, with one of 199,000 moves"""

    async def ask():
        while True:
            status, listed, _ = await run(port, "games --json", member.key)
            assert (status, len(listed) > LONG_GAME) == (0, True)

    begin()
    await asyncio.gather(*(ask() for _ in range(16)))


async def _finish_a_long_game(hall, member):
    match = new_match("snake", [member.name], food=[])
    for move in ["right", "down", "left", "up"] * (LONG_GAME // 4):
        match.play(move)
    session = await hall.enter(member.user)
    await session.tables.leave((await session.start.from_save(match)).code)
    await session.close()


LOADS = {"sessions": _sessions, "boards": _boards, "snakes": _snakes, "long-games": _long_games}
