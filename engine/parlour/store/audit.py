"""The log of all that moderators and the host have done. It holds names as they then were."""

from dataclasses import dataclass
from enum import StrEnum, auto

from parlour.store.backend import Transaction


class Deed(StrEnum):
    """What was done."""

    BAN = auto()
    BAN_WITH_ADDRESS = auto()
    UNBAN = auto()
    SILENCE = auto()
    UNSILENCE = auto()
    KICK = auto()
    PURGE = auto()
    REPORT = auto()
    """A player's, which has led to a sanction. Its note has the line, while chat is kept."""
    DISMISS = auto()
    ADD = auto()
    PASSWORD = auto()
    ROLE = auto()
    RENAME = auto()
    REMOVE = auto()
    INVITE = auto()
    UNINVITE = auto()
    ANNOUNCE = auto()
    SEAT = auto()
    CORRECT = auto()
    """Of a tournament's result. Any organiser can do this, and the next two."""
    WITHDRAW = auto()
    CANCEL = auto()


@dataclass(frozen=True, slots=True)
class AuditEntry:
    """One thing that a moderator did or, where `moderator` is None, the host.

    `seconds` is how long it holds, if not for good. A player who deletes their own account stands
    as that entry's `moderator`.
    """

    done_at: float
    moderator: str | None
    deed: Deed
    subject: str
    seconds: float | None
    note: str


def add(
    tx: Transaction,
    moderator: str | None,
    deed: Deed,
    subject: str = "",
    note: str = "",
    seconds: float | None = None,
) -> None:
    """Log a deed."""
    number = (tx.value("SELECT MAX(number) FROM audit") or 0) + 1
    sql = "INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?)"
    tx.run(sql, number, tx.now(), moderator, deed.value, subject, seconds, note)


def latest(tx: Transaction, most: int, deed: Deed | None = None) -> list[AuditEntry]:
    """Return the last entries, or the last of one deed, newest first."""
    where, values = ("WHERE deed = ?", [deed.value]) if deed else ("", [])
    sql = f"""SELECT done_at, moderator, deed, subject, seconds, note FROM audit {where}
              ORDER BY number DESC LIMIT ?"""
    rows = tx.rows(sql, *values, most)
    return [AuditEntry(at, by, Deed(done), *rest) for at, by, done, *rest in rows]


def forget_reported_words(tx: Transaction, before: float) -> int:
    """Erase the notes of the reports that were dealt with before a time, and count them."""
    sql = "UPDATE audit SET note = '' WHERE deed = ? AND note != '' AND done_at < ?"
    return tx.run(sql, Deed.REPORT.value, before)
