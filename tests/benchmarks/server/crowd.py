"""A hall full of people who behave as people do."""

import asyncio
import math
import random
from collections import deque
from contextlib import nullcontext
from itertools import chain, count, cycle, islice
from pkgutil import resolve_name

from parlour.bots.compiler import fastest
from parlour.core.player import EIGHT_LEVELS
from parlour.core.time_control import TimeControl
from parlour.games.catalog import presets
from parlour.store import members
from tests.benchmarks.server.floor import find_floor
from tests.benchmarks.server.pairs import beats
from tests.benchmarks.server.party import Party
from tests.benchmarks.server.report import measuring, note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue
from tests.databases import find_postgres, throwaway_postgres

IN_TURNS = [each.name for each in presets() if 2 in each.seats and not each.keeps_own_time]
CLOCK = TimeControl.parse("10+5")
SNAKES = 10
BROWSERS_ONE_IN = 5
AT_ONE_TABLE = 50
WARM_UP_SECONDS = 10
LAGGING_SECONDS = 0.25
COMPILED = (
    *("chess.search:search", "gomoku.search:search"),
    *("connect_four.search:reaches", "spades.sampling:try_choices"),
)
_LOBBY = "Play a bot"


async def crowd(options):
    """Half play, a third sit in the lobby, and the rest watch. People come, go and chat."""
    for each in COMPILED:  # Or the first run would share its cores with the compiler.
        fastest(resolve_name(f"parlour.bots.{each}"), wait=True)
    for people in options.people:
        floor, _ = await find_floor(people // 2, min(options.seconds // 3, 30))
        for database in options.databases:
            is_sqlite = database == "sqlite"
            with nullcontext() if is_sqlite else throwaway_postgres(find_postgres()) as postgres:
                async with open_venue(options.workers, postgres, "web", BROWSERS_ONE_IN) as venue:
                    note(f"{people:,} people on {database}", "")
                    waits = await _measure(venue, people, options.seconds)
            for name, share, most in [("median", 0.5, 15), ("99th percentile", 0.99, 200)]:
                wait = percentile(waits, share)
                verdict(name, f"{wait * 1000:.1f} ms, ", wait / floor, most, "× the floor's median")
            note("held", "yes" if wait < LAGGING_SECONDS else "no")


async def _measure(venue, people, seconds):
    empty, hall = venue.megabytes(), _Crowd(venue)
    await hall.gather(people, spare=2 * (seconds + 2 * WARM_UP_SECONDS))
    try:
        await asyncio.sleep(WARM_UP_SECONDS)
        moves, workers, stops = hall.count_moves(), venue.worker_seconds(), venue.garbage_stops()
        with measuring(venue.cpu_seconds) as window:
            await asyncio.sleep(seconds)
        moves, memory = hall.count_moves() - moves, venue.megabytes()
        workers, stops = venue.worker_seconds() - workers, venue.garbage_stops()[len(stops) :]
        await asyncio.sleep(3)
    finally:
        for task in hall.tasks:
            if not task.cancel():
                task.result()
    sides = zip(*(party.waits(window) for party in hall.parties), strict=True)
    waits, others = (list(chain(*side)) for side in sides)
    note("cores in use", window)
    note(
        "the workers' own", f"{workers / seconds:.2f} cores, {1000 * workers / moves:.1f} ms a move"
    )
    note("stops for garbage of 50 ms or more", stops or "none")
    note(f"key to screen, {len(waits):,} keys", spread(waits))
    note("move to the opponent's screen", spread(others))
    note("keys never answered", waits.count(math.inf))
    note("moves stored, with ticks and dice", f"{moves / seconds:.0f} a second")
    note("arrival to the lobby", spread(hall.arrivals))
    text = f"{empty:.0f} MB empty, {memory:,.0f} MB full, "
    verdict("memory per connection", text, (memory - empty) / len(venue.clients), 1.5, " MB")
    return waits


class _Crowd:
    def __init__(self, venue):
        self.parties, self.tasks, self.arrivals = [], [], []
        self._venue = venue
        self._idlers, self._outside = deque(), []
        self._rng = random.Random(1)

    async def gather(self, people, spare):
        """Let everyone in, and set them going. Clocks come last, or their games would abort."""
        venue, players = self._venue, people // 2
        against_bots = players // 10
        pairs = (players - against_bots - SNAKES) // 2
        watchers = people - people // 3 - 2 * pairs - against_bots - SNAKES
        levels, games = cycle(EIGHT_LEVELS), cycle(IN_TURNS)
        async with venue.hall() as hall:

            async def enrol(number):
                return [await venue.enrol(hall) for _ in range(number)]

            async def seat(kinds):
                self.parties += await _all(Party.seat(venue, hall, *kind) for kind in kinds)

            self._outside = await enrol(spare)
            self._idlers += await _all(
                venue.arrive(member, None, _LOBBY) for member in await enrol(people // 3)
            )
            await seat([game] for game in islice(games, pairs - pairs // 3))
            watched = [self.parties[0]] * AT_ONE_TABLE + self.parties[1:]
            await _all(map(Party.admit, cycle(watched), await enrol(watchers)))
            await seat((game, None, next(levels)) for game in islice(games, against_bots))
            await seat((game, CLOCK) for game in islice(games, pairs // 3))
            snakes = await enrol(SNAKES)
        playing = [party.play() for party in self.parties]
        for work in (*playing, *map(self._watch_snake, snakes), self._mingle()):
            self.tasks.append(asyncio.create_task(work))

    def count_moves(self):
        return self._venue.database.value("SELECT COUNT(*) FROM moves")

    async def _watch_snake(self, member):
        """Begin another game whenever the autopilot's is over."""
        venue = self._venue
        while True:
            client = await venue.arrive(member, "play snake --bot expert", "Length")
            async for _ in beats(math.inf, 2, self._rng):
                if members.of_user(venue.database, member.user.id)[-1].record.is_ended:
                    break
            venue.leave(client)

    async def _mingle(self):
        """Each second two people arrive, two leave, and one says something in the lobby."""
        numbers = count()
        async for _ in beats(math.inf, 0.5, self._rng):
            self.tasks.append(asyncio.create_task(self._arrive(self._outside.pop())))
            if len(self._idlers) > 1:  # A server that lags lets nobody in.
                self._venue.leave(self._idlers.popleft())
            if (number := next(numbers)) % 2:
                self._rng.choice(self._idlers).press(f"thello, all {number}\r\x1b[27u")

    async def _arrive(self, member):
        began = asyncio.get_running_loop().time()
        self._idlers.append(await self._venue.arrive(member, None, _LOBBY))
        self.arrivals.append(asyncio.get_running_loop().time() - began)


async def _all(works):
    return await asyncio.gather(*works)
