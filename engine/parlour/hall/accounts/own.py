"""What a player can do with their own account."""

from collections.abc import Mapping

from parlour.hall.caller import Caller
from parlour.hall.config import SignUp
from parlour.hall.errors import Refused
from parlour.hall.services import Services
from parlour.store import users
from parlour.store.users import Key, User, fold


class OwnAccount:
    """`Session.account`."""

    def __init__(self, hall: Services, caller: Caller) -> None:
        self.settings: Mapping[str, object] = {}
        """What the player has chosen. Most of it means nothing to the hall."""
        self._hall = hall
        self._caller = caller
        self._user = caller.user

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

    async def add_guest(self, name: str, password: str, *, is_new: bool = False) -> User:
        """Log another person in at this keyboard, first registering them if they are new."""
        if fold(name.strip()) == fold(self._user.name):
            raise Refused("That is you. The other player needs a name of their own.", "name")
        admit = self._hall.accounts.register if is_new else self._hall.accounts.log_in
        guest = await admit(name, password, self._caller.address)
        if guest not in self._caller.guests:
            self._caller.guests.append(guest)
        return guest

    async def change_password(self, old: str, new: str) -> None:
        """Replace the password, given the one that the player has."""
        try:
            await self._hall.accounts.log_in(self._user.name, old, self._caller.address)
        except Refused as refusal:
            raise Refused(str(refusal), "old") from None
        await self._hall.accounts.set_password(self._user, new)

    async def remember(self, settings: Mapping[str, object]) -> None:
        """Keep the player's settings."""
        await self._hall.database.write(users.set_settings, self._user, settings)
        self.settings = settings

    async def set_muted(self, name: str, muted: bool) -> User:
        """Hide another user's chat and invitations, or show them again."""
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
        await self._hall.accounts.add_key(self._user, key)

    async def remove_key(self, fingerprint: str) -> None:
        """Forget one of the player's keys."""
        await self._hall.accounts.remove_key(self._user, fingerprint)
