"""The list of friends and conversations, and each conversation."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

from parlour.core.errors import ParlourError
from parlour_tui.screens.club.conversation import Conversation
from parlour_tui.screens.context import Room
from parlour_tui.screens.players import ask_for_player
from parlour_tui.widgets.menu import Menu
from parlour_tui.widgets.row_list import Row
from parlour_tui.widgets.sheet import Sheet
from parlour_tui.wording.friends import whereabouts

_ABOUT = "Follow somebody to see when they are here, and what they are playing."
_BUTTONS = {" follow": "Follow", " write": "Write"}
"""Their keys begin with a space, as no name can."""


async def open_friends(room: Room) -> None:
    """List those whom the player follows or writes with, whoever has written first."""
    session = room.context.session
    friends = {each.name: each for each in session.friends.in_view_of(await session.lobby.view())}
    unread = Counter(line.user.name for line in session.agenda.unread)
    names = [*unread, *friends, *(each.name for each in await session.friends.correspondents())]
    rows = [
        Row(
            (
                name,
                f"{unread[name]} new" if name in unread else "",
                whereabouts(friends[name]) if name in friends else "",
            ),
            name,
            name in unread,
        )
        for name in dict.fromkeys(names)
    ]
    columns, about = {"Player": 14, "Messages": 8, "": 0}, "" if friends else _ABOUT
    match await room.ask(Sheet("Friends and messages", columns, rows, about=about, verbs=_BUTTONS)):
        case " follow":
            await room.obey("follow")
        case " write":
            await open_messages(room)
        case str(name) if name in friends and friends[name].games and name not in unread:
            choices = {f"watch {friends[name].games[0].code}": "Watch", f"messages {name}": "Write"}
            if line := await room.ask(Menu(name, choices)):
                await room.obey(line)
        case str(name):
            await open_messages(room, name)


async def open_messages(room: Room, name: str = "") -> None:
    """Show the messages between the player and another, as they come."""
    session = room.context.session
    if not (profile := await ask_for_player(room, "Write to", name)):
        return
    name, has_news = profile.user.name, asyncio.Event()

    async def send(text: str) -> None:
        await session.friends.send(name, text)
        dialog.show(await session.friends.conversation(name))

    async def keep_up() -> None:
        while await has_news.wait():
            has_news.clear()
            if any(line.user.name == name for line in session.agenda.unread):
                with suppress(ParlourError):
                    dialog.show(await session.friends.conversation(name))

    lines, report = (
        await session.friends.conversation(name),
        partial(session.reports.send, is_message=True),
    )
    dialog = Conversation(room.context, f"Messages with {name}", lines, send, report)
    unsubscribe, keeping_up = session.changed.add(has_news.set), asyncio.create_task(keep_up())
    try:
        line = await room.ask(dialog)
    finally:
        unsubscribe()
        keeping_up.cancel()
    if line:
        await room.obey(line)
