"""Accounts as they are stored: names, password hashes, SSH keys, settings and mutes."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from parlour.store.backend import Transaction
from parlour.store.names import fold as fold
from parlour.store.names import likeness_key, unaccented_key

DELETED = "(deleted)"
"""What somebody is called once their account has gone. No name can have brackets."""


class Role(StrEnum):
    """What an account is to the hall."""

    PLAYER = auto()
    MODERATOR = auto()
    BOT = auto()
    """A program plays it."""


@dataclass(frozen=True, slots=True)
class User:
    """Someone with an account."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Key:
    """A remembered SSH key. Its SHA-256 fingerprint is all that is needed to know it again."""

    fingerprint: str
    kind: str
    added_at: float = 0.0


def user_topic(user_id: str) -> str:
    """Name the signal that a user's account, or the list of their tables, has changed."""
    return f"user {user_id}"


def agenda_topic(user_id: str) -> str:
    """Name the signal that a user's friends, unread messages or homework have changed."""
    return f"agenda {user_id}"


def add(tx: Transaction, user: User, password_hash: str) -> bool:
    """Store a new account, unless its name is taken."""
    sql = """INSERT INTO users (id, name, folded_name, likeness, unaccented, password_hash)
             VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
    return tx.run(sql, user.id, *_spellings(user.name), password_hash) == 1


def rename(tx: Transaction, user: User, name: str) -> None:
    """Give an account a name that is free."""
    sql = "UPDATE users SET name = ?, folded_name = ?, likeness = ?, unaccented = ? WHERE id = ?"
    tx.run(sql, *_spellings(name), user.id)


def role(tx: Transaction, user_id: str) -> Role | None:
    """Return a user's role, or None if the account is gone."""
    found = tx.value("SELECT role FROM users WHERE id = ?", user_id)
    return Role(found) if found else None


def set_role(tx: Transaction, user: User, role: Role) -> None:
    """Change a user's role."""
    tx.run("UPDATE users SET role = ? WHERE id = ?", role.value, user.id)
    tx.signal(user_topic(user.id))


def with_role(tx: Transaction, role: Role) -> list[User]:
    """Return the moderators, or the bots."""
    sql = "SELECT id, name FROM users WHERE role != 'player' AND role = ?"
    return [User(*row) for row in tx.rows(sql, role.value)]


def find(tx: Transaction, name: str) -> User | None:
    """Return the user called `name`."""
    row = tx.row("SELECT id, name FROM users WHERE folded_name = ?", fold(name))
    return User(*row) if row else None


def everyone(tx: Transaction, role: Role | None = None) -> list[User]:
    """Return all users, or all who have a role, by name."""
    sql = "SELECT id, name FROM users WHERE role = COALESCE(?, role) ORDER BY folded_name"
    return [User(*row) for row in tx.rows(sql, role and role.value)]


def remove(tx: Transaction, user: User) -> None:
    """Delete an account with all that is its own, but for its reports and sanctions."""
    tx.run("DELETE FROM users WHERE id = ?", user.id)
    tx.signal(user_topic(user.id))


def seen_at(tx: Transaction, user: User) -> float | None:
    """Return when a user last came or went, if that is known."""
    return tx.value("SELECT seen_at FROM users WHERE id = ?", user.id) or None


def password_hash(tx: Transaction, user: User) -> str | None:
    """Return a user's password hash, or None if the account is gone."""
    found: str | None = tx.value("SELECT password_hash FROM users WHERE id = ?", user.id)
    return found


def set_password_hash(
    tx: Transaction, user: User, password_hash: str, *, is_one_time: bool = False
) -> None:
    """Replace a user's password hash."""
    sql = "UPDATE users SET password_hash = ?, is_password_one_time = ? WHERE id = ?"
    tx.run(sql, password_hash, int(is_one_time), user.id)


def is_password_one_time(tx: Transaction, user: User) -> bool:
    """Whether a user's password is good only for choosing another."""
    return bool(tx.value("SELECT is_password_one_time FROM users WHERE id = ?", user.id))


def settings(tx: Transaction, user: User) -> dict[str, object] | None:
    """Return what a user has chosen, or None if the account is gone."""
    text = tx.value("SELECT settings FROM users WHERE id = ?", user.id)
    return None if text is None else dict(json.loads(text))


def set_settings(tx: Transaction, user: User, chosen: Mapping[str, object]) -> None:
    """Change some of what a user has chosen. Another session may have changed the rest."""
    text = json.dumps({**(settings(tx, user) or {}), **chosen})
    tx.run("UPDATE users SET settings = ? WHERE id = ?", text, user.id)


def add_key(tx: Transaction, user: User, key: Key) -> None:
    """Remember a key that nobody has."""
    sql = "INSERT INTO user_keys SELECT ?, id, ?, ? FROM users WHERE id = ?"
    tx.run(sql, key.fingerprint, key.kind, key.added_at, user.id)


def remove_key(tx: Transaction, user: User, fingerprint: str) -> bool:
    """Forget one of a user's keys, and return whether they had it."""
    sql = "DELETE FROM user_keys WHERE user_id = ? AND fingerprint = ?"
    return bool(tx.run(sql, user.id, fingerprint))


def remove_keys(tx: Transaction, user: User) -> None:
    """Forget all of a user's keys."""
    tx.run("DELETE FROM user_keys WHERE user_id = ?", user.id)


def keys(tx: Transaction, user: User) -> list[Key]:
    """Return a user's keys, oldest first."""
    sql = "SELECT fingerprint, kind, added_at FROM user_keys WHERE user_id = ? ORDER BY added_at"
    return [Key(*row) for row in tx.rows(sql, user.id)]


def key_owner(tx: Transaction, fingerprint: str) -> User | None:
    """Return the user who has this key."""
    sql = "SELECT id, name FROM users JOIN user_keys ON user_id = id WHERE fingerprint = ?"
    row = tx.row(sql, fingerprint)
    return User(*row) if row else None


def set_muted(tx: Transaction, user: User, other: User, muted: bool) -> None:
    """Hide another user's chat and invitations from `user`, or show them again."""
    if muted:
        sql = """INSERT INTO mutes SELECT a.id, b.id FROM users a, users b
                 WHERE a.id = ? AND b.id = ? ON CONFLICT DO NOTHING"""
        tx.run(sql, user.id, other.id)
    else:
        tx.run("DELETE FROM mutes WHERE user_id = ? AND muted_id = ?", user.id, other.id)
    tx.signal(user_topic(user.id))


def shunned(tx: Transaction, user_id: str) -> set[str]:
    """Return the ids of those whom a user has muted, or who have muted them."""
    sql = """SELECT muted_id FROM mutes WHERE user_id = ?
             UNION SELECT user_id FROM mutes WHERE muted_id = ?"""
    return {other for (other,) in tx.rows(sql, user_id, user_id)}


def muted(tx: Transaction, user: User) -> frozenset[User]:
    """Return those whom a user has muted."""
    sql = "SELECT id, name FROM users JOIN mutes ON muted_id = id WHERE user_id = ?"
    return frozenset(User(*row) for row in tx.rows(sql, user.id))


def _spellings(name: str) -> tuple[str, str, str, str]:
    return name, fold(name), likeness_key(name), unaccented_key(name)
