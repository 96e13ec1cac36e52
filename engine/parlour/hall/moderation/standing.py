"""What a ban or a silence refuses, and the words in which its person is told."""

from parlour.core.durations import lasting
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused
from parlour.store import sanctions, users
from parlour.store.backend import Transaction
from parlour.store.sanctions import Sanction, SanctionKind
from parlour.store.users import Role, User

_WORDS = {SanctionKind.BAN: "banned", SanctionKind.SILENCE: "silenced"}
_CAUSES = {SanctionKind.BAN: Cause.BANNED, SanctionKind.SILENCE: Cause.SILENCED}


def require_clear(tx: Transaction, user: User, kind: SanctionKind) -> None:
    """Refuse, with its reason, a user who is under a sanction of this kind."""
    if sanction := sanctions.find(tx, user, kind):
        raise Refused(f"You are {describe(sanction, tx.now())}", code=_CAUSES[kind])


def require_member(tx: Transaction, user: User) -> None:
    """Refuse a user who is banned or deleted. Their sessions may not have heard of it yet."""
    if users.role(tx, user.id) is None:
        raise Refused("Your account is deleted.", code=Cause.NOT_ALLOWED)
    require_clear(tx, user, SanctionKind.BAN)


def require_moderator(tx: Transaction, caller: Caller) -> None:
    """Refuse anyone who is not a moderator at this moment."""
    caller.require_open()
    require_member(tx, caller.user)
    if users.role(tx, caller.user.id) is not Role.MODERATOR:
        raise Refused("Only a moderator can do that.", code=Cause.NOT_ALLOWED)


def describe(sanction: Sanction, now: float) -> str:
    """Finish the sentence "You are". It gives the time left, which needs no time zone."""
    left = None if sanction.ends_at is None else sanction.ends_at - now
    return with_reason(f"{_WORDS[sanction.kind]} {lasting(left)}", sanction.reason)


def with_reason(words: str, reason: str) -> str:
    """End a sentence, with a moderator's reason if they gave one."""
    return f"{words}: {reason}" if reason else f"{words}."
