"""Talking, and choosing not to listen."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from parlour.core.text import listed
from parlour.hall.limits import CHAT_LENGTH
from parlour.hall.visit import Visit
from parlour.store.users import fold
from parlour_tui.screens.patron import Room
from parlour_tui.widgets.dialog import Prompt
from parlour_tui.widgets.fields import TextBox
from parlour_tui.widgets.menu import Menu

_KEYS = " Enter send  Esc back"


class ChatLine(Widget):
    """Takes the footer's place while a line is being typed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "abandon")]

    class Abandoned(Message):
        """The player has changed their mind."""

    def __init__(self) -> None:
        super().__init__()
        self.box = TextBox(longest=CHAT_LENGTH)
        self._keys = Static(_KEYS, markup=False, classes="keys")

    def compose(self) -> ComposeResult:
        yield from (Static(" Say", classes="label"), self.box, self._keys)

    def on_mount(self) -> None:
        self.screen.set_focus(self.box)

    def show_problem(self, text: str) -> None:
        """Say why the line was not sent. It stays, to be sent again."""
        self._keys.update(f" {text}")

    def action_abandon(self) -> None:
        self.post_message(self.Abandoned())


async def talk(room: Room, _: object) -> None:
    """Open the line for chat."""
    room.talk()


async def mute(room: Room, _: object) -> None:
    """Mute a player, or hear one again."""
    visit = room.patron.visit
    switch = partial(_switch_mute, visit)
    about = "You will not see their chat or their invitations."
    if visit.muted:
        about += f" To undo that, name one of: {listed(sorted(u.name for u in visit.muted), 'or')}."
    if done := await room.ask(Prompt("Mute a player", "Name", switch, about=about)):
        room.tell(done)


async def show_people(room: Room, _: object) -> None:
    """List everyone who is online, which the lobby has no room for on a busy evening."""
    visit = room.patron.visit
    notes = {visit.user: " (you)", **dict.fromkeys(visit.muted, " (muted)")}
    online = {visit.user: None, **dict.fromkeys(visit.hall.presence.online.values())}
    labels = {user: user.name + notes.get(user, "") for user in online}
    user = await room.ask(Menu(f"{len(labels)} online", labels, action="mute or hear again"))
    if user and user != visit.user:
        room.tell(await _switch_mute(visit, user.name))


async def _switch_mute(visit: Visit, name: str) -> str:
    was_muted = any(fold(user.name) == fold(name.strip()) for user in visit.muted)
    user = await visit.set_muted(name, not was_muted)
    return f"You hear {user.name} again." if was_muted else f"{user.name} is muted."
