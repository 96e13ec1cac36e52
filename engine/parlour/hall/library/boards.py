"""The boards that a player has designed or imported."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace as replace_fields
from pkgutil import resolve_name
from typing import Any

from parlour.core.listing import BoardFormat
from parlour.core.text import clean
from parlour.games.catalog import LISTINGS
from parlour.hall.errors import Refused
from parlour.hall.library.stored import StoredFiles, check_file_name, free_name
from parlour.store.user_files import StoredFile
from parlour.store.users import fold


class Boards:
    """They are all of one game: the first whose listing names a `BoardFormat`."""

    def __init__(self, files: StoredFiles) -> None:
        self._files = files

    async def entries(self) -> list[StoredFile]:
        """Return each board's name and a few words on it, newest first."""
        return await self._files.items()

    async def read(
        self, data: bytes, source: str, rules: Mapping[str, object] | None = None
    ) -> Any:
        """Return the reading of a board's file, which must play under `rules` if they are given."""
        return await asyncio.to_thread(_read, data, source, rules)

    async def load(self, name: str) -> Any:
        """Return the board with this name, in whatever case it is typed."""
        names = [item.name for item in await self.entries()]
        if name not in names:
            name = next((each for each in names if fold(each) == fold(name)), name)
        return (await self.read((await self._files.read(name)).encode(), name)).board

    async def keep(self, board: Any, *, replace: bool = False) -> str:
        """Keep a board under its own name, and return that."""
        form = await asyncio.to_thread(_format)
        about, text = form.describe(board), form.dump(board)
        return await self._files.put(board.name, about, text, replace=replace)

    async def keep_as(self, name: str | None, board: Any, *, replace: bool = False) -> str:
        """Keep a board under `name`, or else under a free name like its own, and return which."""
        taken = set((await asyncio.to_thread(_format)).built_in)
        if name and fold(name) in taken:
            raise Refused(f"{clean(name)} is a built-in board. Give another name.")
        if not replace:
            taken |= {each.name for each in await self.entries()}
        name = check_file_name(name or free_name(board.name, taken))
        return await self.keep(replace_fields(board, name=name), replace=replace)

    async def delete(self, name: str) -> None:
        """Delete a board."""
        await self._files.remove(name)


def _format() -> BoardFormat:
    name = next(listing.board_format for listing in LISTINGS if listing.board_format)
    form: BoardFormat = resolve_name(name)
    return form


def _read(data: bytes, source: str, rules: Mapping[str, object] | None) -> Any:
    form = _format()
    reading = form.parse(data, source)
    if rules is not None:
        form.check(reading, rules)
    return reading
