"""How a browser comes back without a password: by a ticket, or by a cookie that is a key.

A ticket stays in one tab, and carries a session on after a broken link. It works once, and only
if nobody has ended that session. A cookie is set only for a player who asks to be remembered.
"""

import hashlib
import hmac
import re
import secrets
import time

from parlour.hall import BROWSER, Key

TICKET_SECONDS = 15 * 60
COOKIE_SECONDS = 400 * 24 * 3600  # No browser keeps one for longer.

_TICKET = re.compile(r"(?P<login>[0-9a-f]+)\.(?P<until>[0-9]{1,12})\.[0-9a-f]{64}")
_TOKEN = re.compile(r"[0-9a-f]{64}")


def ticket_for(login_id: str, secret: bytes) -> str:
    """Return a ticket that lasts for `TICKET_SECONDS`."""
    return _signed(login_id, int(time.time() + TICKET_SECONDS), secret)


def login_of(ticket: str, secret: bytes) -> str | None:
    """Return the id of the login that a ticket is for, if it is ours and has not run out."""
    if (found := _TICKET.fullmatch(ticket)) and (until := int(found["until"])) > time.time():
        is_ours = hmac.compare_digest(ticket, _signed(found["login"], until, secret))
        return found["login"] if is_ours else None
    return None


def new_token() -> str:
    """Return the value for a new cookie."""
    return secrets.token_hex(32)


def key_of(token: str) -> Key | None:
    """Return the key that a cookie's value stands for. The hall stores only its hash."""
    if not _TOKEN.fullmatch(token):
        return None
    return Key(f"{BROWSER}:{hashlib.sha256(token.encode()).hexdigest()}", BROWSER)


def _signed(login_id: str, until: int, secret: bytes) -> str:
    claim = f"{login_id}.{until}"
    return f"{claim}.{hmac.digest(secret, claim.encode(), 'sha256').hex()}"
