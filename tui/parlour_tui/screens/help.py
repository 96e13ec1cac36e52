"""The page of help: every key that works on a screen, and then how to play."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Static

from parlour_tui.boards.view import KeyHint
from parlour_tui.widgets.dialog import Dialog


class Guide(NamedTuple):
    """What a page of help says."""

    title: str
    paragraphs: Sequence[str]
    keys: Sequence[KeyHint] = ()


class HelpDialog(Dialog[None]):
    """A table of keys, and a few paragraphs."""

    DEFAULT_CLASSES = "-wide"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,enter", "cancel"),
        Binding("k,w", "scroll(-1)"),
        Binding("j,s", "scroll(1)"),
    ]

    def __init__(self, guide: Guide) -> None:
        super().__init__(guide.title, "↑↓ scroll · Esc back")
        self._guide = guide

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            for key, action in self._guide.keys:
                yield HorizontalGroup(
                    Static(key, markup=False, classes="key"),
                    Static(action[:1].upper() + action[1:], markup=False, classes="does"),
                )
            yield Static("\n\n".join(self._guide.paragraphs), markup=False, classes="prose")

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)
