"""Theme, colours, pace and bell, each shown as soon as it is picked."""

import msgspec
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup

from parlour.hall import Challengers, Pace, Writers
from parlour_tui.drawing.look import Depth
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.lobby.preview import Preview
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, Picker, TextBox
from parlour_tui.widgets.styled_app import styled
from parlour_tui.wording.times import find_zone

_DEPTHS: dict[Depth | None, str] = {
    Depth.TRUE: "true",
    Depth.EXTENDED: "256",
    Depth.BASIC: "16",
    Depth.NONE: "none",
}
_CHALLENGERS = {
    Challengers.ANYONE: "anyone",
    Challengers.KNOWN: "past rivals",
    Challengers.NOBODY: "nobody",
}
_SWITCH = {False: "off", True: "on"}
_DRAWING: dict[bool | None, str] = {False: "full", True: "ASCII"}


async def open_settings(room: Room) -> None:
    """Show the settings."""
    if await room.ask(SettingsDialog(room.context)):
        room.tell("Your settings are kept.")


class SettingsDialog(Dialog[bool]):
    """Enter keeps what is picked, and Escape puts everything back."""

    DEFAULT_CLASSES = "-wide"

    def __init__(self, context: UserContext) -> None:
        actions = Action("Keep", "submit"), Action("Undo", "cancel")
        super().__init__("Settings", "↑↓ field · ←→ change · Enter keep · Esc undo", actions)
        self._user_context = context

    def compose_body(self) -> ComposeResult:
        context, now = self._user_context, self._user_context.preferences
        themes = {name: palette.title for name, palette in context.themes.palettes.items()}
        depths = {None: f"auto ({_DEPTHS[context.client.depth]})", **_DEPTHS}
        drawing = {None: f"auto ({_DRAWING[context.client.ascii]})", **_DRAWING}
        skipped = context.themes.problems if context.client.is_local else []
        about = "It colours the boards too."
        if context.look.depth is not Depth.TRUE:
            about = "Themes are at their best in true colour. Try it under Colours."
        about = skipped[0] if skipped else about
        rows = (
            ("theme", "Theme", themes, about),
            ("depth", "Colours", depths, "Try true first. If the board looks wrong, try 256."),
            ("ascii", "Drawing", drawing, "ASCII suits fonts without braille, or wide symbols."),
            ("pace", "Pace", {p: p.value for p in Pace}, "How fast moves show, and bots reply."),
            ("bell", "Bell", _SWITCH, "Rings when a game begins to wait for you."),
            ("notice", "Notice", _SWITCH, "A desktop notice at the same times."),
            ("challengers", "Challenges", _CHALLENGERS, "Who may challenge or invite you."),
            ("writers", "Messages", {w: w.value for w in Writers}, "Who may write to you."),
        )
        fields = [
            Field(key, label, Picker(choices, getattr(now, key)), about)
            for key, label, choices, about in rows
        ]
        about = "Your time zone, for chat and history: a city such as Paris, or +5:30."
        fields.append(Field("zone", "Time zone", TextBox(now.zone, longest=40), about))
        yield HorizontalGroup(VerticalGroup(*fields[:4]), VerticalGroup(*fields[4:]))
        yield Preview()

    def on_picker_changed(self, event: Picker.Changed) -> None:
        context, field = self._user_context, event.picker.parent
        trial = msgspec.structs.replace(context.preferences, **self.values())
        styled(self).set_look(trial.look(context.client, context.themes.palettes))
        if isinstance(field, Field) and field.key == "bell" and trial.bell:
            self.app.bell()

    async def submit(self) -> None:
        find_zone(self.values()["zone"])
        if self.values()["pace"] != self._user_context.preferences.pace:
            self._user_context.pace_asked = None
        await self._user_context.prefer(**self.values())
        self.close(True)

    def action_cancel(self) -> None:
        styled(self).set_look(self._user_context.look)
        super().action_cancel()
