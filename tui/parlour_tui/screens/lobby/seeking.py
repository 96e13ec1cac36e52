"""The form for finding a person: a clock, and whether the game is rated."""

from collections import Counter

from parlour.core.text import listed
from parlour.games.catalog import find_preset
from parlour.hall import Refused
from parlour_tui.commands.command import Reply
from parlour_tui.commands.finding import seek
from parlour_tui.commands.terms import Stakes
from parlour_tui.screens.context import Room
from parlour_tui.screens.new_game.terms_fields import clock_field, stakes_field
from parlour_tui.widgets.form import Form, Values

_BUSY_FROM = 11
"""With fewer people online, an offer by the day is likelier to be taken than a live one."""
_NOBODY = "Nobody is waiting. An offer by the day stays open while you are away."


async def open_seek(room: Room) -> None:
    """Take or leave an offer for the chosen game, starting from the terms that most wait with."""
    session, preset = room.context.session, find_preset(room.context.preset)
    if preset.seats[-1] == 1:
        raise Refused("That game is for one. Press Enter to play it.")
    lobby, own = session.lobby.latest, {table.code for table in session.tables.all}
    waiting = Counter(
        (str(table.clock or ""), table.is_rated)
        for table in lobby.open
        if table.preset == preset.name and table.code not in own
    ).most_common(4)
    usual = "5+3" if len(lobby.online) >= _BUSY_FROM else "3d"
    clock, is_rated = waiting[0][0] if waiting else (usual, True)
    offers = listed(
        f"{count} at {clock or 'no clock'} {'rated' if is_rated else 'casual'}"
        for (clock, is_rated), count in waiting
    )

    async def find(values: Values) -> Reply:
        clock = values.get("clock") or None
        return await seek(
            room.context, Stakes(preset=preset.name, clock=clock, rated=values["rated"])
        )

    fields = [*([] if preset.keeps_own_time else [clock_field(clock)]), stakes_field(is_rated)]
    about = f"Waiting now: {offers}." if offers else _NOBODY
    form = Form(f"Find a person for {preset.title}", "Find", fields, find, about=about)
    if reply := await room.ask(form):
        await room.follow(reply)
        room.tell(" ".join(reply.lines))
