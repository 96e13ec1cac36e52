"""Complaints that wait for a moderator, even if both their people have gone.

One that has been dealt with is deleted.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from parlour.store import audit, users
from parlour.store.backend import Transaction
from parlour.store.chat import ChatLine
from parlour.store.users import Role, User, user_topic

_NAME_OF = """COALESCE((SELECT name FROM users WHERE id = reports.{0}),
                       (SELECT name FROM removed_users WHERE id = reports.{0}))"""
_REPORTER, _SUBJECT = _NAME_OF.format("user_id"), _NAME_OF.format("subject_id")
_FROM = """FROM reports WHERE NOT EXISTS (
               SELECT 1 FROM users WHERE id = reports.subject_id AND role = ?)"""


@dataclass(frozen=True, slots=True)
class Quote:
    """A line as it stood when it was reported, which outlasts the chat."""

    name: str
    text: str
    is_reported: bool


@dataclass(frozen=True, slots=True)
class Report:
    """One player's complaint about another. `room` is the lobby, or a table's code."""

    id: str
    reporter: str
    subject: str
    room: str
    reason: str
    made_at: float
    context: tuple[Quote, ...]


def add(
    tx: Transaction,
    reporter: User,
    subject: User,
    room: str,
    line: int,
    reason: str,
    context: Sequence[ChatLine],
) -> bool:
    """Store a report, or return False if the same player's still waits. Line 0 stands for none."""
    quotes = json.dumps([(each.user.name, each.text, each.number == line) for each in context])
    sql = "INSERT INTO reports VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    values = secrets.token_hex(4), reporter.id, subject.id, room, line, reason, quotes, tx.now()
    _tell_moderators(tx)
    return bool(tx.run(sql, *values))


def waiting(tx: Transaction, most: int, *, is_for_host: bool) -> list[Report]:
    """Return the oldest reports. Those about a moderator are for the host alone."""
    sql = f"""SELECT id, {_REPORTER}, {_SUBJECT}, room, reason, made_at, context {_FROM}
              ORDER BY made_at LIMIT ?"""
    return [
        Report(id, by, about, room, reason, at, tuple(Quote(*each) for each in json.loads(quotes)))
        for id, by, about, room, reason, at, quotes in tx.rows(sql, _hidden(is_for_host), most)
    ]


def count(tx: Transaction, *, is_for_host: bool) -> int:
    """Return how many wait."""
    return int(tx.value(f"SELECT COUNT(*) {_FROM}", _hidden(is_for_host)))


def subject_of(tx: Transaction, id: str) -> str | None:
    """Return the name of whoever a report is about."""
    name: str | None = tx.value(f"SELECT {_SUBJECT} FROM reports WHERE id = ?", id)
    return name


def uphold(tx: Transaction, subject: User) -> None:
    """Move all the reports about a user to the audit log."""
    sql = f"SELECT {_REPORTER}, reason, context FROM reports WHERE subject_id = ? ORDER BY made_at"
    for by, reason, quotes in tx.rows(sql, subject.id):
        said = (f"“{text}”" for _, text, is_reported in json.loads(quotes) if is_reported)
        audit.add(tx, by, audit.Deed.REPORT, subject.name, " ".join([reason, *said]).strip())
    close(tx, subject)


def close(tx: Transaction, subject: User, id: str | None = None) -> None:
    """Delete one report about a user, or all of them."""
    sql = "DELETE FROM reports WHERE subject_id = ? AND id = COALESCE(?, id)"
    if tx.run(sql, subject.id, id):
        _tell_moderators(tx)


def _hidden(is_for_host: bool) -> str:
    return "" if is_for_host else Role.MODERATOR.value


def _tell_moderators(tx: Transaction) -> None:
    for each in users.with_role(tx, Role.MODERATOR):
        tx.signal(user_topic(each.id))
