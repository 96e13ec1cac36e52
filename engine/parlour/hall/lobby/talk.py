"""Saying something, in the lobby or at a table."""

from parlour.core.text import clean_prose
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import CHAT_LENGTH, Limits, throttle
from parlour.store import chat
from parlour.store.backend import Transaction
from parlour.store.users import User


def say(tx: Transaction, user: User, text: str, room: str, ply: int, limits: Limits) -> None:
    """Add a line to a room's chat, as plain text."""
    if len(text) > CHAT_LENGTH:
        raise Refused(f"A line of chat has at most {CHAT_LENGTH} characters.", code=Cause.LIMIT)
    if line := clean_prose(text).strip():
        throttle(tx, f"chat {user.id}", limits.chat, "lines at once")
        chat.add(tx, room, user, line, ply)
