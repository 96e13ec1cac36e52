"""Searches and odds, worked out in other processes so that the event loop never waits.

The standard process pool will not do: it cannot stop a stuck search, its workers outlive a killed
parent, and it needs a standard error that Textual takes away.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from parlour.bots.bot import DEFAULT_SECONDS, find_strategy
from parlour.bots.strategy import Advice, Forecast, Strategy
from parlour.core.errors import ParlourError
from parlour.core.game import Game, TimedGame
from parlour.core.player import Level
from parlour.games.catalog import find_listing
from parlour.hall.compute import process as child
from parlour.hall.tasks import BackgroundTasks

T = TypeVar("T")

STUCK_AFTER_SECONDS = 60.0

log = logging.getLogger(__name__)


class ComputeFailed(ParlourError):
    """A calculation crashed or never finished. The log says more."""

    def __init__(self) -> None:
        super().__init__("That could not be worked out. Try again.")


class ProcessPool:
    """Up to `width` processes, started when needed, each running one call at a time."""

    def __init__(self, tasks: BackgroundTasks, width: int, niceness: int) -> None:
        self._tasks = tasks
        self._niceness = niceness
        self._room = asyncio.Semaphore(width)
        self._idle: list[Process] = []

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Return `function(*args)`. Cancelling gives up a place in the queue."""
        await self._room.acquire()
        answer: T = await self._tasks.finish(self._call(function, args))
        return answer

    async def close(self) -> None:
        """End the processes. Those at work end when their calls are cancelled."""
        while self._idle:
            await _end(self._idle.pop())

    async def _call(self, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
        process = None
        try:
            self._idle = [each for each in self._idle if each.returncode is None]
            process = self._idle.pop() if self._idle else await self._start()
            assert process.stdin
            assert process.stdout
            async with asyncio.timeout(STUCK_AFTER_SECONDS):
                process.stdin.write(child.frame((function, args)))
                length = int.from_bytes(await process.stdout.readexactly(child.LENGTH_BYTES))
                answer, failure = pickle.loads(await process.stdout.readexactly(length))
            self._idle.append(process)
            process = None
        except (OSError, EOFError) as error:
            answer, failure = None, repr(error)
        finally:
            self._room.release()
            if process:
                await _end(process)
        if failure:
            log.error("Thinking failed: %s", failure)
            raise ComputeFailed
        return answer

    async def _start(self) -> Process:
        path = os.pathsep.join(sys.path)
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", child.__name__, str(self._niceness)),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        )


class Compute:
    """Keeps three lanes, so that a deep search holds up neither a tick nor the odds."""

    def __init__(self, tasks: BackgroundTasks) -> None:
        self._ticks = ProcessPool(tasks, 1, niceness=0)
        self._searches = ProcessPool(tasks, min(os.cpu_count() or 1, 4), niceness=5)
        self.odds = ProcessPool(tasks, 1, niceness=10)
        self._strategies: dict[tuple[str, Level], type[Strategy[Any, Any]]] = {}

    async def advise(
        self, game: Game[Any], state: Any, seat: int, level: Level, code: str
    ) -> Advice:
        """Return a bot's move at the table `code`."""
        kind = await self._find(game, level)
        if isinstance(game, TimedGame):
            lane, plan, seconds = self._ticks, code, game.tick_seconds() / 2
        else:
            # What a search learns at one table holds at all that have the same rules.
            lane, plan, seconds = self._searches, "", DEFAULT_SECONDS
        if kind.instant:
            try:
                return child.advise(kind, game, plan, state, seat, seconds)
            except Exception as error:
                log.exception("Thinking failed")
                raise ComputeFailed from error
        return await lane.run(child.advise, kind, game, plan, state, seat, seconds)

    async def forecast(self, game: Game[Any], state: Any) -> Forecast | None:
        """Return each seat's chance of winning, in a game that can say."""
        name = find_listing(game.key).forecast
        return await self.odds.run(child.call, name, game, state) if name else None

    async def close(self) -> None:
        """End every process."""
        for lane in (self._ticks, self._searches, self.odds):
            await lane.close()

    async def _find(self, game: Game[Any], level: Level) -> type[Strategy[Any, Any]]:
        if (game.key, level) not in self._strategies:  # The first use imports the bots.
            self._strategies[game.key, level] = await asyncio.to_thread(find_strategy, game, level)
        return self._strategies[game.key, level]


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
