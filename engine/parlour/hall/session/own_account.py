"""What a player can do with their own account."""

from collections.abc import AsyncIterator, Callable, Mapping
from typing import TypeVar

from parlour.core.text import quoted
from parlour.hall.accounts.export import export
from parlour.hall.accounts.logins import add_key, replace_password
from parlour.hall.accounts.turns import OnWait
from parlour.hall.caller import Caller
from parlour.hall.config import SignUp
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import throttle
from parlour.hall.removal import remove
from parlour.hall.services import Services
from parlour.hall.session.admissions import Admissions
from parlour.store import logins, users
from parlour.store.backend import Transaction
from parlour.store.logins import Login, LoginEnding
from parlour.store.users import Key, Role, User, fold

T = TypeVar("T")


class OwnAccount:
    """A player's own password, keys, sessions, settings, mutes and guests."""

    def __init__(self, hall: Services, caller: Caller, admissions: Admissions) -> None:
        self.settings: Mapping[str, object] = {}
        """What the player has chosen. Most of it means nothing to the hall."""
        self._hall = hall
        self._caller = caller
        self._user = caller.user
        self._admissions = admissions

    @property
    def role(self) -> Role:
        """What the player is to the hall."""
        return self._caller.role

    @property
    def login_id(self) -> str:
        """Which of `sessions` is this one."""
        return self._admissions.id_of(self._user)

    @property
    def guests(self) -> tuple[User, ...]:
        """Others who have logged in at this keyboard."""
        return tuple(self._caller.guests)

    @property
    def muted(self) -> frozenset[User]:
        """Those whose chat and invitations the player does not get."""
        return self._caller.muted

    @property
    def sign_up(self) -> SignUp:
        """What it takes for a guest to register."""
        return self._hall.accounts.sign_up(self._caller.address)

    async def is_name_free(self, name: str) -> bool:
        """Whether a guest could register under a name."""
        return await self._hall.accounts.is_free(name)

    async def add_guest(
        self,
        name: str,
        password: str,
        *,
        is_new: bool = False,
        invite: str = "",
        new_password: str | None = None,
        on_wait: OnWait | None = None,
    ) -> User:
        """Log another person in at this keyboard, first registering them if they are new."""
        self._caller.require_open()
        if fold(name.strip()) == fold(self._user.name):
            raise Refused("That is you. The other player needs a name of their own.", "name")
        accounts, address = self._hall.accounts, self._caller.address
        if is_new:
            guest = await accounts.register(name, password, address, invite)
        else:
            guest = await accounts.log_in(name, password, address, new_password, on_wait)
        if guest not in self._caller.guests:
            await self._admissions.add(guest, "guest")
            self._caller.guests.append(guest)
        return guest

    async def change_password(
        self, old: str, new: str, *, keep_keys: bool = False, on_wait: OnWait | None = None
    ) -> None:
        """Replace the password, given the old one. That ends other sessions, and forgets keys."""
        accounts, user = self._hall.accounts, self._user
        proved = await self._prove(old, on_wait)
        await accounts.require_strong(new, user.name, self._caller.address)
        hashed = await accounts.hasher.hash(new)
        await self._write(
            lambda tx: replace_password(
                tx, user, hashed, keep_keys=keep_keys, old=proved, besides=self.login_id
            )
        )

    async def sessions(self) -> list[Login]:
        """Return the player's open sessions, oldest first."""
        self._caller.require_open()
        return await self._hall.database.read(logins.open_ones, self._user)

    async def end_session(self, id: str) -> None:
        """End one of them."""
        if not await self._write(lambda tx: logins.end(tx, self._user, id, LoginEnding.BY_OWNER)):
            raise Refused(f"You have no open session {quoted(id)}.", "session", Cause.NOT_FOUND)

    async def export(self) -> AsyncIterator[bytes]:
        """Return all that the hall holds of the player, as lines of JSON."""
        self._caller.require_open()
        limit = f"exports {self._user.id}"
        await self._hall.database.write(throttle, limit, self._hall.limits.exports, "exports")
        return export(self._hall.database, self._user)

    def require_deletable(self) -> None:
        """Refuse where accounts are the host's to give, and so the host's to delete."""
        if self._hall.config.sign_up is not SignUp.OPEN:
            raise Refused("Here only the host can delete an account.", code=Cause.NOT_ALLOWED)

    async def delete(self, password: str, on_wait: OnWait | None = None) -> None:
        """Delete the account for good, given its password."""
        self.require_deletable()
        await self._prove(password, on_wait)
        await self._hall.database.read(self._admissions.require_open)
        await self._hall.tasks.finish(remove(self._hall, self._user, own_login=self.login_id))

    async def remember(self, settings: Mapping[str, object]) -> None:
        """Keep these of the player's settings, and leave the others as they are."""
        self._caller.require_open()
        await self._hall.database.write(users.set_settings, self._user, settings)
        self.settings = {**self.settings, **settings}

    async def set_muted(self, name: str, muted: bool) -> User:
        """Hide another user's chat and invitations, or show them again."""
        self._caller.require_open()
        other = await self._hall.accounts.find(name)
        if other == self._user:
            raise Refused("You cannot mute yourself.", "name")
        await self._hall.database.write(users.set_muted, self._user, other, muted)
        self._caller.muted = self.muted | {other} if muted else self.muted - {other}
        return other

    async def keys(self) -> list[Key]:
        """Return the player's remembered SSH keys."""
        return await self._hall.accounts.keys(self._user)

    async def is_key_free(self, key: Key) -> bool:
        """Whether a key opens no account."""
        return await self._hall.accounts.key_owner(key.fingerprint) is None

    async def add_key(self, key: Key) -> None:
        """Let whoever proves to hold `key` in as this player."""
        await self._write(lambda tx: add_key(tx, self._user, key, self._hall.limits))

    async def remove_key(self, fingerprint: str) -> None:
        """Forget one of the player's keys."""
        if not await self._write(lambda tx: users.remove_key(tx, self._user, fingerprint)):
            raise Refused(f"You have no key {quoted(fingerprint)}.", "key", Cause.NOT_FOUND)

    async def _write(self, work: Callable[[Transaction], T]) -> T:
        """Change who can get in, unless the session has just been ended to stop that."""

        def checked(tx: Transaction) -> T:
            self._admissions.require_open(tx)
            return work(tx)

        return await self._hall.database.write(checked)

    async def _prove(self, password: str, on_wait: OnWait | None) -> str:
        self._caller.require_open()
        accounts, address = self._hall.accounts, self._caller.address
        try:
            return (await accounts.prove(self._user.name, password, address, on_wait))[1]
        except Refused as refusal:
            refusal.key = "old"
            raise
