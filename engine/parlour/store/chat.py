"""What has been said in each room: the lobby, a table, a tournament or a conversation."""

import time
from dataclasses import dataclass

from parlour.store.backend import Row, Transaction
from parlour.store.users import User, agenda_topic

LOBBY_ROOM = "lobby"
LINES_SHOWN = 100
AFRESH = "afresh"
"""Follows a room's signal when lines that have been read there have changed."""

_LINES = """SELECT number, user_id, name, text, ply, said_at FROM chat
            WHERE room = ? AND text != ''"""
_LARGEST_NUMBER = 2**31 - 1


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
    """Name the signal that somebody has spoken in a room."""
    return f"chat {room}"


def add(tx: Transaction, room: str, user: User, text: str, ply: int) -> None:
    """Store a line."""
    number = (tx.value("SELECT MAX(number) FROM chat WHERE room = ?", room) or 0) + 1
    sql = "INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?)"
    tx.run(sql, room, number, user.id, user.name, text, ply, time.time())
    tx.signal(chat_topic(room))


def after(tx: Transaction, room: str, number: int = 0) -> list[ChatLine]:
    """Return the lines that follow line `number`, or as many of the last as are shown."""
    sql = f"{_LINES} AND number > ? ORDER BY number DESC LIMIT ?"
    return _lines(tx.rows(sql, room, number, LINES_SHOWN))


def find_line(tx: Transaction, room: str, user: User, number: int | None) -> int | None:
    """Return `number` if that line is a user's, or with None, the number of their latest."""
    if number is not None and not 0 < number <= _LARGEST_NUMBER:
        return None
    sql = "SELECT MAX(number) FROM chat WHERE user_id = ? AND room = ? AND number BETWEEN ? AND ?"
    found: int | None = tx.value(sql, user.id, room, number or 0, number or _LARGEST_NUMBER)
    return found


def around(tx: Transaction, room: str, number: int, earlier: int, later: int) -> list[ChatLine]:
    """Return a line, with so many of those on each side of it."""
    before = f"{_LINES} AND number <= ? ORDER BY number DESC LIMIT ?"
    after = f"{_LINES} AND number > ? ORDER BY number LIMIT ?"
    return _lines(tx.rows(before, room, number, earlier + 1) + tx.rows(after, room, number, later))


def purge(tx: Transaction, user: User) -> None:
    """Erase all that a user has said."""
    _erase(tx, "user_id = ?", user.id)


def rename(tx: Transaction, user: User, name: str) -> None:
    """Put a user's lines under their new name."""
    _signal_change(tx, "user_id = ?", user.id)
    tx.run("UPDATE chat SET name = ? WHERE user_id = ?", name, user.id)


def erase_old(tx: Transaction, since: float, before: float, most: int) -> int:
    """Erase at most `most` of the lines that were said between two times, and count them."""
    sql = "SELECT room, number FROM chat WHERE text != '' AND said_at >= ? AND said_at < ? LIMIT ?"
    lines = tx.rows(sql, since, before, most)
    for room, number in lines:
        _erase(tx, "room = ? AND number = ?", room, number)
    return len(lines)


def _lines(rows: list[Row]) -> list[ChatLine]:
    return [ChatLine(n, User(id, name), *rest) for n, id, name, *rest in sorted(rows)]


def _erase(tx: Transaction, where: str, *keys: object) -> None:
    _signal_change(tx, where, *keys)
    # While a room exists its last row stays, blank, so that no other line gets that number.
    sql = f"""DELETE FROM chat WHERE {where} AND (
                  number < (SELECT MAX(number) FROM chat others WHERE others.room = chat.room)
                  OR room != ? AND NOT EXISTS (SELECT 1 FROM tables WHERE code = chat.room)
                  AND NOT EXISTS (SELECT 1 FROM tournaments WHERE code = chat.room)
                  AND NOT EXISTS (SELECT 1 FROM conversations c WHERE c.room = chat.room))"""
    tx.run(sql, *keys, LOBBY_ROOM)
    tx.run(f"UPDATE chat SET user_id = '', name = '', text = '' WHERE {where}", *keys)


def _signal_change(tx: Transaction, where: str, *keys: object) -> None:
    for (room,) in tx.rows(f"SELECT DISTINCT room FROM chat WHERE {where}", *keys):
        tx.signal(f"{chat_topic(room)} {AFRESH}")
        for (user_id,) in tx.rows("SELECT user_id FROM conversations WHERE room = ?", room):
            tx.signal(agenda_topic(user_id))
