"""Asking somebody to a table, and who may."""

from enum import StrEnum, auto

from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import Limits, throttle
from parlour.store import members, results, users
from parlour.store.backend import Transaction
from parlour.store.users import User


class Challengers(StrEnum):
    """Whom a player takes challenges from. It is their setting `challengers`."""

    ANYONE = auto()
    KNOWN = auto()
    """Those with whom they have finished a game."""
    NOBODY = auto()


def require_welcome(tx: Transaction, by: User, user: User) -> None:
    """Refuse unless `user` takes challenges and invitations from `by`."""
    if by == user:
        raise Refused("That is you. Name another player.", "name")
    chosen = (users.settings(tx, user) or {}).get("challengers")
    if chosen == Challengers.NOBODY:
        raise Refused(f"{user.name} takes no challenges.", "name", Cause.NOT_ALLOWED)
    if chosen == Challengers.KNOWN and not results.have_met(tx, by.id, user.id):
        message = f"{user.name} takes challenges only from past opponents."
        raise Refused(message, "name", Cause.NOT_ALLOWED)


def invite(tx: Transaction, by: User, user: User, code: str, limits: Limits) -> None:
    """Put a table on a user's list. One who has muted the asker never hears of it."""
    throttle(tx, f"invite {by.id}", limits.invitations, "invitations", "name")
    members.invite(tx, user.id, code, by=by.id)
