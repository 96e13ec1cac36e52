"""Where a player's saved games are kept: in a folder at this machine, or else in the database."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from parlour.core.errors import FileError
from parlour.core.match import Match
from parlour.core.parsing import file_error
from parlour.core.text import clean, counted, listed
from parlour.files import disk
from parlour.files.records import SUFFIXES, open_match
from parlour.files.saves import SAVE_LIMIT, SaveHeading, describe_save
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Occupied, Refused
from parlour.hall.library.readers import SaveText, read_heading, write_save
from parlour.hall.library.stored import StoredFiles, check_file_name

# A text file in the folder is more likely a note than a game.
_LISTED = tuple(suffix for suffix in SUFFIXES if suffix != ".txt")


@dataclass(frozen=True, slots=True)
class SavedGame:
    """One line of a list of saves. For a file that cannot be read, `about` says why."""

    name: str
    preset: str
    about: str
    saved_at: float


class Saves(ABC):
    """A player's saved games. Reading and writing raise `Refused` or `FileError`."""

    def __init__(self, compute: Compute, user_id: str) -> None:
        self._compute = compute
        self._user_id = user_id

    @abstractmethod
    async def entries(self) -> list[SavedGame]:
        """Return the saves, newest first."""

    @abstractmethod
    async def delete(self, name: str) -> None:
        """Delete a save."""

    async def load(self, name: str) -> Match[Any]:
        """Replay a save, or another program's record, through the rules."""
        opened = await self._compute.read(self._user_id, open_match, await self._read(name), name)
        return opened.match

    async def save(self, name: str, match: Match[Any], *, replace: bool = False) -> str:
        """Save a match, and return where. Over anything but its own save, raise `Occupied`."""
        save = await asyncio.to_thread(write_save, match, name)
        return await self._keep(name, save, replace=replace)

    async def _keep(self, name: str, save: SaveText, *, replace: bool) -> str:
        if not replace and await self._exists(name):
            is_same = False
            with suppress(FileError):
                old = await self._read(name)
                heading = await self._compute.read(self._user_id, describe_save, old, name)
                is_same = heading.id == save.heading.id
            if not is_same:
                raise Occupied(f"{clean(name)} holds another game.")
        return await self._write(name, save)

    @abstractmethod
    async def _exists(self, name: str) -> bool: ...

    @abstractmethod
    async def _read(self, name: str) -> bytes: ...

    @abstractmethod
    async def _write(self, name: str, save: SaveText) -> str: ...


class DatabaseSaves(Saves):
    """Saves in the database, for players who must reach no path of the server."""

    def __init__(self, files: StoredFiles, compute: Compute, user_id: str) -> None:
        super().__init__(compute, user_id)
        self._files = files

    async def entries(self) -> list[SavedGame]:
        found = []
        for item in await self._files.items():
            preset, _, about = item.about.partition("\n")
            found.append(SavedGame(item.name, preset, about, item.stored_at))
        return found

    async def delete(self, name: str) -> None:
        await self._files.remove(name)

    async def text(self, name: str) -> str:
        """Return a save as it is stored."""
        return await self._files.read(name)

    async def keep_as(self, name: str | None, save: SaveText, *, replace: bool = False) -> str:
        """Keep a save under `name`, or else once only under a free name, and return which."""
        if name:
            return await self._keep(name, save, replace=replace)
        preset, about = _summarise(save.heading)
        return await self._files.put_once(preset, f"{preset}\n{about}", save.text)

    async def _exists(self, name: str) -> bool:
        return check_file_name(name) in [item.name for item in await self._files.items()]

    async def _read(self, name: str) -> bytes:
        return (await self._files.read(name)).encode()

    async def _write(self, name: str, save: SaveText) -> str:
        about = "\n".join(_summarise(save.heading))
        return await self._files.put(name, about, save.text, replace=True)


class _File(NamedTuple):
    path: Path
    saved_at: float
    size: int


class FolderSaves(Saves):
    """Saves and records as files. A bare name is in the folder, and a path is taken as it is."""

    def __init__(self, folder: Path, compute: Compute, user_id: str) -> None:
        super().__init__(compute, user_id)
        self._folder = folder
        self._known: dict[_File, SavedGame] = {}

    async def entries(self) -> list[SavedGame]:
        known = {}
        for file in await asyncio.to_thread(self._list):
            known[file] = self._known.get(file) or await self._entry(file)
        self._known = known
        return sorted(known.values(), key=lambda each: (-each.saved_at, each.name))

    async def delete(self, name: str) -> None:
        try:
            await asyncio.to_thread(self._path(name).unlink, missing_ok=True)
        except OSError as error:
            raise file_error(name, f"cannot be deleted: {error.strerror}.") from error

    async def _keep(self, name: str, save: SaveText, *, replace: bool) -> str:
        if self._path(name).suffix.lower() != ".toml":  # No record is ever written over.
            name = f"{name.strip()}.toml"
        return await super()._keep(name, save, replace=replace)

    async def _exists(self, name: str) -> bool:
        with suppress(OSError):  # Writing will say what is wrong.
            return await asyncio.to_thread(self._path(name).exists)
        return False

    async def _read(self, name: str) -> bytes:
        return await asyncio.to_thread(disk.read_limited, self._path(name), SAVE_LIMIT)

    async def _write(self, name: str, save: SaveText) -> str:
        path = self._path(name)
        if path.parent == self._folder:
            try:
                await asyncio.to_thread(self._folder.mkdir, parents=True, exist_ok=True)
            except OSError as error:
                cause = f"cannot be made: {str(error.strerror).lower()}."
                raise file_error(self._folder, cause) from error
        await asyncio.to_thread(disk.write_atomically, path, save.text)
        return str(path.absolute())

    def _path(self, name: str) -> Path:
        if not (name := name.strip()):
            raise Refused("Give the save a name.", "name")
        path = Path(name if name.lower().endswith(_LISTED) else f"{name}.toml")
        with suppress(RuntimeError):  # It raises this for the home of an unknown user.
            path = path.expanduser()
        return self._folder / path if Path(name).name == name else path

    def _list(self) -> list[_File]:
        files = []
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.suffix.lower() in _LISTED:
                    with suppress(OSError):
                        status = path.stat()
                        files.append(_File(path, status.st_mtime, status.st_size))
        return files

    async def _entry(self, file: _File) -> SavedGame:
        try:
            data = await asyncio.to_thread(disk.read_limited, file.path, SAVE_LIMIT)
            heading = await self._compute.read(self._user_id, read_heading, data, file.path.name)
            preset, about = _summarise(heading)
        except FileError as error:
            preset, about = "", str(error)
        return SavedGame(file.path.name, preset, about, file.saved_at)


def _summarise(heading: SaveHeading) -> tuple[str, str]:
    names = listed(player.name for player in heading.players)
    about = f"{names}: {heading.result or counted(heading.moves, 'move')}"
    return heading.preset or heading.game, about
