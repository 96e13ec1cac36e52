"""What one player keeps in the database, and the boards among it."""

import asyncio
import unicodedata

from parlour.core.text import clean, counted, quoted
from parlour.games.ladders.board import Board
from parlour.hall.errors import Occupied, Refused
from parlour.hall.limits import Limits
from parlour.store import shelves
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.shelves import Item, Kind
from parlour.store.users import User, fold

LONGEST_ITEM_NAME = 40


def check_item_name(name: str) -> str:
    """Return the name of a save or board as it is kept, or raise `Refused`."""
    name = unicodedata.normalize("NFC", clean(name).strip())
    if not 1 <= len(name) <= LONGEST_ITEM_NAME:
        raise Refused(f"Give it a name of 1 to {LONGEST_ITEM_NAME} characters.", "name")
    return name


class Shelf:
    """One user's texts of one kind, by name. Nobody else can reach them."""

    def __init__(self, database: Database, limits: Limits, user: User, kind: Kind) -> None:
        self._database = database
        self._limits = limits
        self._user = user.id
        self._kind = kind

    async def items(self) -> list[Item]:
        """Return what is there, newest first."""
        return await self._database.read(shelves.items, self._user, self._kind)

    async def read(self, name: str) -> str:
        """Return the text that is kept under a name."""
        text = await self._database.read(
            shelves.body, self._user, self._kind, check_item_name(name)
        )
        if text is None:
            raise Refused(f"You have no {self._kind} called {quoted(name)}.", "name")
        return text

    async def put(self, name: str, about: str, text: str, *, replace: bool) -> str:
        """Keep a text, and return its name. Without `replace`, a name in use is `Occupied`."""
        name, user, kind, limits = check_item_name(name), self._user, self._kind, self._limits

        def put(tx: Transaction) -> None:
            names = {item.name for item in shelves.items(tx, user, kind)}
            if name in names and not replace:
                raise Occupied(f"You have a {kind} called {name}.")
            if len(names - {name}) >= limits.shelf:
                raise Refused(f"You have {limits.shelf} {kind}s, the most allowed. Delete one.")
            shelves.remove(tx, user, kind, name)
            if shelves.characters(tx, user) + len(text) > limits.shelf_characters:
                raise Refused("Your saves take all the room that you have. Delete a long one.")
            shelves.add(tx, user, kind, name, about, text)

        await self._database.write(put)
        return name

    async def remove(self, name: str) -> None:
        """Delete what is kept under a name."""
        await self._database.write(shelves.remove, self._user, self._kind, check_item_name(name))


class Boards:
    """The Snake & Ladder boards that a player has designed or imported."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def entries(self) -> list[Item]:
        """Return each board's name and a few words on it, newest first."""
        return await self._shelf.items()

    async def load(self, name: str) -> Board:
        """Return the board with this name, in whatever case it is typed."""
        from parlour.store.board_files import parse_board

        names = [item.name for item in await self._shelf.items()]
        if name not in names:
            name = next((each for each in names if fold(each) == fold(name)), name)
        text = await self._shelf.read(name)
        return (await asyncio.to_thread(parse_board, text.encode(), name)).board

    async def keep(self, board: Board, *, replace: bool = False) -> str:
        """Keep a board under its own name, and return that."""
        from parlour.store.board_files import dump_board

        snakes, ladders = counted(len(board.snakes), "snake"), counted(len(board.ladders), "ladder")
        about = f"{board.size} × {board.size}, {snakes}, {ladders}"
        return await self._shelf.put(board.name, about, dump_board(board), replace=replace)

    async def delete(self, name: str) -> None:
        """Delete a board."""
        await self._shelf.remove(name)
