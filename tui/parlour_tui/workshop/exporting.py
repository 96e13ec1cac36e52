"""Taking a board out as TOML: to a file at this machine, or as text to copy from afar."""

import asyncio
import os.path
import re
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from parlour.core.text import clean
from parlour.files.disk import write_atomically
from parlour.games.ladders.board import Board
from parlour.games.ladders.files import dump_board
from parlour.hall import Occupied
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.help import Guide
from parlour_tui.screens.paths import typed_path
from parlour_tui.screens.saving import replacing_if_repeated
from parlour_tui.screens.shell import Presented, Shell
from parlour_tui.widgets.footer import StatusLine
from parlour_tui.widgets.form import prompt
from parlour_tui.workshop.screen import WorkshopScreen

_HOW = "Copy this into a file: press Enter, or drag with Shift held."


async def export_board(screen: WorkshopScreen, board: Board) -> None:
    """Hand a board over."""
    text = dump_board(board)
    name = "-".join(re.findall(r"\w+", board.name.lower())) or "board"
    if browser := screen.context.client.browser:
        await browser.download(f"{name}.toml", text)
        screen.tell(f"Downloaded {name}.toml")
        return
    if not screen.context.client.is_local:
        await screen.ask(CopyScreen(screen.context, text))
        return

    async def write(typed: str, replaces: bool) -> Path:
        path = typed_path(typed)
        if not replaces and await asyncio.to_thread(os.path.isfile, path):  # Path's can raise.
            raise Occupied("That file exists.")
        await asyncio.to_thread(write_atomically, path, text)
        return path.absolute()

    form = prompt("Export as TOML", "Path", replacing_if_repeated(write), value=f"{name}.toml")
    if path := await screen.ask(form):
        screen.tell(f"Exported to {clean(str(path))}")


class CopyScreen(Shell[None]):
    """Text with nothing beside it, so that a selection picks up no border."""

    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, context: UserContext, text: str) -> None:
        super().__init__(context)
        self._text = text

    def compose(self) -> ComposeResult:
        yield from (VerticalScroll(Static(self._text, markup=False)), self.footer)

    def present(self) -> Presented:
        return Presented(StatusLine(_HOW), [KeyHint("↑↓", "scroll")])

    def guide(self) -> Guide:
        return Guide("A board as text", [_HOW])

    @command("Enter", shown=Shown.FIRST)
    def _copy(self) -> str:
        """Put the text on your clipboard."""
        self.app.copy_to_clipboard(self._text)
        return "Sent to your clipboard, if your terminal allows."

    @command("Esc", shown=Shown.FIRST)
    def _back(self) -> None:
        """Go back to the boards."""
        self.close()
