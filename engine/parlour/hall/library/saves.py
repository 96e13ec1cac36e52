"""Where a player's saved games are kept: in a folder at this machine, or else in the database."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parlour.core.errors import FileError
from parlour.core.match import Match
from parlour.core.parsing import file_error, require_within
from parlour.core.text import clean, counted, listed
from parlour.files import disk
from parlour.files.saves import SAVE_LIMIT, describe_save, dump_match, parse_match
from parlour.hall.errors import Occupied, Refused
from parlour.hall.library.stored import StoredFiles, check_file_name


@dataclass(frozen=True, slots=True)
class SavedGame:
    """One line of a list of saves. For a file that cannot be read, `about` says why."""

    name: str
    preset: str
    about: str
    saved_at: float


class Saves(ABC):
    """A player's saved games. Reading and writing raise `Refused` or `FileError`."""

    @abstractmethod
    async def entries(self) -> list[SavedGame]:
        """Return the saves, newest first."""

    @abstractmethod
    async def delete(self, name: str) -> None:
        """Delete a save."""

    async def load(self, name: str) -> Match[Any]:
        """Replay a save through the rules."""
        return await asyncio.to_thread(parse_match, await self._read(name), name)

    async def save(self, name: str, match: Match[Any], *, replace: bool = False) -> str:
        """Save a match, and return where. Over anything but its own save, raise `Occupied`."""
        data = (await asyncio.to_thread(dump_match, match)).encode()
        require_within(data, SAVE_LIMIT, name)
        if not replace and await self._exists(name):
            is_same = False
            with suppress(FileError):
                heading = await asyncio.to_thread(describe_save, await self._read(name), name)
                is_same = heading.id == match.id
            if not is_same:
                raise Occupied(f"{clean(name)} holds another game.")
        return await self._write(name, data)

    @abstractmethod
    async def _exists(self, name: str) -> bool: ...

    @abstractmethod
    async def _read(self, name: str) -> bytes: ...

    @abstractmethod
    async def _write(self, name: str, data: bytes) -> str: ...


class DatabaseSaves(Saves):
    """Saves in the database, for players who must reach no path of the server."""

    def __init__(self, files: StoredFiles) -> None:
        self._files = files

    async def entries(self) -> list[SavedGame]:
        found = []
        for item in await self._files.items():
            preset, _, about = item.about.partition("\n")
            found.append(SavedGame(item.name, preset, about, item.stored_at))
        return found

    async def delete(self, name: str) -> None:
        await self._files.remove(name)

    async def _exists(self, name: str) -> bool:
        return check_file_name(name) in [item.name for item in await self._files.items()]

    async def _read(self, name: str) -> bytes:
        return (await self._files.read(name)).encode()

    async def _write(self, name: str, data: bytes) -> str:
        about = "\n".join(await asyncio.to_thread(_describe, data, name))
        return await self._files.put(name, about, data.decode(), replace=True)


class FolderSaves(Saves):
    """Saves as files. A bare name is in the folder, and a path is taken as it is."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[tuple[Path, float, int], SavedGame] = {}

    async def entries(self) -> list[SavedGame]:
        return await asyncio.to_thread(self._entries)

    async def delete(self, name: str) -> None:
        try:
            await asyncio.to_thread(self._path(name).unlink, missing_ok=True)
        except OSError as error:
            raise file_error(name, f"cannot be deleted: {error.strerror}.") from error

    async def _exists(self, name: str) -> bool:
        with suppress(OSError):  # Writing will say what is wrong.
            return await asyncio.to_thread(self._path(name).exists)
        return False

    async def _read(self, name: str) -> bytes:
        return await asyncio.to_thread(disk.read_limited, self._path(name), SAVE_LIMIT)

    async def _write(self, name: str, data: bytes) -> str:
        path = self._path(name)
        if path.parent == self._folder:
            try:
                await asyncio.to_thread(self._folder.mkdir, parents=True, exist_ok=True)
            except OSError as error:
                cause = f"cannot be made: {str(error.strerror).lower()}."
                raise file_error(self._folder, cause) from error
        await asyncio.to_thread(disk.write_atomically, path, data.decode())
        return str(path.absolute())

    def _path(self, name: str) -> Path:
        if not (name := name.strip()):
            raise Refused("Give the save a name.", "name")
        path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
        with suppress(RuntimeError):  # It raises this for the home of an unknown user.
            path = path.expanduser()
        return self._folder / path if Path(name).name == name else path

    def _entries(self) -> list[SavedGame]:
        known = {}
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.suffix.lower() == ".toml":
                    with suppress(OSError):
                        status = path.stat()
                        key = path, status.st_mtime, status.st_size
                        known[key] = self._known.get(key) or _entry(path, status.st_mtime)
        self._known = known
        return sorted(known.values(), key=lambda each: (-each.saved_at, each.name))


def _entry(path: Path, saved_at: float) -> SavedGame:
    try:
        preset, about = _describe(disk.read_limited(path, SAVE_LIMIT), path.name)
    except FileError as error:
        preset, about = "", str(error)
    return SavedGame(path.name, preset, about, saved_at)


def _describe(data: bytes, source: str) -> tuple[str, str]:
    heading = describe_save(data, source)
    names = listed(player.name for player in heading.players)
    about = f"{names}: {heading.result or counted(heading.moves, 'move')}"
    return heading.preset or heading.game, about
