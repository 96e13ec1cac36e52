"""Searches, odds and the reading of files, in other processes so that they hold up no player.

The standard process pool will not do: it cannot stop a stuck search, its workers outlive a killed
parent, and it needs a standard error that Textual takes away.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from parlour.bots.bot import DEFAULT_SECONDS, find_strategy
from parlour.bots.strategy import Advice, Forecast, StrategyMaker
from parlour.core.errors import FileError, ParlourError
from parlour.core.game import Game
from parlour.core.match import Match
from parlour.core.parsing import KB, file_error
from parlour.core.player import Level
from parlour.games.catalog import find_listing
from parlour.hall.compute import process as child
from parlour.hall.compute.queue import FairQueue
from parlour.hall.config import ConfigFile
from parlour.hall.tasks import BackgroundTasks

T = TypeVar("T")

STUCK_AFTER_SECONDS = 60.0
HINT_DELAY_SECONDS = 1.0
"""A hint lets pass the moves that are asked for so soon after it."""
SMALL_FILE = 256 * KB
SMALL_FILE_SECONDS = 10.0
LARGE_FILE_SECONDS = 180.0
"""Of CPU time, to read one file. The longest real save takes about a third of it."""

_CHUNK = 64 * KB
_CORES = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
"""As the program began. A server's worker later keeps to one, but its searches may use any."""

log = logging.getLogger(__name__)


class ComputeFailed(ParlourError):
    """A calculation crashed or never finished. The log says more."""

    def __init__(self) -> None:
        super().__init__("That could not be worked out. Try again.")


class OverBudget(ComputeFailed):
    """A calculation was stopped for the time or the memory that it took."""


class ProcessPool:
    """A pool of up to `width` processes, started when needed, each running one call at a time.

    With `cpu_seconds`, a call gets that much CPU time, and its process has a cap on memory.
    """

    def __init__(
        self, tasks: BackgroundTasks, width: int, niceness: int, cpu_seconds: float = 0
    ) -> None:
        self._tasks = tasks
        self._niceness = niceness
        self._cpu_seconds = cpu_seconds
        self._queue = FairQueue(width)
        self._idle: list[Process] = []

    async def run(self, function: Callable[..., T], *args: object, owner: Hashable = None) -> T:
        """Return `function(*args)`. Cancelling gives up a place in the queue.

        An `owner`, such as a user's id, has one call running at a time.
        """
        await self._queue.enter(owner := owner or object())
        answer: T = await self._tasks.finish(self._call(function, args, owner))
        return answer

    async def search(
        self, function: Callable[[float], T], seconds: float, owner: Hashable, delay: float = 0.0
    ) -> T:
        """Return `function(seconds)`, with fewer seconds if others would wait too long."""
        since = monotonic() + delay
        await self._queue.enter(owner, delay)
        seconds = self._queue.allowance(seconds, since)
        answer: T = await self._tasks.finish(self._call(function, (seconds,), owner))
        return answer

    async def close(self) -> None:
        """End the idle processes. Those at work end when their calls are cancelled."""
        while self._idle:
            await _end(self._idle.pop())

    async def _call(
        self, function: Callable[..., Any], args: tuple[object, ...], owner: Hashable
    ) -> Any:
        try:
            call = child.frame((function, args))
            self._idle = [each for each in self._idle if each.returncode is None]
            try:
                reply = await self._ask(self._idle.pop() if self._idle else None, call)
            except (OSError, EOFError) as error:
                log.warning("A compute process died (%s). Trying again in a new one.", error)
                reply = await self._ask(None, call)
        except (OSError, EOFError) as error:
            log.error("The new compute process died too (%s).", error)
            raise ComputeFailed from None
        finally:
            self._queue.leave(owner)
        is_small = len(reply) <= SMALL_FILE
        answer, failure = (
            pickle.loads(reply) if is_small else await asyncio.to_thread(pickle.loads, reply)
        )
        if failure:
            log.error("A calculation failed: %s", failure)
            raise ComputeFailed
        return answer

    async def _ask(self, process: Process | None, call: list[bytes]) -> bytes:
        """Return the reply of this process or a new one, which is idle or ended afterwards."""
        process = process or await self._start()
        assert process.stdin
        assert process.stdout
        try:
            async with asyncio.timeout(STUCK_AFTER_SECONDS + 5 * self._cpu_seconds):
                await _send(process.stdin, call)
                try:
                    length = int.from_bytes(await process.stdout.readexactly(child.LENGTH_BYTES))
                    reply = await process.stdout.readexactly(length)
                except EOFError:
                    if (status := await process.wait()) in child.OVER_BUDGET:
                        raise TimeoutError from None
                    raise EOFError(f"exit status {status}") from None
            self._idle.append(process)
            return reply
        except TimeoutError:  # A second try would fare no better.
            log.error("A calculation was stopped, for the time or the memory that it took.")
            raise OverBudget from None
        finally:
            if process not in self._idle:
                await _end(process)

    async def _start(self) -> Process:
        path = os.pathsep.join(sys.path)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", child.__name__, str(self._niceness)),
            str(self._cpu_seconds),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        )
        if _CORES:
            with suppress(OSError):
                os.sched_setaffinity(process.pid, _CORES)
        return process


