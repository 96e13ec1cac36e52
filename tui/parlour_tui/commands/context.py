"""What a command may know of the client that gives it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import tzinfo

import msgspec

from parlour.bots.puzzles.attempt import Attempt
from parlour.core.errors import RuleError
from parlour.hall import Key, Pace, Refused, Saves, Session, TableHandle, TableSummary, TableView
from parlour_tui.wording.speech import sentence
from parlour_tui.wording.tables import heading, standing
from parlour_tui.wording.times import find_zone


class Context:
    """One player at one client. This plain kind suits a program, which names each table."""

    def __init__(self, session: Session, key: Key | None = None) -> None:
        self.session = session
        self.key = key
        """The SSH key that the player has proved to hold."""
        self.saves: Saves = session.library.saves
        self.table: TableHandle | None = None
        """The table in view."""
        self.view: TableView | None = None
        """That table as the player has seen it, which is what their answer is to."""
        self.on_wait: Callable[[str], Awaitable[None]] | None = None
        """Tells the player how long a password has to wait for its turn."""
        self.puzzle: Attempt | None = None
        self.tournament = ""
        """The code of the tournament that the player last looked at."""

    @property
    def pace(self) -> Pace:
        """How fast to run the bots at new tables."""
        stored = self.session.account.settings.get("pace")
        return next((pace for pace in Pace if pace == stored), Pace.NORMAL)

    @property
    def zone(self) -> tzinfo | None:
        """Their time zone, if they have said."""
        with suppress(RuleError):  # Another server of this hall may know more zones.
            return find_zone(str(self.session.account.settings.get("zone", "")))
        return None

    async def prefer(self, **choices: object) -> None:
        """Change some settings, and remember them."""
        await self.session.account.remember(msgspec.to_builtins(choices))

    def seen(self, table: TableHandle) -> TableView:
        """Return a table as the player has seen it."""
        return self.view if self.view and self.view.code == table.code else table.view

    def require_table(self) -> TableHandle:
        """Return the table in view, or raise `Refused`."""
        if self.table is None:
            raise Refused("You are not at a table, and have given no table's code.")
        return self.table

    def require_playable(self, preset: str) -> None:
        """Refuse a game that this client cannot show."""

    def code_of(self, typed: str) -> str:
        """Return the code of the table that the player names, or else of the one in view."""
        return typed or self.require_table().code

    def name_of(self, table: TableSummary) -> str:
        """Return what the player can call a table by."""
        return table.code

    def entry(self, table: TableSummary) -> str:
        """Tell of a table in a list."""
        return sentence(f"Table {self.name_of(table)}: {heading(table)}. {standing(table)}")
