"""Registering, logging in, passwords and SSH keys."""

import logging
import secrets
import time
from dataclasses import replace

from parlour.hall.accounts import turns
from parlour.hall.accounts.names import at_login, check_name, named, require_free
from parlour.hall.accounts.passwords import Hasher, tidy_invite
from parlour.hall.accounts.turns import OnWait
from parlour.hall.config import ConfigFile, SignUp
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import Limits, throttle
from parlour.hall.moderation.standing import require_clear
from parlour.store import invites, logins, sanctions, users
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.logins import LoginEnding
from parlour.store.sanctions import SanctionKind
from parlour.store.throttles import Rate
from parlour.store.users import Key, Role, User

_WRONG = "That is not the password."

log = logging.getLogger(__name__)


class Accounts:
    """The hall's accounts, and the checks on who may come in.

    An `address` is a remote client's, and None stands for this machine.
    """

    def __init__(self, database: Database, limits: Limits, config: ConfigFile) -> None:
        self.hasher = Hasher()
        self._database = database
        self._limits = limits
        self._config = config

    def sign_up(self, address: str | None) -> SignUp:
        """Say what it takes to register from an address."""
        return self._config.current.sign_up if address else SignUp.OPEN

    async def register(
        self, name: str, password: str, address: str | None = None, invite: str = ""
    ) -> User:
        """Make an account, or raise `Refused`."""
        sign_up, code = self.sign_up(address), tidy_invite(invite)
        if sign_up is SignUp.CLOSED:
            raise Refused("This server takes no new players. Ask its host for an account.", "name")
        user = User(secrets.token_hex(8), check_name(name))

        def check(tx: Transaction) -> None:
            if address and sanctions.covers(tx, address):
                raise Refused("No new account can be made from your address.", "name", Cause.BANNED)
            require_free(tx, user.name, self._config.current.reserved_names)
            if sign_up is SignUp.INVITE and not invites.is_good(tx, code):
                cause = "That code is wrong, used up or too old." if invite else "You need a code."
                raise Refused(f"{cause} Ask the host.", "invite", Cause.NOT_ALLOWED)

        def reserve(tx: Transaction) -> None:
            check(tx)
            if address:
                throttle(tx, f"sign-up {address}", self._limits.sign_ups, "new accounts", "name")

        def add(tx: Transaction, hashed: str) -> None:
            check(tx)
            if not users.add(tx, user, hashed):
                raise Refused(f"The name {user.name} is taken. Choose another.", "name")
            if sign_up is SignUp.INVITE:
                invites.use(tx, code)

        await self._database.read(check)
        await self.require_strong(password, user.name, address)
        await self._database.write(reserve)
        await self._database.write(add, await self.hasher.hash(password))
        if address:
            log.info("%s registered from %s", user.name, address)
        return user

    async def log_in(
        self,
        name: str,
        password: str,
        address: str | None = None,
        new_password: str | None = None,
        on_wait: OnWait | None = None,
    ) -> User:
        """Return the user whose password this is, or raise `Refused`.

        A one-time password is good only along with the `new_password` that takes its place.
        """
        user, proved = await self.prove(name, password, address, on_wait)
        await self._database.read(require_clear, user, SanctionKind.BAN)
        if await self._database.read(users.is_password_one_time, user):
            if new_password is None:
                message = "That password works only once. Choose one of your own."
                raise Refused(message, "new", Cause.NEEDS_PASSWORD)
            if new_password == password:
                raise Refused("Choose a password other than the one that you were given.", "new")
            await self.require_strong(new_password, user.name, address, "new")
            # Any keys are those that the host gave along with that password.
            hashed = await self.hasher.hash(new_password)
            await self._database.write(replace_password, user, hashed, keep_keys=True, old=proved)
        return user

    async def prove(
        self, name: str, password: str, address: str | None, on_wait: OnWait | None = None
    ) -> tuple[User, str]:
        """Return whose password this is, whether or not they may come in, and its stored hash."""
        name = await self._database.read(at_login, check_name(name))
        rates = await self._database.read(self._login_limits, name, address)
        # A try is charged first and refunded if right, so that many at once cannot slip through.
        await turns.take_turns(self._database, rates, on_wait)
        user = await self.find(name)  # The lobby shows names to all, so this gives nothing away.
        stored = await self._database.read(users.password_hash, user)
        if not (stored and await self.hasher.matches(stored, password)):
            if address:  # A name that matches nobody is never logged: it may be a password.
                log.info("Wrong password for %s from %s", user.name, address)
            raise Refused(_WRONG, "password")
        await self._database.write(turns.give_back, rates)
        await self._database.read(_require_unchanged, user, stored)
        return user, stored

    async def require_strong(
        self, password: str, name: str, address: str | None = None, key: str = "password"
    ) -> None:
        """Refuse a password that would soon be guessed for the account of that name."""
        if address:
            limit = {f"new-password {address}": self._limits.new_passwords}
            await turns.take_turns(self._database, limit)
        await self.hasher.require_strong(password, name, self._config.current.name, key)

    async def find(self, name: str) -> User:
        """Return the user called `name`, or raise `Refused`."""
        return await self._database.read(named, name)

    async def is_free(self, name: str) -> bool:
        """Whether nobody has a name, or raise `Refused` if nobody has it and no newcomer could."""

        def is_free(tx: Transaction, name: str) -> bool:
            if users.find(tx, at_login(tx, name)):
                return False
            require_free(tx, name, self._config.current.reserved_names)
            return True

        return await self._database.read(is_free, check_name(name))

    async def everyone(self, role: Role | None = None) -> list[User]:
        """Return all users, or all who have a role, by name."""
        return await self._database.read(users.everyone, role)

    async def keys(self, user: User) -> list[Key]:
        """Return a user's remembered SSH keys."""
        return await self._database.read(users.keys, user)

    async def key_owner(self, fingerprint: str) -> User | None:
        """Return the user who had this key remembered."""
        return await self._database.read(users.key_owner, fingerprint)

    async def add_key(self, user: User, key: Key) -> None:
        """Let whoever proves to hold `key` in as `user`."""
        await self._database.write(add_key, user, key, self._limits)

    async def remove_key(self, user: User, fingerprint: str) -> None:
        """Forget one of a user's keys."""
        await self._database.write(users.remove_key, user, fingerprint)

    def _login_limits(self, tx: Transaction, name: str, address: str | None) -> dict[str, Rate]:
        """Return the limits on a try, narrowest first, so that one guesser holds up few others."""
        rates, limits = {}, self._limits
        if user := users.find(tx, name):
            rates[f"login {user.id} {address}"] = limits.account_logins
        if address:
            rates[f"login-from {address}"] = limits.address_logins
        if user and address and not logins.has_come_from(tx, user, address):
            rates[f"login {user.id}"] = limits.stranger_logins
        return rates


