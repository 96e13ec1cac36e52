"""Who is here, across every process. What a dead process held lapses by itself."""

import asyncio
import secrets
import time
from contextlib import suppress

from parlour.hall.errors import Refused
from parlour.hall.events import Listeners, Signals
from parlour.hall.tasks import BackgroundTasks, Refresher
from parlour.store import presence, throttles
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database
from parlour.store.presence import Kind
from parlour.store.users import User

DEAD_AFTER_SECONDS = 4.0
TIDY_SECONDS = 60.0
REST_SECONDS, REST_PER_PERSON = 0.25, 0.001
"""Between readings of who is online, which cost in step with their number."""


class _NearLimit(Exception):
    """The finding that arrivals at other processes could take the last places at this moment."""


class Presence:
    """This process's heartbeat, the visits and connections that it holds, and who is online."""

    def __init__(self, database: Database, signals: Signals, tasks: BackgroundTasks) -> None:
        self.online: dict[str, User] = {}
        """Those who are logged in, by id."""
        self.changed: Listeners[[]] = Listeners()
        self._database = database
        self._held: dict[str, tuple[Kind, str]] = {}
        self._released: dict[str, Kind] = {}
        self._beat_at: float | None = None
        self._forgets_from = self._tidies_at = 0.0
        signals.subscribe(presence.ONLINE, Refresher(tasks, self._reload).ask)

    @property
    def visitors(self) -> set[str]:
        """The ids of the users who are logged in to this process."""
        return {subject for kind, subject in self._held.values() if kind is Kind.VISIT}

    async def beat(self) -> None:
        """Say that this process is alive, and forget those that no longer say so."""
        held, released = dict(self._held), dict(self._released)

        def beat(tx: Transaction) -> None:
            tx.use_read_committed()
            tx.must_sync = False
            origin = self._database.origin
            if not presence.beat(tx, origin):
                # After an outage or a long stall, others have taken this process for dead.
                for ticket, (kind, subject) in held.items():
                    presence.add(tx, ticket, origin, kind, subject)
            for ticket, kind in released.items():
                presence.remove(tx, ticket, kind)

        await self._database.write(beat)
        for ticket in released:
            self._released.pop(ticket, None)
        await self._tidy()

    async def arrive(self, user: User) -> str:
        """Show a user as online until the returned ticket is released."""
        ticket = secrets.token_hex(8)
        self._held[ticket] = Kind.VISIT, user.id
        await self._store(ticket)
        return ticket

    async def begin_serving(self) -> None:
        """Count this process as one of the hall's workers."""
        ticket = secrets.token_hex(8)
        self._held[ticket] = Kind.WORKER, ""
        await self._store(ticket)

    async def admit(self, address: str, most: int, most_per_address: int) -> str:
        """Count a connection until the returned ticket is released, or raise `Refused`."""
        ticket = secrets.token_hex(8)
        self._held[ticket] = Kind.CONNECTION, address
        await self._store(ticket, (most, most_per_address))
        return ticket

    async def release(self, ticket: str) -> None:
        """Give up a ticket. If the database is away, a later heartbeat tells it."""
        if held := self._held.pop(ticket, None):
            self._released[ticket] = held[0]
            with suppress(Unavailable):
                await self._database.write(_remove, ticket, held[0])
                self._released.pop(ticket, None)

    async def close(self) -> None:
        """Leave, so that others take over this process's tables without waiting."""
        if not self._database.trouble:
            with suppress(Unavailable):
                await self._database.write(presence.retire, self._database.origin)

    async def _tidy(self) -> None:
        # Each has a transaction of its own. Processes that held their own rows while they deleted
        # each other's would deadlock.
        now = time.monotonic()
        if self._beat_at and now - self._beat_at > DEAD_AFTER_SECONDS / 2:
            # What held this beat up has probably held up the others' too.
            self._forgets_from = now + DEAD_AFTER_SECONDS
        self._beat_at = now
        if now >= self._forgets_from and await self._database.read(
            presence.any_silent, DEAD_AFTER_SECONDS
        ):
            await self._database.write(presence.forget_silent, DEAD_AFTER_SECONDS)
        if now >= self._tidies_at:
            self._tidies_at = now + TIDY_SECONDS
            await self._database.write(throttles.forget_cleared)

    async def _store(self, ticket: str, most: tuple[int, int] | None = None) -> None:
        kind, subject = self._held[ticket]

        def store(tx: Transaction, is_exact: bool) -> None:
            tx.must_sync = False
            if not is_exact:  # Exact counts all conflict, and a crowd would bring the hall down.
                tx.use_read_committed()
            presence.add(tx, ticket, self._database.origin, kind, subject)
            if most:
                total, from_address = presence.connections(tx, subject)
                if total > most[0]:
                    raise Refused("The hall is full. Try again in a little while.")
                if from_address > most[1]:
                    raise Refused("There are too many connections from your address.")
                room = min(most[0] - total, most[1] - from_address)
                if not is_exact and room < 2 * presence.other_processes(tx):
                    raise _NearLimit

        try:
            try:
                await self._database.write(store, is_exact=False)
            except _NearLimit:
                await self._database.write(store, is_exact=True)
        except BaseException:
            # A cancelled write may still commit.
            self._released[ticket] = self._held.pop(ticket)[0]
            raise

    async def _reload(self) -> None:
        online = {user.id: user for user in await self._database.read(presence.online)}
        if online != self.online:
            self.online = online
            self.changed.tell()
        await asyncio.sleep(REST_SECONDS + len(online) * REST_PER_PERSON)


def _remove(tx: Transaction, ticket: str, kind: Kind) -> None:
    tx.use_read_committed()
    tx.must_sync = False
    presence.remove(tx, ticket, kind)
