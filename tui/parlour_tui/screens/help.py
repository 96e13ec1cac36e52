"""How to play what is in view, and every key that works there."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from parlour_tui.boards.view import KeyHint
from parlour_tui.drawing.lettering import pad
from parlour_tui.widgets.dialog import Dialog

EVERYWHERE = (
    KeyHint("[ ]", "Go to the tab before, or after"),
    KeyHint("G", "Go to the next game that waits for you"),
    KeyHint("Esc", "Go to the lobby"),
    KeyHint("Ctrl+Q", "Quit. Your games wait for you"),
)


class HelpDialog(Dialog[None]):
    """A few paragraphs, and a table of keys."""

    DEFAULT_CLASSES = "-wide"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,enter,q", "cancel"),
        Binding("k,w", "scroll(-1)"),
        Binding("j,s", "scroll(1)"),
    ]

    def __init__(self, title: str, paragraphs: Sequence[str], keys: Iterable[KeyHint]) -> None:
        super().__init__(title, "↑↓ scroll · Esc back")
        self._paragraphs = paragraphs
        self._keys = list(keys)

    def compose_body(self) -> ComposeResult:
        rows = (
            Content.assemble((pad(key, 9), "bold $accent"), action[:1].upper() + action[1:])
            for key, action in self._keys
        )
        with VerticalScroll():
            yield Static("\n\n".join(self._paragraphs) + "\n", markup=False)
            yield Static(Content("\n").join(rows))

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)
