"""The hall: one process's way into the accounts and tables that a database holds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from parlour.hall.accounts import Accounts
from parlour.hall.events import Chores, Signals
from parlour.hall.limits import Limits
from parlour.hall.presence import Presence
from parlour.store import users
from parlour.store.backend import Unavailable
from parlour.store.database import Database
from parlour.store.users import User

if TYPE_CHECKING:
    from parlour.hall.floor import Floor
    from parlour.hall.lobby import Lobby
    from parlour.hall.visit import Visit

HEARTBEAT_SECONDS = 1.0

log = logging.getLogger(__name__)


class Hall:
    """Any number of these, in any number of processes, may share one database.

    All that lies behind the login is imported on first use, so that the login comes up sooner.
    """

    def __init__(self, location: str | Path, limits: Limits) -> None:
        self.limits = limits
        self.signals = Signals()
        self.chores = Chores()
        self.database = Database(location, self.signals.deliver)
        self.accounts = Accounts(self.database, limits)
        self.presence = Presence(self.database, self.signals, self.chores)
        self._thinkers = AsyncExitStack()

    @cached_property
    def lobby(self) -> "Lobby":
        """What everyone sees in common."""
        from parlour.hall.lobby import Lobby

        return Lobby(self.database, self.signals, self.chores, self.limits)

    @cached_property
    def floor(self) -> "Floor":
        """The tables that are live in this process."""
        from parlour.hall.floor import Floor

        floor = Floor(self.database, self.signals, self.chores)
        self._thinkers.push_async_callback(floor.thinker.close)
        return floor

    @classmethod
    @asynccontextmanager
    async def open(
        cls, location: str | Path, limits: Limits | None = None, *, runs_tables: bool = True
    ) -> AsyncIterator[Self]:
        """Open a hall on a SQLite file or a database URL, or raise `Unavailable`.

        With `runs_tables` it takes over the bots and clocks that no live process is running.
        """
        hall = cls(location, limits or Limits())
        async with AsyncExitStack() as closing:
            closing.callback(hall.accounts.close)
            closing.push_async_callback(hall.database.close)
            await hall.database.open()
            for close in (hall.presence.close, hall._thinkers.aclose, hall.chores.close):
                closing.push_async_callback(close)
            await hall.presence.beat()
            hall.chores.start(_repeat(hall.presence.beat))
            if runs_tables:
                hall.chores.start(_repeat(lambda: hall.floor.adopt_orphans()))
            yield hall

    async def enter(self, user: User, address: str | None = None) -> "Visit":
        """Begin the visit of a user whom `accounts` has vouched for."""
        from parlour.hall.visit import Visit

        visit = Visit(self, user, address)
        try:
            await visit.begin()
        except BaseException:
            await visit.close()
            raise
        if address:
            log.info("%s logged in from %s", user.name, address)
        return visit

    async def remove_user(self, user: User) -> None:
        """Delete an account, which first leaves its games so that nobody waits for it."""
        from parlour.hall import playing
        from parlour.store import members

        for each in await self.database.read(members.of_user, user.id):
            if table := await self.floor.find(each.record.code):
                await table.change(partial(playing.leave, user=user))
        await self.database.write(users.remove, user)


async def _repeat(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        try:
            await work()
        except Unavailable:
            pass
        except Exception:
            log.exception("The hall's housekeeping failed")
