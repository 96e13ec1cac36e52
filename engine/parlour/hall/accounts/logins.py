"""Registering, logging in, passwords and SSH keys."""

import asyncio
import logging
import secrets
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from parlour.core.text import quoted
from parlour.hall.config import ConfigFile, SignUp
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import NAME_LENGTH, PASSWORD_LENGTH, Limits, throttle
from parlour.store import throttles, users
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.users import Key, User

# OWASP's argon2id settings. The library's own take 64 MiB a login, which a busy server feels.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

# Letters and marks that draw nothing, with which one name could pass for another.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")

log = logging.getLogger(__name__)


class Accounts:
    """Who may come in. An `address` is a remote client's, and None stands for this machine."""

    def __init__(self, database: Database, limits: Limits, config: ConfigFile) -> None:
        self._database = database
        self._limits = limits
        self._config = config
        self._hashing = ThreadPoolExecutor(1, "hashing")

    def sign_up(self, address: str | None) -> SignUp:
        """Say what it takes to register from an address."""
        return self._config.current.sign_up if address else SignUp.OPEN

    async def register(self, name: str, password: str, address: str | None = None) -> User:
        """Make an account, or raise `Refused`."""
        rate = self._limits.sign_ups
        if self.sign_up(address) is not SignUp.OPEN:
            raise Refused("This server takes no new players. Ask its host for an account.", "name")
        user = User(secrets.token_hex(8), check_name(name))
        password = check_password(password)
        taken = Refused(f"The name {user.name} is taken. Choose another.", "name")

        def reserve(tx: Transaction) -> None:
            if users.find(tx, user.name):
                raise taken
            if address:
                throttle(tx, f"sign-up {address}", rate, "new accounts", "name")

        await self._database.write(reserve)
        if not await self._database.write(users.add, user, await self._hash(password)):
            raise taken
        if address:
            log.info("%s registered from %s", user.name, address)
        return user

    async def log_in(self, name: str, password: str, address: str | None = None) -> User:
        """Return the user whose password this is, or raise `Refused`."""
        name = check_name(name)
        rates = {f"login {users.fold(name)}": self._limits.account_logins}
        if address:
            rates[f"login-from {address}"] = self._limits.address_logins

        # A try is charged first and refunded if right, so that many at once cannot slip through.
        def charge(tx: Transaction) -> tuple[User | None, str | None]:
            for limit, rate in rates.items():
                throttle(tx, limit, rate, "wrong tries", "password")
            user = users.find(tx, name)
            return user, users.password_hash(tx, user) if user else None

        def refund(tx: Transaction) -> None:
            for limit, rate in rates.items():
                throttles.give_back(tx, limit, rate)

        user, stored = await self._database.write(charge)
        if not (user and stored):
            # The lobby shows names to all, so saying which exist gives nothing away.
            raise _nobody_called(name)
        loop = asyncio.get_running_loop()
        if not await loop.run_in_executor(self._hashing, _verify, stored, password):
            if address:  # A name that matches nobody is never logged: it may be a password.
                log.info("Wrong password for %s from %s", user.name, address)
            raise Refused("That is not the password.", "password")
        await self._database.write(refund)
        return user

    async def set_password(self, user: User, password: str) -> None:
        """Replace a password, without asking for the old one."""
        hashed = await self._hash(check_password(password))
        await self._database.write(users.set_password_hash, user, hashed)

    async def find(self, name: str) -> User:
        """Return the user called `name`, or raise `Refused`."""
        name = check_name(name)
        user = await self._database.read(users.find, name)
        if user is None:
            raise _nobody_called(name)
        return user

    async def is_free(self, name: str) -> bool:
        """Whether nobody has a name, or raise `Refused` if nobody could."""
        return await self._database.read(users.find, check_name(name)) is None

    async def everyone(self) -> list[User]:
        """Return all users, by name."""
        return await self._database.read(users.everyone)

    async def keys(self, user: User) -> list[Key]:
        """Return a user's remembered SSH keys."""
        return await self._database.read(users.keys, user)

    async def key_owner(self, fingerprint: str) -> User | None:
        """Return the user who had this key remembered."""
        return await self._database.read(users.key_owner, fingerprint)

    async def add_key(self, user: User, key: Key) -> None:
        """Let whoever proves to hold `key` in as `user`."""

        def add(tx: Transaction) -> None:
            owner = users.key_owner(tx, key.fingerprint)
            if owner == user:
                return
            if owner:
                raise Refused("That key opens another account. Remove it there first.")
            if len(users.keys(tx, user)) >= self._limits.keys:
                raise Refused(f"An account has at most {self._limits.keys} keys. Remove one.")
            users.add_key(tx, user, replace(key, added_at=time.time()))

        await self._database.write(add)

    async def remove_key(self, user: User, fingerprint: str) -> None:
        """Forget one of a user's keys."""
        await self._database.write(users.remove_key, user, fingerprint)

    def close(self) -> None:
        """Stop the hashing thread."""
        self._hashing.shutdown(wait=False, cancel_futures=True)

    async def _hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, _HASHER.hash, _encode(password))


def check_name(name: str) -> str:
    """Return a name in the form in which it is shown, or raise `Refused`."""
    name = unicodedata.normalize("NFC", name.strip())
    if len(name) not in NAME_LENGTH:
        raise Refused(f"A name has {NAME_LENGTH[0]} to {NAME_LENGTH[-1]} characters.", "name")
    for place, char in enumerate(name):
        kind = unicodedata.category(char)
        is_letter = kind[0] == "L" or kind == "Nd" or (kind in ("Mn", "Mc") and place > 0)
        is_hidden = any(word in unicodedata.name(char, "") for word in _INVISIBLE)
        if is_hidden or not (is_letter or char in "_-."):
            shown = "a hidden character" if is_hidden or not char.isprintable() else quoted(char)
            raise Refused(f"Use letters, digits, _ - or . and not {shown}.", "name")
    return name


def check_password(password: str) -> str:
    """Return a password that may be used, or raise `Refused`."""
    if len(password) not in PASSWORD_LENGTH:
        shortest, longest = PASSWORD_LENGTH[0], PASSWORD_LENGTH[-1]
        raise Refused(f"A password has {shortest} to {longest} characters.", "password")
    return password


def _nobody_called(name: str) -> Refused:
    return Refused(f"Nobody here is called {name}.", "name", Cause.NOT_FOUND)


def _encode(password: str) -> bytes:
    # Keyboards differ in how they spell an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def _verify(stored: str, password: str) -> bool:
    try:
        return _HASHER.verify(stored, _encode(password))
    except (VerificationError, InvalidHashError):
        return False
