"""The hall: one process's way into the accounts and tables that a database holds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Self

from parlour.hall import playing
from parlour.hall.accounts import Accounts
from parlour.hall.events import Chores, Signals
from parlour.hall.floor import Floor
from parlour.hall.limits import Limits
from parlour.hall.lobby import Lobby
from parlour.hall.presence import Presence
from parlour.hall.visit import Visit
from parlour.store import members, users
from parlour.store.backend import Unavailable
from parlour.store.database import Database
from parlour.store.users import User

HEARTBEAT_SECONDS = 1.0


class Hall:
    """Any number of these, in any number of processes, may share one database."""

    def __init__(self, location: str | Path, limits: Limits) -> None:
        self.limits = limits
        self.signals = Signals()
        self.chores = Chores()
        self.database = Database(location, self.signals.deliver)
        self.accounts = Accounts(self.database, limits)
        self.presence = Presence(self.database, self.signals, self.chores)
        self.lobby = Lobby(self.database, self.signals, self.chores, limits)
        self.floor = Floor(self.database, self.signals, self.chores, self.presence)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, location: str | Path, limits: Limits | None = None, *, runs_tables: bool = True
    ) -> AsyncIterator[Self]:
        """Open a hall on a SQLite file or a database URL, or raise `Unavailable`.

        With `runs_tables` it takes over the bots and clocks that no live process is running.
        """
        hall = cls(location, limits or Limits())
        try:
            await hall.database.open()
            await hall.presence.beat()
            hall.chores.start(hall._keep_beating())
            if runs_tables:
                hall.chores.start(hall._keep_adopting())
            yield hall
        finally:
            await hall._close()

    async def enter(self, user: User, address: str | None = None) -> Visit:
        """Begin the visit of a user whom `accounts` has vouched for."""
        visit = Visit(self, user, address)
        try:
            await visit.begin()
        except BaseException:
            await visit.close()
            raise
        return visit

    async def remove_user(self, user: User) -> None:
        """Delete an account, which first leaves its games so that nobody waits for it."""
        for each in await self.database.read(members.of_user, user.id):
            if table := await self.floor.find(each.record.code):
                await table.change(partial(playing.leave, user=user))
        await self.database.write(users.remove, user)

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            with suppress(Unavailable):
                await self.presence.beat()

    async def _keep_adopting(self) -> None:
        while True:
            with suppress(Unavailable):
                await self.floor.adopt_orphans()
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _close(self) -> None:
        await self.chores.close()
        await self.floor.thinker.close()
        await self.presence.close()
        await self.database.close()
        self.accounts.close()
