"""What the hall's tests share: halls on one database, people in them, and ways to wait."""

import asyncio
import secrets
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from functools import cache
from pathlib import Path

from parlour.core.time_control import TimeControl
from parlour.hall import TableRequest
from parlour.hall.hall import Hall
from parlour.hall.limits import Limits
from parlour.store import schema, users
from parlour.store.backend import Transaction
from parlour.store.records import Pace
from parlour.store.users import User

PASSWORD = "correct horse"
PATIENCE_SECONDS = 60
RATED = {"clock": TimeControl.parse("3d"), "is_rated": True}
FIRST_SEAT_WINS = ("a1", "a2", "b1", "b2", "c1")


@cache
def _empty_hall():
    """Return a new SQLite hall's file. Running every migration costs more than most tests do."""
    with closing(sqlite3.connect(":memory:")) as connection:
        with connection:
            schema.migrate(Transaction(connection.execute, time.time))
        return connection.serialize()


class Room:
    """Opens halls on one database, each of which stands for a process."""

    def __init__(self, location):
        self.location = location
        self.closing = AsyncExitStack()
        self.halls = []

    async def hall(self, config=None, **limits):
        """Open another hall. The first is where people enter unless told otherwise."""
        if isinstance(self.location, Path) and not self.location.exists():
            self.location.write_bytes(_empty_hall())
        opening = Hall.open(self.location, Limits(**limits), config=config)
        hall = await self.closing.enter_async_context(opening)
        self.halls.append(hall)
        return hall

    async def enter(self, name, hall=None):
        """Begin a session, skipping the password and its slow hash."""
        hall = hall or (self.halls[0] if self.halls else await self.hall())
        await hall.database.write(users.add, User(secrets.token_hex(8), name), "no hash")
        session = await hall.enter(await hall.accounts.find(name))
        session._caller.session = session
        return session

    async def pass_time(self, seconds):
        """Let time go by with the hall up, as far as clocks and deadlines can tell."""
        sql = "UPDATE uptime SET lost = lost - ?, seen_at = seen_at + 0.001"
        await self.halls[0].database.write(lambda tx: tx.run(sql, seconds))
        for hall in self.halls:
            await hall.clock.beat()

    async def shut_down_for(self, seconds):
        """Close every hall, and let time go by with none up."""
        await self.closing.aclose()
        self.halls.clear()
        sql = "UPDATE uptime SET lost = lost - ?, seen_at = seen_at - ?, outage_at = outage_at - ?"
        async with Hall.open(self.location, runs_tables=False) as hall:
            await hall.database.write(lambda tx: tx.run(sql, *[seconds] * 3))

    async def pair(self, preset="tic-tac-toe", *, apart=False, **plan):
        """Seat alice and bob at a new game, and return their tabs."""
        alice = await self.enter("alice")
        bob = await self.enter("bob", await self.hall() if apart else None)
        both = {alice.user.id, bob.user.id}
        await until(lambda: all(both <= hall_of(s).presence.online.keys() for s in (alice, bob)))
        first = await host(alice, preset, None, **plan)
        second = await bob.tables.join(first.code)
        await until(lambda: stored(first) == stored(second))
        return first, second


def session_of(tab):
    """Return the session from `Room.enter` that a handle came from."""
    return tab._caller.session


def hall_of(session):
    return session._hall


def stored(tab):
    """Return a table's whole record, which no client gets."""
    return tab._table.snapshot.record


async def leave(tab):
    await session_of(tab).tables.leave(tab.code)


async def close(tab):
    await session_of(tab).tables.close(tab.code)


async def rematch(tab):
    return await session_of(tab).start.rematch(tab)


async def host(session, preset, *others, **plan):
    """Open a table at instant pace, with the host in the first seat."""
    plan = {"seats": [session.user, *others], "pace": Pace.INSTANT, **plan}
    return await session.start.table(TableRequest(preset=preset, **plan))


async def until(condition):
    """Return what `condition` gives, once that is true. It may be a coroutine function."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            found = condition()
            if found := await found if asyncio.iscoroutine(found) else found:
                return found
            await asyncio.sleep(0.005)


async def play(tab, move):
    """Wait for this keyboard's turn, and make a move."""
    seat = await until(lambda: [s for s in tab.view.to_move if s in tab.view.own_seats])
    await tab.play(seat[0], move, tab.view.revision)


async def take_turns(tabs, moves):
    """Make moves at each tab in turn, and wait until all of them show the last."""
    for number, move in enumerate(moves):
        await play(tabs[number % len(tabs)], move)
    await until(lambda: len({stored(tab).version for tab in tabs}) == 1)


async def log_of(tab):
    return list((await tab.match()).moves)


async def die(hall):
    """Stop a hall's heartbeat and bots without a word to the others, as `kill -9` would."""
    await hall.tasks.close()
    await hall.database.read(lambda _: None)  # A write that was cancelled may still be under way.


class Metronome:
    """Stands in for the runner's waiting, so that a test decides when each thing falls due."""

    def __init__(self):
        self._waiting = []

    async def sleep_until(self, _moment):
        self._waiting.append(waiter := asyncio.get_running_loop().create_future())
        await waiter

    async def beat(self, tab, times=1):
        """Let `times` moves or ticks fall due, and wait until `tab` shows them."""
        for _ in range(times):
            mark = tab.view.revision
            await self.release()
            await until(lambda mark=mark: tab.view.revision != mark)

    async def release(self):
        """End the wait that is under way, or else the next."""
        waiters = await until(lambda: [each for each in self._waiting if not each.done()])
        waiters[0].set_result(None)
