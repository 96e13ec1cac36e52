"""Asking which player is meant."""

from parlour.hall import Profile
from parlour_tui.commands.arguments import others_online
from parlour_tui.screens.context import Room
from parlour_tui.widgets.form import prompt


async def ask_for_player(room: Room, title: str, name: str, about: str = "") -> Profile | None:
    """Return the profile of the player who is named, or else of one who is typed or picked."""
    find, offers = room.context.session.records.profile, others_online(room.context.session)
    return await (
        find(name) if name else room.ask(prompt(title, "Name", find, about=about, offers=offers))
    )