class Compute:
    """The hall's pools of processes: one for each kind of work, so that no kind holds up another.

    The system shares the cores between them by niceness: cheap replies first, and reviews last.
    """

    def __init__(self, tasks: BackgroundTasks, config: ConfigFile | None = None) -> None:
        self._config = config or ConfigFile()
        cores = os.cpu_count() or 1
        self._ticks = ProcessPool(tasks, 1, niceness=0)
        self._replies = ProcessPool(tasks, min(cores, 2), niceness=0)
        self._searches = ProcessPool(tasks, min(cores, 4), niceness=15)
        self.odds = ProcessPool(tasks, 1, niceness=10)
        self.boards = ProcessPool(tasks, 1, niceness=10)
        self.replays = ProcessPool(tasks, 1, niceness=10)
        self.pairings = ProcessPool(tasks, 1, niceness=10)
        self.reviews = ProcessPool(tasks, min(cores, 2), niceness=19)
        self._small_files = ProcessPool(tasks, 1, niceness=10, cpu_seconds=SMALL_FILE_SECONDS)
        self._large_files = ProcessPool(tasks, 1, niceness=15, cpu_seconds=LARGE_FILE_SECONDS)
        self._strategies: dict[tuple[str, Level], StrategyMaker] = {}

    async def advise(
        self,
        game: Game[Any],
        state: Any,
        seat: int,
        level: Level,
        owner: str,
        *,
        is_hint: bool = False,
    ) -> Advice:
        """Return a bot's move. `owner` is whom it thinks for: a user's id, or a table's code."""
        kind = await self._find(game, level)
        if timed := game.timed:
            pool, plan, seconds = self._ticks, owner, timed.tick_seconds() / 2
        else:
            pool = self._replies if level.number <= Level.SMART.number else self._searches
            # What a search learns at one table holds at all that have the same rules.
            plan, seconds = "", DEFAULT_SECONDS
        ask = partial(child.advise, kind, game, plan, state, seat)
        if kind.instant:
            try:
                return ask(seconds)
            except Exception as error:
                log.exception("A calculation failed")
                raise ComputeFailed from error
        return await pool.search(ask, seconds, owner, HINT_DELAY_SECONDS * is_hint)

    async def ask_engine(self, name: str, match: Match[Any], owner: str) -> str:
        """Return the move of an engine of the host's, or log why not and raise `ComputeFailed`."""
        if (engine := self._config.current.all_engines.get(name)) is None:
            log.warning("A table asks for the engine %s, which this server lacks.", name)
            raise ComputeFailed
        return await self._searches.search(partial(engine.choose, match), engine.seconds, owner)

    async def forecast(self, game: Game[Any], state: Any) -> Forecast | None:
        """Return each seat's chance of winning, in a game that can say."""
        name = find_listing(game.key).forecast
        return await self.odds.run(child.call, name, game, state) if name else None

    async def read(
        self, user_id: str, reader: Callable[..., T], data: bytes, source: str, *args: object
    ) -> T:
        """Return `reader(data, source, *args)`, or raise `FileError`, whatever `data` holds.

        A player has one place in the queue at a time, and no small file waits for a large one.
        """
        pool = self._small_files if len(data) <= SMALL_FILE else self._large_files
        try:
            answer = await pool.run(child.read, reader, data, source, *args, owner=user_id)
        except OverBudget:
            raise file_error(source, "the file takes too much time or memory to read.") from None
        except ComputeFailed:
            raise file_error(source, "the file could not be read. The log says why.") from None
        finally:
            await self._large_files.close()  # An idle process would keep its memory.
        if isinstance(answer, FileError):
            raise answer
        found: T = answer
        return found

    async def close(self) -> None:
        """End every process."""
        for pool in vars(self).values():
            if isinstance(pool, ProcessPool):
                await pool.close()

    async def _find(self, game: Game[Any], level: Level) -> StrategyMaker:
        if (game.key, level) not in self._strategies:  # The first use imports the bots.
            self._strategies[game.key, level] = await asyncio.to_thread(find_strategy, game, level)
        return self._strategies[game.key, level]


async def _send(pipe: asyncio.StreamWriter, parts: list[bytes]) -> None:
    """Write a little at a time, since copying megabytes at once would hold up the event loop."""
    for part in parts:
        for start in range(0, len(part), _CHUNK):
            pipe.write(part[start : start + _CHUNK])
            await pipe.drain()


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
