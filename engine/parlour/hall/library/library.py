"""All that one player keeps in the hall."""

from parlour.hall.compute.pools import Compute
from parlour.hall.library.saves import ShelfSaves
from parlour.hall.library.shelf import Boards, Shelf
from parlour.hall.limits import Limits
from parlour.store.database import Database
from parlour.store.shelves import Kind
from parlour.store.users import User


class Library:
    """A player's saves and boards. Nobody else can reach them."""

    def __init__(self, database: Database, limits: Limits, compute: Compute, user: User) -> None:
        self.saves = ShelfSaves(Shelf(database, limits, user, Kind.SAVE))
        self.boards = Boards(Shelf(database, limits, user, Kind.BOARD))
