"""What has lately been said in the lobby and at each table."""

import time
from dataclasses import dataclass

from parlour.store.backend import Transaction
from parlour.store.users import User

LOBBY_ROOM = "lobby"
LINES_KEPT = 100
AFRESH = "afresh"
"""Follows a room's signal when lines that have been read there have changed."""

# A line's row stays, so that its number is not given to another.
_BLANK = "user_id = '', name = '', text = ''"


@dataclass(frozen=True, slots=True)
class ChatLine:
    """One line of chat. Numbers rise within a room."""

    number: int
    user: User
    text: str
    ply: int = 0
    """At a table, how many moves had been made."""
    said_at: float = 0.0
    """By the wall clock. It is 0 for lines from releases that kept no times."""


def chat_topic(room: str) -> str:
    """Name the signal that somebody has spoken in a room: the lobby, or a table's code."""
    return f"chat {room}"


def add(tx: Transaction, room: str, user: User, text: str, ply: int) -> None:
    """Store a line, and drop the room's oldest."""
    number = (tx.value("SELECT MAX(number) FROM chat WHERE room = ?", room) or 0) + 1
    sql = "INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?)"
    tx.run(sql, room, number, user.id, user.name, text, ply, time.time())
    tx.run("DELETE FROM chat WHERE room = ? AND number <= ?", room, number - LINES_KEPT)
    tx.signal(chat_topic(room))


def after(tx: Transaction, room: str, number: int = 0) -> list[ChatLine]:
    """Return the lines that follow line `number`."""
    sql = """SELECT number, user_id, name, text, ply, said_at FROM chat
             WHERE room = ? AND number > ? AND text != '' ORDER BY number"""
    return [ChatLine(n, User(id, name), *rest) for n, id, name, *rest in tx.rows(sql, room, number)]


def purge(tx: Transaction, user: User) -> None:
    """Erase all that a user has said."""
    _change(tx, _BLANK, (), "user_id = ?", user.id)


def rename(tx: Transaction, user: User, name: str) -> None:
    """Put a user's lines under their new name."""
    _change(tx, "name = ?", (name,), "user_id = ?", user.id)


def erase_old(tx: Transaction, since: float, before: float, most: int) -> int:
    """Erase about `most` of the lines that were said between two times, and count them."""
    old = "text != '' AND said_at >= ? AND said_at < ?"
    rooms = tx.rows(f"SELECT room FROM chat WHERE {old} LIMIT ?", since, before, most)
    return sum(
        _change(tx, _BLANK, (), f"room = ? AND {old}", room, since, before)
        for room in {row[0] for row in rooms}
    )


def _change(tx: Transaction, to: str, values: tuple[str, ...], where: str, *keys: object) -> int:
    for (room,) in tx.rows(f"SELECT DISTINCT room FROM chat WHERE {where}", *keys):
        tx.signal(f"{chat_topic(room)} {AFRESH}")
    return tx.run(f"UPDATE chat SET {to} WHERE {where}", *values, *keys)
