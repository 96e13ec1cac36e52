"""Whom each user follows, and their messages. A conversation is a room of chat for two."""

from parlour.store import chat
from parlour.store.backend import Transaction
from parlour.store.chat import ChatLine
from parlour.store.users import User, agenda_topic

_NOT_MUTED = "other_id NOT IN (SELECT muted_id FROM mutes WHERE mutes.user_id = c.user_id)"


def set_followed(tx: Transaction, user: User, friend: User, is_followed: bool) -> None:
    """Have a user follow another, or stop."""
    if is_followed:
        tx.run("INSERT INTO follows VALUES (?, ?) ON CONFLICT DO NOTHING", user.id, friend.id)
    else:
        tx.run("DELETE FROM follows WHERE user_id = ? AND friend_id = ?", user.id, friend.id)
    tx.signal(agenda_topic(user.id))


def followed(tx: Transaction, user: User) -> dict[User, float | None]:
    """Return those whom a user follows, by name, each with when they last came or went."""
    sql = """SELECT id, name, seen_at FROM follows JOIN users ON id = friend_id
             WHERE user_id = ? ORDER BY folded_name"""
    return {User(id, name): seen_at or None for id, name, seen_at in tx.rows(sql, user.id)}


def room_of(one: User, other: User) -> str:
    """Name the room in which two users write to each other. No table's code looks like it."""
    return ":".join(sorted((one.id, other.id)))


def open_conversation(tx: Transaction, sender: User, reader: User) -> None:
    """Put two users on each other's lists, and tell the reader's sessions to look."""
    sql = "INSERT INTO conversations VALUES (?, ?, ?, 0) ON CONFLICT DO NOTHING"
    for user, other in ((sender, reader), (reader, sender)):
        tx.run(sql, user.id, other.id, room_of(user, other))
    tx.signal(agenda_topic(reader.id))


def mark_read(tx: Transaction, user: User, other: User, number: int | None = None) -> None:
    """Note that a user has read a conversation up to a line, or with None, to its end."""
    if number is None:
        number = tx.value("SELECT MAX(number) FROM chat WHERE room = ?", room_of(user, other)) or 0
    sql = "UPDATE conversations SET read_to = ? WHERE user_id = ? AND other_id = ? AND read_to < ?"
    if tx.run(sql, number, user.id, other.id, number):
        tx.signal(agenda_topic(user.id))


def unread(tx: Transaction, user: User) -> list[ChatLine]:
    """Return the oldest messages that a user has not read, but for muted players'."""
    sql = f"""SELECT number, other_id, name, text, said_at FROM conversations c
              JOIN chat ON chat.room = c.room AND number > read_to AND chat.user_id = other_id
              WHERE c.user_id = ? AND {_NOT_MUTED} ORDER BY number, said_at LIMIT ?"""
    rows = tx.rows(sql, user.id, chat.LINES_SHOWN)
    return [ChatLine(n, User(id, name), text, said_at=at) for n, id, name, text, at in rows]


def correspondents(tx: Transaction, user: User, most: int) -> list[User]:
    """Return those with whom a user has messages, the latest first, but for muted players."""
    sql = f"""SELECT id, users.name FROM conversations c JOIN users ON id = other_id
              JOIN chat ON chat.room = c.room AND text != ''
              WHERE c.user_id = ? AND {_NOT_MUTED}
              GROUP BY id, users.name ORDER BY MAX(said_at) DESC LIMIT ?"""
    return [User(*row) for row in tx.rows(sql, user.id, most)]
