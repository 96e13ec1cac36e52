"""Bans and silences, which outlast their accounts. One that has run out counts as none."""

from dataclasses import dataclass
from enum import StrEnum, auto

from parlour.store.backend import Transaction
from parlour.store.users import User, user_topic

_IN_FORCE = "(ends_at IS NULL OR ends_at > ?)"


class SanctionKind(StrEnum):
    """What a sanction keeps someone from: coming in, or speaking."""

    BAN = auto()
    SILENCE = auto()


@dataclass(frozen=True, slots=True)
class Sanction:
    """A ban or a silence. An `ends_at` of None is for good."""

    kind: SanctionKind
    reason: str
    ends_at: float | None
    is_hosts: bool
    """Whether the host imposed it, so that no moderator may change it."""


def put(tx: Transaction, user: User, sanction: Sanction, address: str | None = None) -> None:
    """Impose a sanction in place of any of its kind. A ban may cover an address."""
    lift(tx, user, sanction.kind)
    terms = sanction.kind.value, sanction.reason, sanction.ends_at, address, int(sanction.is_hosts)
    tx.run("INSERT INTO sanctions VALUES (?, ?, ?, ?, ?, ?)", user.id, *terms)


def lift(tx: Transaction, user: User, kind: SanctionKind) -> None:
    """End a sanction."""
    tx.run("DELETE FROM sanctions WHERE user_id = ? AND kind = ?", user.id, kind.value)
    tx.signal(user_topic(user.id))


def find(tx: Transaction, user: User, kind: SanctionKind) -> Sanction | None:
    """Return a user's sanction of this kind."""
    sql = "SELECT reason, ends_at, is_hosts FROM sanctions WHERE user_id = ? AND kind = ? AND "
    row = tx.row(sql + _IN_FORCE, user.id, kind.value, tx.now())
    return Sanction(kind, row[0], row[1], bool(row[2])) if row else None


def banned_address(tx: Transaction, user: User) -> str | None:
    """Return the address that a user's ban covers."""
    sql = f"SELECT address FROM sanctions WHERE user_id = ? AND kind = ? AND {_IN_FORCE}"
    address: str | None = tx.value(sql, user.id, SanctionKind.BAN.value, tx.now())
    return address


def covers(tx: Transaction, address: str) -> bool:
    """Whether anybody's ban covers an address."""
    sql = f"SELECT 1 FROM sanctions WHERE address = ? AND {_IN_FORCE}"
    return tx.row(sql, address, tx.now()) is not None
