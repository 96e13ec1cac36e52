"""The boards that a player has designed or imported."""

import asyncio
from dataclasses import replace as replace_fields
from typing import Any

from parlour.core.text import clean
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Refused
from parlour.hall.library.readers import board_format, read_board
from parlour.hall.library.stored import StoredFiles, check_file_name, free_name
from parlour.store.user_files import StoredFile
from parlour.store.users import fold


class Boards:
    """What a board is, and how it is written, is its game's business: see `BoardFormat`."""

    def __init__(self, files: StoredFiles, compute: Compute, user_id: str) -> None:
        self._files = files
        self._compute = compute
        self._user_id = user_id

    async def entries(self) -> list[StoredFile]:
        """Return each board's name and a few words on it, newest first."""
        return await self._files.items()

    async def read(self, data: bytes, source: str, name: str = "") -> Any:
        """Return the reading of a board's file. `name` is for a board that has none."""
        return await self._compute.read(self._user_id, read_board, data, source, None, name)

    async def load(self, name: str) -> Any:
        """Return the board with this name, in whatever case it is typed."""
        names = [item.name for item in await self.entries()]
        if name not in names:
            name = next((each for each in names if fold(each) == fold(name)), name)
        return (await self.read((await self._files.read(name)).encode(), name)).board

    async def keep(self, board: Any, *, replace: bool = False) -> str:
        """Keep a board under its own name, and return that."""
        form = await asyncio.to_thread(board_format)
        about, text = form.describe(board), form.dump(board)
        return await self._files.put(board.name, about, text, replace=replace)

    async def keep_as(self, name: str | None, board: Any, *, replace: bool = False) -> str:
        """Keep a board under `name`, or else under a free name like its own, and return which."""
        taken = set((await asyncio.to_thread(board_format)).built_in)
        if name and fold(name) in taken:
            raise Refused(f"{clean(name)} is a built-in board. Give another name.")
        if not replace:
            taken |= {each.name for each in await self.entries()}
        name = check_file_name(name or free_name(board.name, taken))
        return await self.keep(replace_fields(board, name=name), replace=replace)

    async def delete(self, name: str) -> None:
        """Delete a board."""
        await self._files.remove(name)
