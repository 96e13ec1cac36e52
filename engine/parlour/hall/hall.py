"""The hall: one process's way into the accounts and tables that a database holds."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from parlour.hall.accounts.turns import OnWait
from parlour.hall.caller import Caller
from parlour.hall.config import CONFIG, ConfigFile, SignUp
from parlour.hall.limits import Limits
from parlour.hall.moderation.standing import require_clear
from parlour.hall.quota import METER
from parlour.hall.services import Services
from parlour.hall.session.link import Ping
from parlour.store import logins, tournaments
from parlour.store.backend import Unavailable
from parlour.store.sanctions import SanctionKind
from parlour.store.users import Key, User

if TYPE_CHECKING:
    from parlour.hall.session.public import PublicTable
    from parlour.hall.session.session import Session
    from parlour.hall.tournaments.views import TournamentView

HEARTBEAT_SECONDS = 1.0
_BEATS_BETWEEN_PRUNINGS = 600

log = logging.getLogger(__name__)


class Hall(Services):
    """One process's way into a hall. Any number of processes may share one database.

    A client uses it only to prove who somebody is, and to `enter`. The parts that it inherits are
    for the hall's own code and its host's commands.
    """

    is_new = False
    """Whether opening it made it."""

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        location: str | Path,
        limits: Limits | None = None,
        *,
        config: ConfigFile | None = None,
        runs_tables: bool = True,
        creates: bool = True,
    ) -> AsyncIterator[Self]:
        """Open a hall on a SQLite file or a database URL, or raise `Unavailable`.

        With `runs_tables` it keeps hall time, meets deadlines, runs tournaments, and takes over
        the bots of dead processes. Without `creates` it refuses a place that holds no hall yet.
        """
        config = config or ConfigFile()
        hall = cls(location, limits or Limits.of(config.current.limits), config)
        async with AsyncExitStack() as closing:
            closing.callback(hall.accounts.hasher.close)
            closing.push_async_callback(hall.database.close)
            hall.is_new = await hall.database.open(creates=creates)
            for close in (hall.presence.close, hall._pools.aclose, hall.tasks.close):
                closing.push_async_callback(close)
            await hall.clock.beat(is_first=True, keeps_time=runs_tables)
            await hall.presence.beat()
            routines: list[Callable[[], Awaitable[None]]] = [hall._beat, hall._reread]
            if runs_tables:
                routines += [hall.clock.beat, hall._adopt_orphans, hall._meet_deadlines]
                routines.append(hall._run_tournaments)
            for routine in routines:
                hall.tasks.start(_repeat(routine))
            if runs_tables:
                hall.tasks.start(_repeat(hall._prune, _BEATS_BETWEEN_PRUNINGS))
            yield hall

    def sign_up(self, address: str | None) -> SignUp:
        """Say what it takes to register from an address."""
        return self.accounts.sign_up(address)

    async def is_free(self, name: str) -> bool:
        """Whether nobody has a name, or raise `Refused` if nobody has it and no newcomer could."""
        return await self.accounts.is_free(name)

    async def require_strong(self, password: str, name: str, address: str | None = None) -> None:
        """Refuse at once a new password that `register` or `log_in` would refuse."""
        await self.accounts.require_strong(password, name, address)

    async def register(
        self, name: str, password: str, address: str | None = None, invite: str = ""
    ) -> User:
        """Make an account, or raise `Refused`."""
        return await self.accounts.register(name, password, address, invite)

    async def log_in(
        self,
        name: str,
        password: str,
        address: str | None = None,
        new_password: str | None = None,
        on_wait: OnWait | None = None,
    ) -> User:
        """Return the user whose password this is, or raise `Refused`.

        On `Cause.NEEDS_PASSWORD`, ask for a `new_password` and call it again. After many wrong
        tries it waits for its turn, and tells `on_wait`.
        """
        return await self.accounts.log_in(name, password, address, new_password, on_wait)

    async def key_owner(self, key: Key) -> User | None:
        """Return the user who had an SSH key remembered, or raise `Refused` if they are banned."""
        if user := await self.accounts.key_owner(key.fingerprint):
            await self.database.read(require_clear, user, SanctionKind.BAN)
        return user

    async def forget_key(self, user: User, key: Key) -> None:
        """Stop a key from letting a user in, as when they log out of a browser."""
        await self.accounts.remove_key(user, key.fingerprint)

    async def replace_login(self, id: str) -> User | None:
        """End a browser's login for good, and return its user, unless somebody had ended it."""
        return await self.database.write(logins.replace, id)

    async def public_table(self, code: str, address: str) -> "PublicTable":
        """Return a table for somebody who has no account, or raise `Refused`."""
        from parlour.hall.session.public import PublicTable

        return await PublicTable.find(self, code, address)

    async def public_tournament(self, code: str, address: str) -> "TournamentView":
        """Return a tournament for somebody who has no account, or raise `Refused`."""
        from parlour.hall.session.public import public_tournament

        return await public_tournament(self, code, address)

    async def enter(
        self,
        user: User,
        address: str | None = None,
        *,
        ping: Ping | None = None,
        is_seen: bool = True,
        client: str = "app",
    ) -> "Session":
        """Begin the session of a user who has proved who they are.

        `ping` makes a round trip to a remote client. Without `is_seen`, as for a command that
        only asks something, the user does not count as online. `client` is what their list
        of sessions calls this one.
        """
        from parlour.hall.session.session import Session

        if meter := METER.get(None):
            meter.quota = self.quotas.of(user.id)
        session = Session(self, Caller(user, address), ping, client)
        try:
            await session.begin(is_seen=is_seen)
        except BaseException:
            await session.close()
            raise
        if address:
            log.info("%s logged in from %s", user.name, address)
        return session

    async def begin_serving(self) -> None:
        """Count this process as a server's worker, whose stops are not its players' fault."""
        await self.presence.begin_serving()
        self.tasks.start(self.stalls.watch())

    @asynccontextmanager
    async def holding_clocks(self) -> AsyncIterator[None]:
        """Send this process's players away inside this. Their live clocks then wait for them."""
        from parlour.hall.deadlines import hold_clocks

        stranded = dict.fromkeys(self.presence.visitors, self.clock.now())
        yield
        with suppress(Unavailable):
            if not self.database.trouble:
                await hold_clocks(self, stranded)

    async def _beat(self) -> None:
        # This comes first, since a heartbeat forgets silent processes and who was on them.
        if stranded := await self.clock.stranded():
            from parlour.hall.deadlines import hold_clocks

            self.tasks.start(hold_clocks(self, stranded))
        # So does this, since a flag may fall once the player's worker has been heard from.
        if self.stalls.has_any():
            from parlour.hall.deadlines import refund_stalls

            await refund_stalls(self)
        await self.presence.beat()

    async def _reread(self) -> None:
        if self._config.refresh():
            self.signals.deliver(CONFIG)

    async def _prune(self) -> None:
        from parlour.hall.retention import prune

        self.quotas.forget_unused()
        await prune(self)

    async def _adopt_orphans(self) -> None:
        await self.tables.adopt_orphans()

    async def _run_tournaments(self) -> None:
        for code in await self.database.read(tournaments.due_by, self.clock.now()):
            self.director.attend(code)

    async def _meet_deadlines(self) -> None:
        from parlour.hall.deadlines import meet_deadlines

        await meet_deadlines(self, ahead=HEARTBEAT_SECONDS)


async def _repeat(work: Callable[[], Awaitable[None]], beats: int = 1) -> None:
    while True:
        await asyncio.sleep(beats * HEARTBEAT_SECONDS)
        try:
            await work()
        except Unavailable:
            pass
        except Exception:
            log.exception("The hall's housekeeping failed")
