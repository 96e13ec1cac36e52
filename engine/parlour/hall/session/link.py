"""One session's place among those online, and the health of its connection in a live game."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from parlour.hall.accounts.presence import Presence
from parlour.hall.caller import Caller
from parlour.hall.tasks import BackgroundTasks
from parlour.store.backend import Unavailable

Ping: TypeAlias = Callable[[], Awaitable[object]]
"""Returns once the client has answered."""

PING_EVERY_SECONDS = 1.0
SILENT_AFTER_SECONDS = 3.0


class Link:
    """A session's presence online, and the check that its connection is alive.

    A line that has gone dead without closing shows only if it is tried, which costs traffic. So it
    is tried only during a game against time. That also measures its lag.
    """

    def __init__(
        self, presence: Presence, tasks: BackgroundTasks, caller: Caller, ping: Ping | None
    ) -> None:
        self._presence = presence
        self._tasks = tasks
        self._caller = caller
        self._ping = ping
        self._ticket = ""
        self._watch: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Show the user as online."""
        self._ticket = await self._presence.arrive(self._caller.user)

    def watch(self, is_needed: Callable[[], bool]) -> None:
        """Try the line every second, for as long as that `is_needed`."""
        if self._ping and (self._watch is None or self._watch.done()):
            self._watch = self._tasks.start(self._keep_trying(self._ping, is_needed))

    async def close(self) -> None:
        """Stop showing the user as online."""
        if self._watch:
            self._watch.cancel()
        self._ping = None
        await self._release()

    async def _release(self) -> None:
        ticket, self._ticket = self._ticket, ""
        await self._presence.release(ticket)

    async def _keep_trying(self, ping: Ping, is_needed: Callable[[], bool]) -> None:
        trips: deque[float] = deque(maxlen=5)
        while is_needed() or not self._ticket:
            began, answer = time.monotonic(), asyncio.ensure_future(ping())
            try:
                await asyncio.wait([answer], timeout=SILENT_AFTER_SECONDS)
                if not answer.done():
                    await self._release()
                await answer
            finally:
                answer.cancel()
            trips.append(time.monotonic() - began)
            self._caller.lag = sorted(trips)[len(trips) // 2]
            if not self._ticket:
                with suppress(Unavailable):
                    await self.open()
            await asyncio.sleep(PING_EVERY_SECONDS)
