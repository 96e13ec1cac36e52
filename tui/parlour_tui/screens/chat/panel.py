"""The open chat: a line to type in, under what has been said."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, Static

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.text import JOINERS, clean
from parlour.hall import CODE_PATTERN, ChatLine, Refused, TableHandle
from parlour_tui.commands.people import say
from parlour_tui.screens.chat.log import ChatLog, Reader
from parlour_tui.screens.context import Room
from parlour_tui.widgets.fields import TextBox
from parlour_tui.widgets.footer import press_key
from parlour_tui.widgets.menu import Menu

_LONGEST_DRAFT = 5000
"""A paste that is too long to send is kept, to be cut down."""
_PAGE = 10


async def open_chat(room: Room) -> None:
    """Open the chat of the lobby, or of the table in view."""
    room.talk()


class _Draft(TextBox):
    """Keeps joiners, which Textual takes for control keys, and every line of a paste."""

    def replace(self, text: str, start: int, end: int) -> None:
        kept = "".join(char if char in JOINERS else clean(char) for char in text[:_LONGEST_DRAFT])
        Input.replace(self, kept[: _LONGEST_DRAFT - len(self.value)], start, end)

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in JOINERS:
            self.replace(event.character, *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        self.replace(" ".join(filter(None, event.text.splitlines())), *self.selection)


class ChatPanel(Widget):
    """The open chat, in the footer's place. At a table, the board stays until one reads back."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", f"move(-{_PAGE})"),
        Binding("pagedown", f"move({_PAGE})"),
    ]

    def __init__(self, room: Room, table: TableHandle | None, reader: Reader) -> None:
        super().__init__()
        self.log_view = ChatLog("Chat at this table" if table else "Chat", reader)
        self._room = room
        self._table = table
        self._draft = _Draft(longest=_LONGEST_DRAFT)
        self._keys = Static(markup=False, classes="keys")
        self._problem = ""

    @property
    def is_full(self) -> bool:
        """Whether it needs the whole screen."""
        return self._table is None or self.log_view.chosen is not None

    def compose(self) -> ComposeResult:
        yield from (self.log_view, Static(" Say", classes="label"), self._draft, self._keys)

    def on_mount(self) -> None:
        self.screen.set_focus(self._draft)
        if self._table is None:
            self._unsubscribe = self._room.context.session.lobby.subscribe_to_chat(self._room.wake)

    def on_unmount(self) -> None:
        if self._table is None:
            self._unsubscribe()

    def catch_up(self, lines: Sequence[ChatLine], news: str) -> None:
        """Show the latest lines, and beside the keys any `news` that the footer would have had."""
        self.log_view.show(lines)
        self.set_class(self.is_full, "-full")
        keys = "Enter send  ↑ read back  Esc close"
        if line := self.log_view.chosen:
            code = CODE_PATTERN.search(line.text)
            verb = f"open {code[0]}" if code else f"about {line.user.name}"
            keys = f"↑↓ line  Enter {verb}  Esc close"
        text = f" {self._problem}" if self._problem else f" {keys}    {news}"
        if text != self._keys.content:
            self._keys.update(text, layout=False)

    def on_click(self, event: events.Click) -> None:
        """Answer a tap on the keys that are named below the line."""
        words = str(self._keys.content)
        if event.widget is self._keys and not event.y:
            start = words.rfind("  ", 0, event.x + 1) + 1
            press_key(self.app, (words[start:].split() or [""])[0].removesuffix("↓"))

    def action_move(self, step: int) -> None:
        self.log_view.move(step)
        self._room.wake()

    def action_close(self) -> None:
        self._room.close_chat()

    def on_input_changed(self) -> None:
        if self._problem or self.log_view.chosen:
            self._problem = ""
            self.log_view.choose(None)
            self._room.wake()

    def on_input_submitted(self) -> None:
        if self.log_view.chosen:
            self.on_chat_log_picked()
        else:
            self._room.do(self._say())

    def on_chat_log_picked(self) -> None:
        if line := self.log_view.chosen:
            self._room.do(self._open(line))

    async def _open(self, line: ChatLine) -> None:
        """Show a line's speaker, or offer that beside the table or tournament that it names."""
        from parlour_tui.screens.profile import open_profile

        room, name = self._room, line.user.name
        codes = {code: f"Open {code}" for code in CODE_PATTERN.findall(line.text)}
        code = (
            await room.ask(Menu(f"{name}'s line", {**codes, "": f"About {name}"})) if codes else ""
        )
        if code:
            room.close_chat()
            await room.obey(f"watch {code}")
        elif code is not None:
            await open_profile(room, name, line)

    def _is_move(self, text: str) -> bool:
        if not (self._table and (view := self._table.view).to_play) or view.game.timed:
            return False
        with suppress(IllegalMove):
            game, seat = view.game, view.to_play[0]
            game.check_move(view.state, seat, game.read_move(view.state, seat, text, Random(0)))
            return True
        return False

    async def _say(self) -> None:
        room, text = self._room, self._draft.value
        try:
            if text.lstrip().startswith("/"):
                await room.obey(text)
            elif self._is_move(text) and not self._problem:  # It may be a card, and a secret.
                raise Refused("That is a move. To play it, press Esc first. To say it, Enter.")
            else:
                await say(room.context, self._table, text)
        except ParlourError as error:
            self._problem = str(error)
        else:
            self._problem = ""
            if self._draft.is_attached:  # A command may have led elsewhere.
                self._draft.value = ""
