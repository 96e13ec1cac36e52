"""The work that each kind of thing costs, as a count that does not drift with the machine."""

import asyncio
import cProfile
import gc
import pstats
import sys
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.hall import Hall, Pace, TableRequest
from parlour_tui.launch import Join
from parlour_tui.screens.client import Client
from parlour_tui.server.app import RemoteApp
from parlour_tui.server.loop import WorkerLoop
from parlour_tui.server.terminal import RemoteTerminal
from tests.benchmarks.server.report import note

PASSWORD = "violet otter paddles"
WATCHERS = IDLERS = 4
COLUMNS = "121212343434565656"
QUIET_SECONDS = 0.12


def work(options):
    """Calls of functions, in Python and in C, by real apps on a worker's loop. SSH is left out."""
    with (
        patch("parlour.store.sqlite.POLL_SECONDS", 3600),
        patch("parlour.hall.hall.HEARTBEAT_SECONDS", 3600),
        patch("parlour.hall.quota.FRACTION", 100),
        TemporaryDirectory() as folder,
        asyncio.Runner(loop_factory=WorkerLoop) as runner,
    ):
        runner.run(_count_all(Path(folder), options.profile))


class Counter:
    """Counts calls in every thread, and the bytes that the apps send."""

    def __init__(self, is_profiling):
        self.sent = 0
        self._is_profiling = is_profiling
        self._events = count()
        self._tally = lambda _, event, __: event.endswith("call") and next(self._events)
        threading.setprofile(self._tally)

    @asynccontextmanager
    async def counting(self, name, times, less=(0, 0)):
        await self.settled()
        profile, found = cProfile.Profile(), []
        gc.collect()
        gc.disable()
        before = next(self._events), self.sent
        profile.enable() if self._is_profiling else sys.setprofile(self._tally)
        yield found
        await self.settled()
        profile.disable()
        after = next(self._events), self.sent
        garbage = gc.collect()
        found += (b - a for a, b in zip(before, after, strict=True))
        calls, sent = ((each - other) / times for each, other in zip(found, less, strict=True))
        if self._is_profiling:
            pstats.Stats(profile).dump_stats(f"{name}.prof")
        else:
            note(
                name,
                f"{calls:9,.0f} calls, {sent:6,.0f} bytes, {garbage / times:5,.0f} garbage",
            )

    async def settled(self):
        sent = None
        while sent != (sent := self.sent):
            await asyncio.sleep(QUIET_SECONDS)

    def hear(self, data):
        self.sent += len(data)


class Visitor:
    def __init__(self, hall, counter, user, code=None):
        self._counter = counter
        self.terminal = RemoteTerminal(counter.hear, 80, 24)
        self.task = asyncio.Task(self._run(hall, user, code and Join(code)), context=Context())

    async def _run(self, hall, user, launch):
        self.terminal.meter.begin()
        self.terminal.lane.begin()
        self.app = RemoteApp(hall, Client(term="xterm"), self.terminal, user, launch)
        await self.app.serve(3600, print)
        await self.app.dismantle()

    async def press(self, keys):
        sent = self._counter.sent
        self.terminal.receive(keys.encode())
        await self.answered(sent)

    async def answered(self, sent):
        async with asyncio.timeout(10):
            while self._counter.sent == sent:
                await asyncio.sleep(QUIET_SECONDS)
        await self._counter.settled()

    async def leave(self):
        if not self.task.done():
            self.app.leave()
        await self.task


async def _count_all(folder, is_profiling):
    counter, numbers = Counter(is_profiling), count()
    async with Hall.open(folder / "parlour.db") as hall, AsyncExitStack() as leaving:

        async def enrol():
            user = await hall.accounts.register(f"player{next(numbers)}", PASSWORD)
            session = await hall.enter(user, is_seen=False)
            await session.account.remember({"pace": Pace.INSTANT})
            return session

        async def arrive(session, code=None):
            visitor = Visitor(hall, counter, session.user, code)
            leaving.push_async_callback(visitor.leave)
            while not (hasattr(visitor, "app") and visitor.app.session):
                await asyncio.sleep(QUIET_SECONDS)
            await asyncio.sleep(1)
            await counter.settled()
            return visitor

        async def seat(watchers):
            pair, clock = [await enrol(), await enrol()], TimeControl.parse("3d")
            request = TableRequest(preset="connect-four", seats=[pair[0].user, None], clock=clock)
            code = (await pair[0].start.table(request)).code
            await pair[1].tables.join(code)
            people = [*pair, *[await enrol() for _ in range(watchers)]]
            for each in people:
                await each.close()
            return [await arrive(each, code) for each in people]

        async def play(name, watchers, times, less=(0, 0)):
            people = await seat(watchers)
            async with counter.counting(name, times, less) as found:
                for number, column in enumerate(COLUMNS):
                    await people[number % 2].press(column)
            return found, people

        await play("first", 0, 2 * len(COLUMNS))  # It fills the caches.
        alone, (player, *_) = await play("move", 0, 2 * len(COLUMNS))
        await play("watcher", WATCHERS, WATCHERS * len(COLUMNS), alone)
        async with counter.counting("key", 10):
            for arrow in "CD" * 5:
                await player.press(f"\x1b[{arrow}")
        await player.press("/last\r")
        async with counter.counting("command", 3):
            for _ in range(3):
                for key in "/last\r":
                    await player.press(key)

        newcomers = [await enrol() for _ in range(4)]
        await (await arrive(newcomers.pop())).leave()
        async with counter.counting("arrival", len(newcomers)):
            for each in newcomers:
                await (await arrive(each)).leave()

        talker = await enrol()
        for _ in range(IDLERS):
            await arrive(await enrol())
        async with counter.counting("idler", 3 * IDLERS):
            for number in range(3):
                sent = counter.sent
                await talker.lobby.say(f"Good evening, {number}")
                await player.answered(sent)

        table = await talker.start.table(TableRequest(preset="snake", seats=[talker.user]))
        await table.set_autopilot(0, Level.SMART)
        leaving.push_async_callback(Visitor(hall, counter, talker.user, table.code).leave)
        with patch.object(Counter, "settled", lambda _: asyncio.sleep(0)):
            await _until_ply(table, 10)
            async with counter.counting("tick", 30):
                await _until_ply(table, table.view.ply + 30)


async def _until_ply(table, ply):
    reached = asyncio.Event()
    stop = table.subscribe(lambda view: view.ply >= ply and reached.set())
    await reached.wait()
    stop()
