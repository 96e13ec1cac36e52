"""Saying something, in any room."""

import asyncio
from random import Random
from typing import Any

from parlour.core.match import Match
from parlour.core.options import layouts
from parlour.core.text import clean_prose
from parlour.hall.caller import Caller
from parlour.hall.config import Chat
from parlour.hall.errors import Cause, Refused
from parlour.hall.limits import CHAT_LENGTH, throttle
from parlour.hall.moderation.standing import require_clear, require_member
from parlour.hall.services import Services
from parlour.store import chat
from parlour.store.backend import Transaction
from parlour.store.sanctions import SanctionKind
from parlour.store.users import Role


def require_voice(tx: Transaction, hall: Services, caller: Caller) -> None:
    """Refuse somebody whose words may reach nobody just now."""
    caller.require_open()
    require_member(tx, caller.user)
    if _mode(hall, caller) is Chat.OFF:
        raise Refused("The host has turned chat off.", code=Cause.NOT_ALLOWED)
    require_clear(tx, caller.user, SanctionKind.SILENCE)


def say(tx: Transaction, hall: Services, caller: Caller, text: str, room: str, ply: int) -> bool:
    """Add a line to a room's chat, as plain text. Return whether there was anything to add."""
    user, mode = caller.user, _mode(hall, caller)
    require_voice(tx, hall, caller)
    if len(text) > CHAT_LENGTH:
        raise Refused(f"A line of chat has at most {CHAT_LENGTH} characters.", code=Cause.LIMIT)
    if line := clean_prose(text).strip():
        rate = hall.limits.slow_chat if mode is Chat.SLOW else hall.limits.chat
        throttle(tx, f"chat {mode} {user.id}", rate, "lines at once")
        chat.add(tx, room, user, line, ply)
    return bool(line)


async def fit_to_show(hall: Services, caller: Caller, match: Match[Any]) -> Match[Any]:
    """Return a match for a table. While chat is off, a player's own board loses its name."""
    if _mode(hall, caller) is not Chat.OFF:
        return match
    game, rules = match.game, match.game.rules()
    for layout in layouts(game.options):
        board = rules.get(layout.key)
        if isinstance(board, dict) and str(board.get("name")).lower() not in layout.values:
            rules[layout.key] = {key: value for key, value in board.items() if key != "name"}
    if rules != game.rules():
        match = match.branch()
        match.game = await asyncio.to_thread(game.from_rules, game.players, rules, Random())
    return match


def _mode(hall: Services, caller: Caller) -> Chat:
    """Chat is never off or slow for a moderator."""
    return Chat.ON if caller.role is Role.MODERATOR else hall.config.chat
