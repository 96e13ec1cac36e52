"""The form for finding a person: a clock, and whether the game is rated."""

from collections import Counter

from textual.app import ComposeResult
from textual.widgets import Static

from parlour.core.text import listed
from parlour.games.catalog import find_preset
from parlour.hall import Refused
from parlour_tui.commands.command import Reply
from parlour_tui.commands.finding import seek
from parlour_tui.commands.terms import Stakes
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.new_game.terms_fields import clock_field, stakes_field
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action

_BUSY_FROM = 11
"""With fewer people online, an offer by the day is likelier to be taken than a live one."""


async def open_seek(room: Room) -> None:
    """Take a fitting offer for the chosen game, or leave one."""
    if find_preset(room.context.preset).seats[-1] == 1:
        raise Refused("That game is for one. Press Enter to play it.")
    if reply := await room.ask(SeekDialog(room.context)):
        await room.follow(reply)
        room.tell(" ".join(reply.lines))


class SeekDialog(Dialog[Reply]):
    """The terms of a seek. They start as those that most people are waiting with."""

    AUTO_FOCUS = "Picker"

    def __init__(self, context: UserContext) -> None:
        self._preset = find_preset(context.preset)
        keys = "↑↓ field · ←→ change · Enter find · Esc back"
        super().__init__(f"Find a person for {self._preset.title}", keys)
        self._user_context = context

    def compose_body(self) -> ComposeResult:
        session = self._user_context.session
        lobby, own = session.lobby.latest, {table.code for table in session.tables.all}
        waiting = Counter(
            (str(table.clock or ""), table.is_rated)
            for table in lobby.open
            if table.preset == self._preset.name and table.code not in own
        ).most_common(4)
        usual = "5+3" if len(lobby.online) >= _BUSY_FROM else "3d"
        clock, is_rated = waiting[0][0] if waiting else (usual, True)
        offers = listed(
            f"{count} at {clock or 'no clock'} {'rated' if is_rated else 'casual'}"
            for (clock, is_rated), count in waiting
        )
        nobody = "Nobody is waiting. An offer by the day stays open while you are away."
        yield Static(f"Waiting now: {offers}." if offers else nobody, classes="about")
        if not self._preset.keeps_own_time:
            yield clock_field(clock)
        yield stakes_field(is_rated)

    def actions(self) -> list[Action]:
        return [Action("Find", "submit"), Action("Back", "cancel")]

    async def submit(self) -> None:
        values = self.values()
        clock = values.get("clock") or None
        stakes = Stakes(preset=self._preset.name, clock=clock, rated=values["rated"])
        self.close(await seek(self._user_context, stakes))
