"""Work that runs unattended."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any, TypeVar

from parlour.hall.quota import METER, Meter
from parlour.store.backend import Unavailable

T = TypeVar("T")

log = logging.getLogger(__name__)


class BackgroundTasks:
    """Tasks that belong to the hall, and so outlive whoever set them off."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run `work` unattended, and log it if it fails."""
        task = self._spawn(work)
        task.add_done_callback(_report)
        return task

    async def finish(self, work: Coroutine[Any, Any, T]) -> T:
        """Await `work`, which goes on to its end even if the caller is cancelled.

        It is charged to the caller's quota.
        """
        task = self._spawn(work, METER.get(None))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def close(self) -> None:
        """Cancel all that is running."""
        self._closed = True
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _spawn(self, work: Coroutine[Any, Any, T], meter: Meter | None = None) -> asyncio.Task[T]:
        # An inherited context would keep the caller's whole app alive. Building the task
        # directly also keeps it from starting eagerly, as Textual arranges on Python 3.12+.
        context = Context()
        if meter:
            context.run(meter.begin)
        task = asyncio.Task(work, context=context)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._closed:
            task.cancel()
        return task


class Refresher:
    """A reload that runs when asked: one at a time, `gap` seconds apart, and again if it fails."""

    def __init__(
        self,
        tasks: BackgroundTasks,
        reload: Callable[[], Coroutine[Any, Any, None]],
        gap: float = 0.0,
    ) -> None:
        self._tasks = tasks
        self._reload = reload
        self._gap = gap
        self._wanted = self._running = False

    def ask(self, *_: object) -> None:
        """See that a reload begins after this moment."""
        self._wanted = True
        if not self._running:
            self._running = True
            self._tasks.start(self._run())

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                try:
                    await self._reload()
                except Unavailable:
                    self._wanted = True
                    await asyncio.sleep(0.5)
                if self._gap:
                    await asyncio.sleep(self._gap)
        finally:
            self._running = False


def _report(task: asyncio.Task[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, Unavailable):
        log.error("A task in the hall failed", exc_info=error)
