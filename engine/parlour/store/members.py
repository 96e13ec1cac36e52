"""Which tables each user has to do with, and which of them are open in tabs.

A row goes once its table has ended and its tab is closed, so these lists stay short however many
games have been played.
"""

import time
from dataclasses import dataclass
from enum import StrEnum

from parlour.store import tables
from parlour.store.backend import Transaction
from parlour.store.records import TableRecord
from parlour.store.users import User, user_topic


class TableRole(StrEnum):
    """What a user is to a table."""

    PLAYER = "player"
    WATCHER = "watcher"
    INVITED = "invited"


@dataclass(frozen=True, slots=True)
class Membership:
    """One of a user's tables."""

    code: str
    record: TableRecord | None
    """None if it cannot be read."""
    role: TableRole
    has_tab: bool


def audience_topic(code: str) -> str:
    """Name the signal that somebody has opened or closed a tab at a table."""
    return f"audience {code}"


def put(tx: Transaction, user_id: str, code: str, role: TableRole) -> None:
    """Give a user a tab at a table, in this role."""
    sql = """INSERT INTO members SELECT id, ?, ?, 1, ? FROM users WHERE id = ?
             ON CONFLICT (user_id, code) DO UPDATE SET role = excluded.role, has_tab = 1"""
    tx.run(sql, code, role.value, time.time(), user_id)
    _signal(tx, user_id, code)


def invite(tx: Transaction, user_id: str, code: str, by: str) -> None:
    """Invite a user, unless they are there already or have muted the one who asks."""
    if not tx.row("SELECT 1 FROM mutes WHERE user_id = ? AND muted_id = ?", user_id, by):
        sql = """INSERT INTO members SELECT id, ?, ?, 0, ? FROM users WHERE id = ?
                 ON CONFLICT DO NOTHING"""
        tx.run(sql, code, TableRole.INVITED.value, time.time(), user_id)
        tx.signal(user_topic(user_id))


def close_tab(tx: Transaction, user_id: str, code: str) -> None:
    """Note that a user has no tab at a table, though they still play there."""
    tx.run("UPDATE members SET has_tab = 0 WHERE user_id = ? AND code = ?", user_id, code)
    _signal(tx, user_id, code)


def remove(tx: Transaction, user_id: str, code: str) -> None:
    """Take a table off a user's list."""
    tx.run("DELETE FROM members WHERE user_id = ? AND code = ?", user_id, code)
    _signal(tx, user_id, code)


def withdraw_invitations(tx: Transaction, code: str) -> None:
    """Drop the invitations to a table that has ended."""
    sql = "SELECT user_id FROM members WHERE code = ? AND role = ?"
    for (user_id,) in tx.rows(sql, code, TableRole.INVITED.value):
        remove(tx, user_id, code)


def of_user(tx: Transaction, user_id: str) -> list[Membership]:
    """Return a user's tables, oldest first."""
    sql = """SELECT code, record, role, has_tab FROM members JOIN tables USING (code)
             WHERE user_id = ? ORDER BY since, code"""
    return [
        Membership(code, tables.decode(text), TableRole(role), bool(has_tab))
        for code, text, role, has_tab in tx.rows(sql, user_id)
    ]


def at_table(tx: Transaction, code: str) -> set[str]:
    """Return the ids of all who have a table on their list: to play, to watch, or as invited."""
    return {user_id for (user_id,) in tx.rows("SELECT user_id FROM members WHERE code = ?", code)}


def audience(tx: Transaction, code: str) -> tuple[User, ...]:
    """Return those who have a tab at a table, online or not, in the order in which they came."""
    sql = """SELECT id, name FROM members JOIN users ON id = user_id
             WHERE code = ? AND has_tab = 1 ORDER BY since"""
    return tuple(User(*row) for row in tx.rows(sql, code))


def _signal(tx: Transaction, user_id: str, code: str) -> None:
    tx.signal(user_topic(user_id))
    tx.signal(audience_topic(code))
