"""A chat in a box of its own: messages between two players, or a tournament's talk."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from parlour.hall import CHAT_LENGTH, CODE_PATTERN, ChatLine, Refused
from parlour_tui.screens.chat.log import ChatLog, Reader
from parlour_tui.screens.context import UserContext
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, TextBox


class Conversation(Dialog[str]):
    """Lines of chat over a line to type in. It closes with a command, if one is typed or picked."""

    DEFAULT_CLASSES = "-wide"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(
        self,
        context: UserContext,
        title: str,
        lines: Sequence[ChatLine],
        send: Callable[[str], Awaitable[object]],
        report: Callable[..., Awaitable[object]],
    ) -> None:
        """`report` is called with a name, and the number of a `line`."""
        actions = Action("Send", "submit"), Action("Report", "report"), Action("Close", "cancel")
        super().__init__(title, "Enter send · ↑ read back · Esc close", actions)
        self._me = context.session.user
        self._lines, self._send, self._report = lines, send, report
        read_to = lines[-1].number if lines else 0
        self._log = ChatLog("Chat", Reader(self._me, context.zone, read_to))
        self._draft = TextBox(longest=5 * CHAT_LENGTH)

    def compose_body(self) -> ComposeResult:
        yield from (self._log, Field("text", "Say", self._draft))

    def on_mount(self) -> None:
        self.show(self._lines)

    def show(self, lines: Sequence[ChatLine]) -> None:
        """Change the lines."""
        self._lines = lines
        if self._log.is_attached:
            self._log.show(lines)

    def action_move(self, step: int) -> None:
        self._log.move(step)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._log.choose(None)

    def on_chat_log_picked(self) -> None:
        if code := self._log.chosen and CODE_PATTERN.search(self._log.chosen.text):
            self.close(f"watch {code[0]}")

    async def submit(self) -> None:
        if self._log.chosen:
            self.on_chat_log_picked()
        elif (text := self._draft.value.strip()).startswith("/"):
            self.close(text)
        elif text:
            await self._send(text)
            self._draft.value = ""

    def action_report(self) -> None:
        async def report() -> None:
            others = [each for each in self._lines if each.user.id != self._me.id]
            if (line := self._log.chosen or next(reversed(others), None)) is None:
                raise Refused("Nobody else has written here.")
            await self._report(line.user.name, line=line.number)
            self.note(f"The moderators have that line of {line.user.name}'s, and those around it.")

        self.do(report())
