"""Key to screen, and what a move and a connection cost."""

import asyncio
from dataclasses import dataclass
from itertools import cycle, islice

from tests.benchmarks.server.floor import find_floor
from tests.benchmarks.server.pairs import Pair
from tests.benchmarks.server.report import Window, measuring, note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue

WARM_UP_SECONDS = 4
SETTLE_SECONDS = 2


@dataclass(frozen=True)
class Run:
    window: Window
    pairs: list[Pair]

    @property
    def showings(self):
        """Moves, times the people who see each."""
        return 2 * sum(len(pair.presses) for pair in self.pairs)

    @property
    def cpu_per_showing(self):
        return self.window.server / self.showings

    @property
    def bytes_per_showing(self):
        clients = (client for pair in self.pairs for client in pair.clients.values())
        sent = sum(client.bytes_between(self.window.start, self.window.end) for client in clients)
        return sent / self.showings

    def waits(self):
        both = [pair.waits() for pair in self.pairs]
        return [[wait for each in side for wait in each] for side in zip(*both, strict=True)]


async def keys(options):
    """Instant pace, against the floor."""
    floor, floor_cpu = await find_floor(options.connections, options.seconds)
    async with open_venue(options.workers) as venue:
        empty = venue.megabytes()
        pairs = await seat_pairs(venue, options, options.connections, "instant")
        run = await play_for(venue, pairs, options.seconds)
        memory = venue.megabytes()
        own, other = run.waits()
    note("cores in use", run.window)
    note(f"key to own screen, {len(own):,} moves", spread(own))
    note("key to the opponent's screen", spread(other))
    for name, share, most in [("median", 0.5, 7), ("99th percentile", 0.99, 40)]:
        wait = percentile(own, share)
        text = f"{wait * 1000:.1f} ms, "
        verdict(f"key to screen, {name}", text, wait / floor, most, "× the floor's median")
    cpu = run.cpu_per_showing
    verdict(
        "CPU per move, per viewer", f"{cpu * 1000:.2f} ms, ", cpu / floor_cpu, 7, "× the floor's"
    )
    verdict("bytes per move, per viewer", "", run.bytes_per_showing, 2500, "")
    text = f"{empty:.0f} MB empty, {memory:.0f} MB full, "
    verdict("memory per connection", text, (memory - empty) / options.connections, 5, " MB")


async def animation(options):
    """Normal pace: its cost with room to spare, and whether keys still come first without."""
    async with open_venue(options.workers) as venue:
        pairs = await seat_pairs(venue, options, 20, "normal")
        run = await play_for(venue, pairs, options.seconds)
        note("20 connections, cores in use", run.window)
        cost = f"{run.cpu_per_showing * 1000:.1f} ms, {run.bytes_per_showing:,.0f} bytes"
        note("per move, per viewer", cost)

        # Nothing in an animation tells which key began it, so a fifth of the players go without.
        probes = await seat_pairs(venue, options, options.connections // 5, "instant")
        pairs += await seat_pairs(
            venue, options, options.connections - len(venue.clients), "normal"
        )
        run = await play_for(venue, pairs + probes, options.seconds)
        note(f"{len(venue.clients)} connections, cores in use", run.window)
        animated = Run(run.window, pairs).bytes_per_showing
        note("per move, per viewer", f"{run.cpu_per_showing * 1000:.1f} ms, {animated:,.0f} bytes")
        note("key to screen, of those at instant pace", spread(Run(run.window, probes).waits()[0]))


async def idlers(options):
    """Half the people play, and half touch nothing: at tables, and then in the lobby."""
    half, waits = options.connections // 2, {}
    for place in ("at tables", "in the lobby"):
        async with open_venue(options.workers) as venue:
            pairs = await seat_pairs(venue, options, half, "instant")
            if place == "at tables":
                await seat_pairs(venue, options, half, "instant")
            else:
                async with venue.hall() as hall:
                    members = [await venue.enrol(hall) for _ in range(half)]
                await asyncio.gather(*(venue.arrive(m, None, "Play a bot") for m in members))
            run = await play_for(venue, pairs, 2 * options.seconds)
            waits[place], _ = run.waits()
        note(f"idle {place}", f"{spread(waits[place])}; cores: {run.window}")
    for name, share, most in [("median", 0.5, 1.3), ("99th percentile", 0.99, 2)]:
        at_tables, in_lobby = (percentile(each, share) for each in waits.values())
        verdict(f"key to screen, {name}", "", in_lobby / at_tables, most, "×")


async def watchers(options):
    """Ten tables, and then the same with fifteen people watching each."""
    async with open_venue(options.workers) as venue:
        pairs = await seat_pairs(venue, options, 20, "instant")
        await asyncio.sleep(10)  # A worker collects its garbage once it is quiet.
        with measuring(venue.cpu_seconds) as idle:
            await asyncio.sleep(5)
        alone = await play_for(venue, pairs, options.seconds)
        async with venue.hall() as hall:
            members = [await venue.enrol(hall) for _ in range(15 * len(pairs))]
        await asyncio.gather(*(p.admit(member) for p, member in zip(cycle(pairs), members)))
        watched = await play_for(venue, pairs, options.seconds)
    at_rest = idle.server / (idle.end - idle.start) * options.seconds
    first, both = ((run.window.server - at_rest) / run.showings for run in (alone, watched))
    further = 2 * (both - first) / 15
    text = f"{further * 1000:.2f} ms against {first * 1000:.2f} ms, "
    verdict("CPU for each further watcher", text, further / first, 0.33, " of a player's")


async def seat_pairs(venue, options, connections, pace):
    seated = len(venue.clients) // 2
    presets = islice(cycle(options.games), seated, seated + connections // 2)
    return await Pair.gather(venue, [(preset, pace) for preset in presets])


async def play_for(venue, pairs, seconds):
    await asyncio.gather(*(pair.play(WARM_UP_SECONDS) for pair in pairs))
    await asyncio.sleep(0.5)  # Or a key could come before its player has been shown their turn.
    with measuring(venue.cpu_seconds) as window:
        await asyncio.gather(*(pair.play(seconds) for pair in pairs))
    await asyncio.sleep(SETTLE_SECONDS)
    return Run(window, pairs)
