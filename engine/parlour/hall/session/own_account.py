"""What a player can do with their own account."""

from collections.abc import AsyncIterator, Mapping

from parlour.hall.accounts.export import export
from parlour.hall.caller import Caller
from parlour.hall.config import SignUp
from parlour.hall.errors import Refused
from parlour.hall.limits import throttle
from parlour.hall.removal import remove
from parlour.hall.services import Services
from parlour.hall.session.admissions import Admissions
from parlour.store import logins, users
from parlour.store.logins import Login, LoginEnding
from parlour.store.users import Key, Role, User, fold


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
    ) -> User:
        """Log another person in at this keyboard, first registering them if they are new."""
        self._caller.require_open()
        if fold(name.strip()) == fold(self._user.name):
            raise Refused("That is you. The other player needs a name of their own.", "name")
        accounts, address = self._hall.accounts, self._caller.address
        if is_new:
            guest = await accounts.register(name, password, address, invite)
        else:
            guest = await accounts.log_in(name, password, address, new_password)
        if guest not in self._caller.guests:
            await self._admissions.add(guest, "guest")
            self._caller.guests.append(guest)
        return guest

    async def change_password(self, old: str, new: str) -> None:
        """Replace the password, given the one that the player has, and end their other sessions."""
        await self._prove(old)
        await self._hall.accounts.set_password(self._user, new, besides=self.login_id)

    async def sessions(self) -> list[Login]:
        """Return the player's open sessions, oldest first."""
        self._caller.require_open()
        return await self._hall.database.read(logins.open_ones, self._user)

    async def end_session(self, id: str) -> None:
        """End one of them."""
        self._caller.require_open()
        await self._hall.database.write(logins.end, self._user, id, LoginEnding.BY_OWNER)

    async def export(self) -> AsyncIterator[bytes]:
        """Return all that the hall holds of the player, as lines of JSON."""
        self._caller.require_open()
        limit = f"exports {self._user.id}"
        await self._hall.database.write(throttle, limit, self._hall.limits.exports, "exports")
        return export(self._hall.database, self._user)

    async def delete(self, password: str) -> None:
        """Delete the account for good, given its password."""
        await self._prove(password)
        await self._hall.tasks.finish(remove(self._hall, self._user, besides=self.login_id))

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
        self._caller.require_open()
        await self._hall.accounts.add_key(self._user, key)

    async def remove_key(self, fingerprint: str) -> None:
        """Forget one of the player's keys."""
        self._caller.require_open()
        await self._hall.accounts.remove_key(self._user, fingerprint)

    async def _prove(self, password: str) -> None:
        self._caller.require_open()
        try:
            await self._hall.accounts.prove(self._user.name, password, self._caller.address)
        except Refused as refusal:
            raise Refused(str(refusal), "old") from None
