"""Talking, and choosing not to listen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from parlour.hall import CHAT_LENGTH, Session, fold
from parlour_tui.screens.context import Room
from parlour_tui.widgets.dialog import Prompt
from parlour_tui.widgets.fields import TextBox

_KEYS = " Enter send  Esc back"


class ChatInput(Widget):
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
    """List everyone who is online, to mute one of them or to hear one again."""
    session = room.context.session

    async def switch(name: str) -> str:
        was_muted = any(fold(user.name) == fold(name.strip()) for user in session.account.muted)
        user = await session.account.set_muted(name, not was_muted)
        return f"You hear {user.name} again." if was_muted else f"{user.name} is muted."

    muted = {user.name: f"{user.name} (muted)" for user in session.account.muted}
    about = "Name or pick a player to hide their chat and invitations, or to hear them again."
    offers = others_online(session) | dict(sorted(muted.items()))
    if done := await room.ask(Prompt("Who is here", "Mute", switch, about=about, offers=offers)):
        room.tell(done)


def others_online(session: Session) -> dict[str, str]:
    """Return the names to offer in a prompt, since not everyone can type every script."""
    return {name: name for name in session.lobby.online if name != session.user.name}
