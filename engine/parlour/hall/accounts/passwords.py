"""Checking, hashing and drawing passwords and codes."""

import asyncio
import re
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from parlour.hall.errors import Refused
from parlour.hall.limits import PASSWORD_LENGTH

# OWASP's argon2id settings. The library's own take 64 MiB a login, which a busy server feels.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_EASILY_READ = "abcdefghjkmnpqrstuvwxyz23456789"

FEWEST_GUESSES = 10**6
"""What a chosen password must stand up to, as zxcvbn counts guesses."""
# zxcvbn tries every way of reading signs as letters, which can take seconds. With only this much of
# a password, and without these rare stand-ins, it takes a twentieth of a second at worst.
_JUDGED_LENGTH = 32
_RARE_SIGNS = str.maketrans("{[<|+", "~`^_=")


class Hasher:
    """A thread for hashing passwords, so that a crowd of logins waits and play does not."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "hashing")

    async def hash(self, password: str) -> str:
        """Return the hash of a password."""
        loop, data = asyncio.get_running_loop(), _encode(password)
        return await loop.run_in_executor(self._thread, _HASHER.hash, data)

    async def require_strong(self, password: str, name: str, hall_name: str, key: str) -> None:
        """Refuse a password that would soon be guessed for that account."""
        loop, words = asyncio.get_running_loop(), [name, hall_name, "parlour"]
        if await loop.run_in_executor(self._thread, _is_weak, check_password(password, key), words):
            raise Refused("That is easy to guess. Try three unrelated words.", key)

    async def matches(self, stored: str, password: str) -> bool:
        """Whether a hash is of this password."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, _verify, stored, password)

    def close(self) -> None:
        """Stop the thread."""
        self._thread.shutdown(wait=False, cancel_futures=True)


def check_password(password: str, key: str = "password") -> str:
    """Return a password of a length that may be used, or raise `Refused`."""
    if len(password) not in PASSWORD_LENGTH:
        shortest, longest = PASSWORD_LENGTH[0], PASSWORD_LENGTH[-1]
        raise Refused(f"A password has {shortest} to {longest} characters.", key)
    return password


def new_code() -> str:
    """Draw 39 bits that can be copied from paper, such as "kq7m-x4hp"."""
    return "-".join("".join(secrets.choice(_EASILY_READ) for _ in range(4)) for _ in range(2))


def tidy_invite(code: str) -> str:
    """Return a code as it is stored, however it was typed."""
    return "".join(filter(_EASILY_READ.__contains__, code[:40].lower()))


def _is_weak(password: str, names: list[str]) -> bool:
    from zxcvbn import zxcvbn  # Its lists of words take 14 MB.

    words = []
    for name in names:
        parts = re.findall(r"[^\W\d_]+", name := unicodedata.normalize("NFKC", name))
        words += [name, "".join(parts), " ".join(parts), *parts]
    judged = unicodedata.normalize("NFKC", password)[:_JUDGED_LENGTH].translate(_RARE_SIGNS)
    return bool(zxcvbn(judged, words)["guesses"] < FEWEST_GUESSES)


def _encode(password: str) -> bytes:
    # Keyboards differ in how they spell an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def _verify(stored: str, password: str) -> bool:
    try:
        return _HASHER.verify(stored, _encode(password))
    except (VerificationError, InvalidHashError):
        return False
