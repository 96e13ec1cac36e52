"""The list of a player's saved games."""

import asyncio
from datetime import tzinfo
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from parlour.core.match import Match
from parlour.core.text import clean
from parlour.files.saves import load_match
from parlour.hall import SavedGame
from parlour_tui.screens.context import Room, UserContext
from parlour_tui.screens.paths import typed_path
from parlour_tui.widgets.dialog import Confirm, Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.form import prompt
from parlour_tui.widgets.row_list import Row, RowList
from parlour_tui.wording import times
from parlour_tui.wording.tables import title_of


async def open_saved_games(room: Room) -> None:
    """List the saves, and go on with the one that is chosen."""
    if match := await room.ask(SavedGamesDialog(room.context)):
        await room.open_match(match)


class SavedGamesDialog(Dialog[Match[Any]]):
    """Closes with the match that is loaded. A file that cannot be is listed with the reason."""

    DEFAULT_CLASSES = "-wide"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("x,X,delete", "remove")]

    def __init__(self, context: UserContext) -> None:
        self._saves = context.saves
        self._browser, self._library = context.client.browser, context.session.library
        self._zone = context.zone
        from_file = {"Open a file": "open_file"} if context.client.is_local else {}
        from_file = {"Download": "download", "Upload": "upload"} if self._browser else from_file
        actions = buttons({"Delete": "remove", **from_file})
        super().__init__("Saved games", "Enter load · X delete · Tab buttons · Esc back", actions)
        self._list: RowList[SavedGame] = RowList(0, 19, 0, 6)

    def compose_body(self) -> ComposeResult:
        yield self._list

    async def on_mount(self) -> None:
        await self.holding_keys_for(self._read())

    def on_option_list_option_highlighted(self) -> None:
        if saved := self._list.chosen:
            self.note(f"{clean(saved.name)}: {saved.about}" if saved.preset else saved.about)

    async def submit(self) -> None:
        if saved := self._list.chosen:
            self.close(await self._saves.load(saved.name))

    def action_open_file(self) -> None:
        form = prompt("Open a file", "Path", _load_file)
        self.app.push_screen(form, lambda match: self.close(match) if match else None)

    def action_download(self) -> None:
        self.do(self._download())

    def action_upload(self) -> None:
        self.run_worker(self.reporting(self._upload()), group="upload", exclusive=True)

    def action_remove(self) -> None:
        if saved := self._list.chosen:
            self.do(self._delete(saved.name))

    async def _download(self) -> None:
        if self._browser and (saved := self._list.chosen):
            name = f"{saved.name.removesuffix('.toml')}.toml"
            await self._browser.download(name, await self._library.saves.text(saved.name))
            self.note(f"Downloaded {clean(name)}")

    async def _upload(self) -> None:
        if self._browser and (file := await self._browser.upload()):
            kept = await self._library.import_file(file.data, file.name)
            with self._list.prevent(OptionList.OptionHighlighted):  # It would change the note.
                await self._read()
            among = "saves" if kept.players else "boards"
            self.note(" ".join([f'Kept among your {among}, as "{kept.name}".', *kept.notes]))

    async def _delete(self, name: str) -> None:
        if await self.ask(
            Confirm("Delete this save?", f"{clean(name)} cannot be brought back.", "Delete")
        ):
            await self._saves.delete(name)
            await self._read()

    async def _read(self) -> None:
        rows = [Row(_cells(saved, self._zone), saved) for saved in await self._saves.entries()]
        self._list.show(rows or [Row(("Nothing is saved yet. At any table, type /save.",))])


async def _load_file(typed: str) -> Match[Any]:
    return await asyncio.to_thread(load_match, typed_path(typed))


def _cells(saved: SavedGame, zone: tzinfo | None) -> tuple[str, ...]:
    title = title_of(saved.preset) if saved.preset else "cannot be read"
    day = times.date(saved.saved_at, zone)
    return clean(saved.name).removesuffix(".toml"), title, saved.about, day
