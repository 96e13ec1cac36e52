"""What one player keeps in the database."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from parlour.core.text import clean, quoted
from parlour.hall.errors import Occupied, Refused
from parlour.hall.limits import Limits
from parlour.store import user_files
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.user_files import FileKind, StoredFile
from parlour.store.users import User, fold

LONGEST_FILE_NAME = 40


def check_file_name(name: str) -> str:
    """Return the name of a save or board as it is kept, or raise `Refused`."""
    name = unicodedata.normalize("NFC", clean(name).strip())
    if not 1 <= len(name) <= LONGEST_FILE_NAME:
        raise Refused(f"Give it a name of 1 to {LONGEST_FILE_NAME} characters.", "name")
    return name


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """Return `wanted`, with a number after it if it is taken in any letter case."""
    folded = set(map(fold, taken))
    numbered = (f"{wanted[: LONGEST_FILE_NAME - 4]}-{number}" for number in count(2))
    names = chain([wanted[:LONGEST_FILE_NAME]], numbered)
    return next(name for name in names if fold(name) not in folded)


class StoredFiles:
    """One user's texts of one kind, by name. Nobody else can reach them."""

    def __init__(self, database: Database, limits: Limits, user: User, kind: FileKind) -> None:
        self._database = database
        self._limits = limits
        self._user = user.id
        self._kind = kind

    async def items(self) -> list[StoredFile]:
        """Return what is there, newest first."""
        return await self._database.read(user_files.items, self._user, self._kind)

    async def read(self, name: str) -> str:
        """Return the text that is kept under a name."""
        text = await self._database.read(
            user_files.body, self._user, self._kind, check_file_name(name)
        )
        if text is None:
            raise Refused(f"You have no {self._kind} called {quoted(name)}.", "name")
        return text

    async def put(self, name: str, about: str, text: str, *, replace: bool) -> str:
        """Keep a text, and return its name. Without `replace`, a name in use is `Occupied`."""
        name = check_file_name(name)
        await self._database.write(self._put, name, about, text, replace)
        return name

    async def put_once(self, wanted: str, about: str, text: str) -> str:
        """Keep a text under a free name like `wanted`, unless it is kept already. Return which."""

        def put(tx: Transaction) -> str:
            if name := user_files.name_of(tx, self._user, self._kind, about, text):
                return name
            taken = (item.name for item in user_files.items(tx, self._user, self._kind))
            self._put(tx, name := free_name(wanted, taken), about, text, replace=False)
            return name

        return await self._database.write(put)

    async def remove(self, name: str) -> None:
        """Delete what is kept under a name."""
        await self._database.write(user_files.remove, self._user, self._kind, check_file_name(name))

    def _put(self, tx: Transaction, name: str, about: str, text: str, replace: bool) -> None:
        user, kind, most = self._user, self._kind, self._limits.stored_files
        names = {item.name for item in user_files.items(tx, user, kind)}
        if name in names and not replace:
            raise Occupied(f"You have a {kind} called {name}.")
        if len(names - {name}) >= most:
            raise Refused(f"You have {most} {kind}s, the most allowed. Delete one.")
        user_files.remove(tx, user, kind, name)
        if user_files.characters(tx, user) + len(text) > self._limits.stored_characters:
            raise Refused("Your saves take all the room that you have. Delete a long one.")
        user_files.add(tx, user, kind, name, about, text)
