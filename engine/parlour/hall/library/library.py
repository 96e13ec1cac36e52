"""All that one player keeps in the hall."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from parlour.hall.compute.pools import Compute
from parlour.hall.library.boards import Boards
from parlour.hall.library.readers import SaveText, read_upload
from parlour.hall.library.saves import DatabaseSaves, FolderSaves, Saves
from parlour.hall.library.stored import StoredFiles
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
        self._compute = compute
        self._user_id = user.id
        saves = StoredFiles(database, limits, user, FileKind.SAVE)
        boards = StoredFiles(database, limits, user, FileKind.BOARD)
        self.saves = DatabaseSaves(saves, compute, user.id)
        self.boards = Boards(boards, compute, user.id)

    def saves_in(self, folder: Path) -> Saves:
        """Return the saves in a folder, for a player who sits at this machine."""
        return FolderSaves(folder, self._compute, self._user_id)

    async def import_file(
        self,
        data: bytes,
        source: str,
        *,
        name: str | None = None,
        replace: bool = False,
        rules: Mapping[str, object] | None = None,
        preset: str | None = None,
        game: int | None = None,
        encoding: str | None = None,
    ) -> Imported:
        """Keep a game in any format, or a board that plays under `rules`, whichever `data` is.

        `preset` is for a bare list of moves, and `game` picks among several in one file.
        With no `name` it gets a free one, unless that very save is kept already. Without
        `replace`, a name in use is `Occupied`.
        """
        found = await self._compute.read(
            self._user_id, read_upload, data, source, rules or {}, preset, game, encoding
        )
        if isinstance(found, SaveText):
            name = await self.saves.keep_as(name, found, replace=replace)
            players = tuple(player.name for player in found.heading.players)
            return Imported(name, players, found.notes)
        name = await self.boards.keep_as(name, found.board, replace=replace)
        return Imported(name, notes=found.notes)
