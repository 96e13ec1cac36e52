"""Taking a board out as TOML: to a file at this machine, or as text to copy from afar."""

import asyncio
import os.path
import re
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from parlour.core.text import clean
from parlour.files.disk import write_atomically
from parlour.games.ladders.board import Board
from parlour.games.ladders.files import dump_board
from parlour.hall import Occupied
from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.paths import typed_path
from parlour_tui.widgets.footer import Footer, Mood, StatusLine
from parlour_tui.widgets.prompt import Prompt
from parlour_tui.workshop.screen import WorkshopScreen

_KEYS = KeyHint("C", "copy"), KeyHint("Arrows", "scroll"), KeyHint("Esc", "back")


async def export_board(screen: WorkshopScreen, board: Board) -> None:
    """Hand a board over. A file that is there already is replaced only on a second Enter."""
    text, warned_of = dump_board(board), None
    if not screen.room.context.client.is_local:
        await screen.ask(CopyScreen(text))
        return

    def write(typed: str) -> Path:
        nonlocal warned_of
        path = typed_path(typed)
        if path != warned_of and os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
            warned_of = path
            raise Occupied("That file exists. Change the path, or press Enter to replace it.")
        write_atomically(path, text)
        return path.absolute()

    name = "-".join(re.findall(r"\w+", board.name.lower())) or "board"
    prompt = Prompt(
        "Export as TOML",
        "Path",
        lambda typed: asyncio.to_thread(write, typed),
        value=f"{name}.toml",
    )
    if path := await screen.ask(prompt):
        screen.tell(f"Exported to {clean(str(path))}")


class CopyScreen(ModalScreen[None]):
    """Text with nothing beside it, so that a selection picks up no border."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q", "leave"),
        Binding("c,C", "copy"),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._footer = Footer()

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text, markup=False))
        yield self._footer

    def on_mount(self) -> None:
        self._footer.show(
            StatusLine("Copy this into a file: press C, or drag with Shift held."), _KEYS
        )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._text)
        self._footer.show(
            StatusLine("Sent to your clipboard, if your terminal allows.", Mood.GOOD), _KEYS
        )

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss()