def replace_password(
    tx: Transaction,
    user: User,
    hashed: str,
    *,
    keep_keys: bool,
    is_one_time: bool = False,
    old: str | None = None,
    besides: str = "",
) -> None:
    """Store a password, and shut out whoever had the old one: their sessions and their keys.

    `old` is the hash that was proved, which the host may have replaced since. The login with the id
    `besides` stays open.
    """
    if old:
        _require_unchanged(tx, user, old)
    users.set_password_hash(tx, user, hashed, is_one_time=is_one_time)
    if not keep_keys:
        users.remove_keys(tx, user)
    logins.end_all(tx, user, LoginEnding.NEW_PASSWORD, besides=besides)


def add_key(tx: Transaction, user: User, key: Key, limits: Limits) -> None:
    """Remember a key for a user, or raise `Refused`."""
    owner = users.key_owner(tx, key.fingerprint)
    if owner == user:
        return
    if owner:
        raise Refused("That key opens another account. Remove it there first.")
    if len(users.keys(tx, user)) >= limits.keys:
        raise Refused(f"An account has at most {limits.keys} keys. Remove one.")
    users.add_key(tx, user, replace(key, added_at=time.time()))


def _require_unchanged(tx: Transaction, user: User, hashed: str) -> None:
    if users.password_hash(tx, user) != hashed:
        raise Refused(_WRONG, "password")
