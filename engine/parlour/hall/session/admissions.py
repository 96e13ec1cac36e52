"""The logins that one session holds: its user's and its guests'. Any process can end them."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.hall.events import Unsubscribe
from parlour.hall.moderation.standing import require_clear, with_reason
from parlour.hall.services import Services
from parlour.store import logins
from parlour.store.backend import Transaction, Unavailable
from parlour.store.logins import Login, LoginEnding
from parlour.store.sanctions import SanctionKind
from parlour.store.users import User, user_topic

_FAREWELLS = {
    LoginEnding.LOGGED_OUT: "You are no longer logged in",
    LoginEnding.BY_OWNER: "This session was ended from another of yours",
    LoginEnding.NEW_PASSWORD: "Your password was changed, which ends this session",
    LoginEnding.REPLACED: "This session has gone on in another tab",
    LoginEnding.KICKED: "A moderator has kicked you out",
    LoginEnding.RENAMED: "The host has changed your name. Log in with the new one",
    LoginEnding.REMOVED: "Your account is deleted, so you are no longer logged in",
}


class Admissions:
    """The logins of a session's user and guests.

    `reload` is called whenever one of their accounts may have changed.
    """

    def __init__(self, hall: Services, caller: Caller, reload: Callable[..., object]) -> None:
        self._hall = hall
        self._caller = caller
        self._reload = reload
        self._ids: dict[User, str] = {}
        self._subscriptions: dict[User, Unsubscribe] = {}

    def id_of(self, user: User) -> str:
        """Return the id of a person's login here."""
        return self._ids.get(user, "")

    async def add(self, user: User, client: str) -> None:
        """Store a login, or raise `Refused` if its person is banned."""
        hall, login = (
            self._hall,
            Login(secrets.token_hex(8), client, self._caller.address, time.time()),
        )

        def add(tx: Transaction) -> None:
            tx.use_read_committed()
            tx.must_sync = False
            require_clear(tx, user, SanctionKind.BAN)
            logins.add(tx, user, login, hall.database.origin)

        # Listening comes first, so that a ban is either found or heard of.
        if user not in self._subscriptions:
            self._subscriptions[user] = hall.signals.subscribe(user_topic(user.id), self._reload)
        await hall.database.write(add)
        self._ids[user] = login.id

    def farewells(self, tx: Transaction) -> dict[User, str]:
        """Return those who have to leave, and what each is told."""
        found = {user: self._farewell(tx, user, id) for user, id in list(self._ids.items())}
        return {user: farewell for user, farewell in found.items() if farewell}

    def require_open(self, tx: Transaction) -> None:
        """Refuse if the user's own login has ended, though the news may not be here yet."""
        self._caller.require_open()
        if farewell := self._farewell(tx, self._caller.user, self.id_of(self._caller.user)):
            raise Refused(farewell, code=Cause.NOT_ALLOWED)

    async def drop(self, user: User) -> None:
        """End one person's login."""

        def end(tx: Transaction, id: str) -> None:
            tx.use_read_committed()
            tx.must_sync = False
            logins.end(tx, user, id, LoginEnding.LOGGED_OUT)

        if unsubscribe := self._subscriptions.pop(user, None):
            unsubscribe()
        if id := self._ids.pop(user, None):
            with suppress(Unavailable):  # It stays listed while this process lives, and no more.
                await self._hall.database.write(end, id)

    async def close(self) -> None:
        """End them all."""
        for user in list(self._subscriptions):
            await self.drop(user)

    def _farewell(self, tx: Transaction, user: User, id: str) -> str | None:
        try:
            require_clear(tx, user, SanctionKind.BAN)
        except Refused as ban:
            return str(ban)
        ended = logins.ending_of(tx, id)
        return with_reason(_FAREWELLS[ended[0]], ended[1]) if ended else None
