"""Asking somebody to a table, and who may."""

from enum import StrEnum, auto

from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import Limits, throttle
from parlour.hall.moderation.standing import require_clear, require_member
from parlour.store import members, results, users
from parlour.store.backend import Transaction
from parlour.store.sanctions import SanctionKind
from parlour.store.users import User


class Challengers(StrEnum):
    """Whom a player takes challenges from. It is their setting `challengers`."""

    ANYONE = auto()
    KNOWN = auto()
    """Those with whom they have finished a game."""
    NOBODY = auto()


def invite(tx: Transaction, by: User, user: User, code: str, limits: Limits) -> None:
    """Put a table on a user's list, or raise `Refused`. One who has muted the asker never hears.

    Every challenge, invitation, rematch and loaded game reaches another player through here.
    """
    _require_welcome(tx, by, user)
    throttle(tx, f"invite {by.id}", limits.invitations, "invitations", "name")
    members.invite(tx, user.id, code, by=by.id)


def invite_if_welcome(tx: Transaction, by: User, user: User, code: str, limits: Limits) -> None:
    """Invite a user if that is allowed. If not, they can still come by the table's code."""
    try:
        _require_welcome(tx, by, user)
    except Refused:
        return
    invite(tx, by, user, code, limits)


def _require_welcome(tx: Transaction, by: User, user: User) -> None:
    if by == user:
        raise Refused("That is you. Name another player.", "name")
    require_member(tx, by)
    require_clear(tx, by, SanctionKind.SILENCE)
    if user in users.muted(tx, by):
        raise Refused(f"You have muted {user.name}. Unmute them first.", "name", Cause.NOT_ALLOWED)
    chosen = (users.settings(tx, user) or {}).get("challengers")
    if chosen == Challengers.NOBODY:
        raise Refused(f"{user.name} takes no challenges.", "name", Cause.NOT_ALLOWED)
    if chosen == Challengers.KNOWN and not results.have_met(tx, by.id, user.id):
        message = f"{user.name} takes challenges only from past opponents."
        raise Refused(message, "name", Cause.NOT_ALLOWED)
