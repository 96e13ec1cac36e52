"""Saves and boards that are kept in the database, as the TOML that a file would hold."""

import time
from dataclasses import dataclass
from enum import StrEnum

from parlour.store.backend import Transaction


class FileKind(StrEnum):
    """What a stored file holds."""

    SAVE = "save"
    BOARD = "board"


@dataclass(frozen=True, slots=True)
class StoredFile:
    """One save or board. `about` is enough to list it without reading its body."""

    name: str
    about: str
    stored_at: float


def items(tx: Transaction, user_id: str, kind: FileKind) -> list[StoredFile]:
    """Return a user's files of one kind, newest first."""
    sql = """SELECT name, about, stored_at FROM shelves WHERE user_id = ? AND kind = ?
             ORDER BY stored_at DESC"""
    return [StoredFile(*row) for row in tx.rows(sql, user_id, kind.value)]


def body(tx: Transaction, user_id: str, kind: FileKind, name: str) -> str | None:
    """Return the text that is kept under a name."""
    sql = "SELECT body FROM shelves WHERE user_id = ? AND kind = ? AND name = ?"
    text: str | None = tx.value(sql, user_id, kind.value, name)
    return text


def name_of(tx: Transaction, user_id: str, kind: FileKind, about: str, text: str) -> str | None:
    """Return a name under which this very text is kept."""
    sql = "SELECT MIN(name) FROM shelves WHERE user_id = ? AND kind = ? AND about = ? AND body = ?"
    name: str | None = tx.value(sql, user_id, kind.value, about, text)
    return name


def characters(tx: Transaction, user_id: str) -> int:
    """Return the length of all that a user keeps."""
    return int(tx.value("SELECT SUM(LENGTH(body)) FROM shelves WHERE user_id = ?", user_id) or 0)


def add(tx: Transaction, user_id: str, kind: FileKind, name: str, about: str, text: str) -> None:
    """Keep text under a name that is free."""
    sql = "INSERT INTO shelves SELECT id, ?, ?, ?, ?, ? FROM users WHERE id = ?"
    tx.run(sql, kind.value, name, about, text, time.time(), user_id)


def remove(tx: Transaction, user_id: str, kind: FileKind, name: str) -> None:
    """Delete what is kept under a name."""
    sql = "DELETE FROM shelves WHERE user_id = ? AND kind = ? AND name = ?"
    tx.run(sql, user_id, kind.value, name)
