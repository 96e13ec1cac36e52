"""All that one player keeps in the hall."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from parlour.files.saves import looks_like_save, parse_match
from parlour.hall.compute.pools import Compute
from parlour.hall.library.boards import Boards
from parlour.hall.library.saves import DatabaseSaves, FolderSaves, Saves
from parlour.hall.library.stored import StoredFiles, free_name
from parlour.hall.limits import Limits
from parlour.store.database import Database
from parlour.store.user_files import FileKind
from parlour.store.users import User


@dataclass(frozen=True, slots=True)
class Imported:
    """What an upload was kept as."""

    name: str
    players: tuple[str, ...] = ()
    """Those of a game. A board has none."""
    notes: tuple[str, ...] = ()
    """What was assumed or passed over in reading it."""


class Library:
    """A player's saves and boards. Nobody else can reach them."""

    def __init__(self, database: Database, limits: Limits, compute: Compute, user: User) -> None:
        self.saves = DatabaseSaves(StoredFiles(database, limits, user, FileKind.SAVE))
        self.boards = Boards(StoredFiles(database, limits, user, FileKind.BOARD))

    def saves_in(self, folder: Path) -> Saves:
        """Return the saves in a folder, for a player who sits at this machine."""
        return FolderSaves(folder)

    async def import_file(
        self,
        data: bytes,
        source: str,
        *,
        name: str | None = None,
        replace: bool = False,
        rules: Mapping[str, object] | None = None,
    ) -> Imported:
        """Keep a save, or a board that plays under `rules`, whichever `data` is.

        With no `name` it gets a free one. Without `replace`, a name in use is `Occupied`.
        """
        if await asyncio.to_thread(looks_like_save, data):
            match = await asyncio.to_thread(parse_match, data, source)
            taken = [each.name for each in await self.saves.entries()]
            name = name or free_name(match.preset or match.game.key, taken)
            return Imported(await self.saves.save(name, match, replace=replace), match.names)
        reading = await self.boards.read(data, source, rules or {})
        name = await self.boards.keep_as(name, reading.board, replace=replace)
        return Imported(name, notes=reading.notes)
