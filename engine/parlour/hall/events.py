"""Telling listeners in this process that something has changed, and work that runs unattended."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar

from parlour.store.backend import EVERYTHING, Unavailable

P = ParamSpec("P")
T = TypeVar("T")
Unsubscribe: TypeAlias = Callable[[], object]

log = logging.getLogger(__name__)


class Listeners(Generic[P]):
    """Functions to call at once. One that fails does not keep the news from the others."""

    def __init__(self) -> None:
        self._functions: dict[object, Callable[P, object]] = {}

    def add(self, function: Callable[P, object]) -> Unsubscribe:
        """Start calling `function`, and return the way to stop."""
        token = object()
        self._functions[token] = function
        return lambda: self._functions.pop(token, None)

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Call each function."""
        for function in list(self._functions.values()):
            try:
                function(*args, **kwargs)
            except Exception:
                log.exception("A listener failed")

    def __bool__(self) -> bool:
        return bool(self._functions)


class Signals:
    """Routes the database's signals, which read "kind subject detail", by their first words."""

    def __init__(self) -> None:
        self._topics: dict[str, Listeners[[list[str]]]] = {}

    def subscribe(self, topic: str, function: Callable[[list[str]], object]) -> Unsubscribe:
        """Call `function` with the words that follow `topic`, or with none if any were missed."""
        listeners = self._topics.setdefault(topic, Listeners())
        remove = listeners.add(function)

        def unsubscribe() -> None:
            if remove() and not listeners:
                del self._topics[topic]

        return unsubscribe

    def deliver(self, signal: str) -> None:
        """Pass on one signal."""
        if signal == EVERYTHING:
            for each in list(self._topics.values()):
                each.tell([])
        words = signal.split(" ")
        for length in range(1, min(len(words), 2) + 1):
            if listeners := self._topics.get(" ".join(words[:length])):
                listeners.tell(words[length:])


class Chores:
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
        """Await `work`, which goes on to its end even if the caller is cancelled."""
        task = self._spawn(work)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def close(self) -> None:
        """Cancel all that is running."""
        self._closed = True
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # An inherited context would keep the caller's whole app alive. Building the task
        # directly also keeps it from starting eagerly, as Textual arranges on Python 3.12+.
        task = asyncio.Task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._closed:
            task.cancel()
        return task


class Refresher:
    """Runs a reload when asked: one at a time, `gap` seconds apart, and again if it fails."""

    def __init__(
        self, chores: Chores, reload: Callable[[], Coroutine[Any, Any, None]], gap: float = 0.0
    ) -> None:
        self._chores = chores
        self._reload = reload
        self._gap = gap
        self._wanted = self._running = False

    def ask(self, *_: object) -> None:
        """See that a reload begins after this moment."""
        self._wanted = True
        if not self._running:
            self._running = True
            self._chores.start(self._run())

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
