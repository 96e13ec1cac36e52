"""What clocks charge a distant player, and what they cost a server."""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from msgspec.structs import replace

from parlour.core.time_control import TimeControl
from parlour.hall import TableRequest
from parlour.store import tables
from tests.benchmarks.database.relay import slow_link
from tests.benchmarks.server.clients import Client
from tests.benchmarks.server.report import verdict
from tests.benchmarks.server.venue import open_venue

ROUND_TRIP_SECONDS = 0.15
GAMES_BY_THE_DAY = 10_000
_DRAWN_GAME = "121212343434565656212121434343656565777777"


async def lag(options):
    """A game of 1+0 in the app, both sides 150 ms away and thinking about a second a move."""
    async with _distant_game(options) as (clients, seats):
        rng, thought = Random(1), [0.0, 0.0]
        for ply, key in enumerate(_DRAWN_GAME[:-1]):
            seen = await clients[ply % 2].see("Your turn")
            await asyncio.sleep(seen + rng.uniform(0.5, 1.5) - time.time())
            pressed = clients[ply % 2].press(key)
            thought[ply % 2] += (pressed - seen) * (ply > 1)  # First moves are free.
            await clients[ply % 2].see("Waiting for")
        for seat, seconds in zip(seats(), thought, strict=True):
            text = f"{60 - seat.seconds:.2f} s for {seconds:.2f} s of thought, off by "
            error = abs(60 - seat.seconds - seconds) / seconds
            verdict(f"{seat.name} is charged", text, 100 * error, 5, "%")


async def premoves(options):
    """The same game, in which the second player types every move before its turn has come."""
    turns = list(zip(_DRAWN_GAME[:-2:2], _DRAWN_GAME[1:-2:2], strict=True))
    async with _distant_game(options) as ((first, second), seats):
        await first.see("Your turn")
        await second.see("Waiting for")
        for move, reply in turns:
            second.press(reply)
            await asyncio.sleep(4 * ROUND_TRIP_SECONDS)
            first.press(move)
            await asyncio.sleep(6 * ROUND_TRIP_SECONDS)
        each = (60 - seats()[1].seconds) / (len(turns) - 1)  # First moves are free.
        error = abs(each - 0.1) * 1000
        verdict(f"each of {len(turns) - 1} premoves", f"{each:.3f} s, off by ", error, 1, " ms")


@asynccontextmanager
async def _distant_game(options):
    """Yield two apps at a rated game of Connect Four, and the way to read its seats."""
    async with open_venue(options.workers) as venue:
        async with venue.hall() as hall:
            people = [await venue.enrol(hall, pace="normal") for _ in range(2)]
        with slow_link(venue.server.port, ROUND_TRIP_SECONDS) as port:
            command = f"play connect-four --clock 1+0 --rated --against {people[1].name}"
            first = await Client.arrive(port, people[0].key, command)
            await first.see("Waiting for")
            code = venue.database.value("SELECT code FROM tables")
            clients = [first, await Client.arrive(port, people[1].key, f"join {code}")]
            venue.clients += clients
            yield clients, lambda: venue.record(code).seats


async def days(options):
    """An idle server that holds 10,000 games at three days a move, against an empty one."""
    async with AsyncExitStack() as stack:
        venues = [await stack.enter_async_context(open_venue(options.workers)) for _ in range(2)]
        await _fill(venues[1])
        starts = [[_seconds_to_start(venue.server) for venue in venues] for _ in range(5)]
        await asyncio.sleep(5)
        before = [venue.cpu_seconds() for venue in venues]
        await asyncio.sleep(2 * options.seconds)
        cpu = [venue.cpu_seconds() - old for venue, old in zip(venues, before, strict=True)]
    start = list(map(statistics.median, zip(*starts, strict=True)))
    for name, (empty, full) in {"CPU while idle": cpu, "start-up": start}.items():
        verdict(name, f"{full:.2f} s against {empty:.2f} s, ", full / empty, 1.2, "×")


def _seconds_to_start(server):
    server.stop()
    began = time.perf_counter()
    server.start()
    return time.perf_counter() - began


async def _fill(venue):
    """Begin one game, and store it as many."""
    async with venue.hall() as hall:
        users = [(await venue.enrol(hall)).user for _ in range(2)]
        sessions = [await hall.enter(user) for user in users]
        request = TableRequest(
            preset="connect-four", seats=[users[0], None], clock=TimeControl.parse("3d")
        )
        handles = [await sessions[0].start.table(request)]
        handles.append(await sessions[1].tables.join(handles[0].code))
        for ply, handle in enumerate(handles):
            await handle.play(ply, "4", (0, ply))

        def copy(tx):
            played = tables.find(tx, handles[0].code)
            for number in range(1, GAMES_BY_THE_DAY):
                deadline = played.deadline - number
                tables.add(tx, replace(played, code=f"{number:08}", deadline=deadline), ["4", "4"])
            sql = """INSERT INTO members SELECT user_id, tables.code, role, has_tab, since
                     FROM members, tables WHERE tables.code != members.code"""
            tx.run(sql)

        await hall.database.write(copy)
