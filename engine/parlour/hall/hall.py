"""The hall: one process's way into the accounts and tables that a database holds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from parlour.hall.accounts.logins import Accounts
from parlour.hall.accounts.presence import Presence
from parlour.hall.events import Signals
from parlour.hall.limits import Limits
from parlour.hall.tasks import BackgroundTasks
from parlour.store import users
from parlour.store.backend import Unavailable
from parlour.store.database import Database
from parlour.store.users import User

if TYPE_CHECKING:
    from parlour.hall.compute.pools import Compute
    from parlour.hall.lobby.noticeboard import Lobby
    from parlour.hall.session import Session
    from parlour.hall.tables.registry import TableRegistry

HEARTBEAT_SECONDS = 1.0

log = logging.getLogger(__name__)


class Hall:
    """Any number of these, in any number of processes, may share one database.

    All that lies behind the login is imported on first use, so that the login comes up sooner.
    """

    def __init__(self, location: str | Path, limits: Limits) -> None:
        self.limits = limits
        self.is_new = False
        """Whether opening it made it."""
        self.signals = Signals()
        self.tasks = BackgroundTasks()
        self.database = Database(location, self.signals.deliver)
        self.accounts = Accounts(self.database, limits)
        self.presence = Presence(self.database, self.signals, self.tasks)
        self._pools = AsyncExitStack()

    @cached_property
    def lobby(self) -> "Lobby":
        """What everyone sees in common."""
        from parlour.hall.lobby.noticeboard import Lobby

        return Lobby(self.database, self.signals, self.tasks, self.limits)

    @cached_property
    def tables(self) -> "TableRegistry":
        """The tables that are live in this process."""
        from parlour.hall.tables.registry import TableRegistry

        return TableRegistry(self.database, self.signals, self.tasks, self.compute)

    @cached_property
    def compute(self) -> "Compute":
        """The processes that do what is too slow for the event loop."""
        from parlour.hall.compute.pools import Compute

        compute = Compute(self.tasks)
        self._pools.push_async_callback(compute.close)
        return compute

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        location: str | Path,
        limits: Limits | None = None,
        *,
        runs_tables: bool = True,
        creates: bool = True,
    ) -> AsyncIterator[Self]:
        """Open a hall on a SQLite file or a database URL, or raise `Unavailable`.

        With `runs_tables` it takes over the bots and clocks that no live process is running.
        Without `creates` it refuses a place that holds no hall yet.
        """
        hall = cls(location, limits or Limits())
        async with AsyncExitStack() as closing:
            closing.callback(hall.accounts.close)
            closing.push_async_callback(hall.database.close)
            hall.is_new = await hall.database.open(creates=creates)
            for close in (hall.presence.close, hall._pools.aclose, hall.tasks.close):
                closing.push_async_callback(close)
            await hall.presence.beat()
            hall.tasks.start(_repeat(hall.presence.beat))
            if runs_tables:
                hall.tasks.start(_repeat(lambda: hall.tables.adopt_orphans()))
            yield hall

    async def enter(self, user: User, address: str | None = None) -> "Session":
        """Begin the session of a user whom `accounts` has vouched for."""
        from parlour.hall.session import Session

        session = Session(self, user, address)
        try:
            await session.begin()
        except BaseException:
            await session.close()
            raise
        if address:
            log.info("%s logged in from %s", user.name, address)
        return session

    async def remove_user(self, user: User) -> None:
        """Delete an account, which first leaves its games so that nobody waits for it."""
        from parlour.hall.tables import playing
        from parlour.store import members

        for each in await self.database.read(members.of_user, user.id):
            if table := await self.tables.find(each.record.code):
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
