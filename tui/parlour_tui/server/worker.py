"""A worker process: it serves the sockets that the supervisor passes down its line.

It leaves when that line closes, so it never outlives the supervisor, however that dies.
"""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib import import_module
from pkgutil import walk_packages
from typing import TypeAlias

from parlour.core.errors import ParlourError
from parlour.games.catalog import LISTINGS
from parlour.hall import Hall
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in
from parlour_tui.screens.lobby.preview import paint_sample
from parlour_tui.server.door import Door
from parlour_tui.server.logs import logging_from_a_thread
from parlour_tui.server.loop import WorkerLoop
from parlour_tui.server.memory import Collector, set_aside_what_is_loaded
from parlour_tui.server.monitoring import answer
from parlour_tui.server.settings import Settings
from parlour_tui.server.shared import Shared
from parlour_tui.server.supervisor import BEAT_SECONDS, Report, Work
from parlour_tui.terminal.terminal import USUAL_SIZE

MakeDoor: TypeAlias = Callable[[Shared], Door]

# None of these may start a thread, as numpy does, because the supervisor forks afterwards.
_PRELOADED = ("parlour.hall", "parlour_tui.screens", "parlour_tui.boards", "openskill.models")

log = logging.getLogger(__name__)


def prepare_work(settings: Settings, doors: Sequence[MakeDoor]) -> Work:
    """Load, once for all workers, what each would otherwise stop to import during play.

    The doors are in the order of the supervisor's listeners.
    """
    for name in _PRELOADED:
        for module in walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)
    for listing in LISTINGS:  # A game may import its library only when it is first played.
        paint_sample(listing.presets[0].name, Look(built_in()), *USUAL_SIZE)
    set_aside_what_is_loaded()
    return partial(_work, settings, doors)


def _work(settings: Settings, doors: Sequence[MakeDoor], line: socket.socket) -> None:
    async def serve() -> None:
        place, limits = settings.database, settings.hall_limits
        async with Hall.open(place, limits, config=settings.config, creates=False) as hall:
            await hall.begin_serving()
            async with AsyncExitStack() as stack:
                if settings.monitor:
                    monitor = asyncio.start_server(partial(answer, hall), sock=settings.monitor)
                    stack.callback((await monitor).close)
                shared = Shared(hall, settings)
                await Worker(shared, [make(shared) for make in doors], line).run()

    # While a thread checks a file, the loop waits this long for its turn after each system call.
    sys.setswitchinterval(0.001)
    with logging_from_a_thread():
        try:
            with asyncio.Runner(loop_factory=WorkerLoop) as runner:
                runner.run(serve())
        except ParlourError as error:
            line.sendall(Report.FAILED + str(error).encode(errors="replace"))
        except Exception:
            log.exception("A worker failed")


class Worker:
    """A worker process's link between its doors and the supervisor's line."""

    def __init__(self, shared: Shared, doors: Sequence[Door], line: socket.socket) -> None:
        self._shared = shared
        self._doors = doors
        self._line = line
        self._stop = asyncio.Event()
        self._clients: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Serve until told to stop."""
        loop, shared = asyncio.get_running_loop(), self._shared
        for door in self._doors:
            await door.open()
        self._line.setblocking(False)
        loop.add_signal_handler(signal.SIGTERM, self._stop.set)
        loop.add_reader(self._line, self._receive)
        shared.hall.tasks.start(self._keep_beating())
        shared.hall.tasks.start(Collector(lambda: len(shared.running)).run())
        await self._stop.wait()
        loop.remove_reader(self._line)
        self._report(Report.LEAVING)
        shared.is_closing = True
        async with shared.hall.holding_clocks():
            await asyncio.gather(*(door.close() for door in self._doors))

    async def _keep_beating(self) -> None:
        while not self._stop.is_set():
            self._report(Report.ALIVE)
            await asyncio.sleep(BEAT_SECONDS)

    def _receive(self) -> None:
        try:
            message, descriptors, *_ = socket.recv_fds(self._line, 1, 1)
        except BlockingIOError:
            return
        except OSError:
            message = b""
        if not message:
            self._stop.set()
        elif not descriptors:
            log.error("A connection was dropped, because no more files can be opened")
            self._report(Report.CLOSED)
        else:
            door, client = self._doors[message[0]], socket.socket(fileno=descriptors[0])
            task = asyncio.create_task(self._serve(door, client))
            self._clients.add(task)
            task.add_done_callback(self._clients.discard)

    async def _serve(self, door: Door, client: socket.socket) -> None:
        try:
            await door.serve(client)
        except Exception:
            log.exception("A connection failed")
        finally:
            self._report(Report.CLOSED)

    def _report(self, report: bytes) -> None:
        with suppress(OSError):  # If the supervisor has gone, `_receive` hears of it.
            self._line.send(report)
