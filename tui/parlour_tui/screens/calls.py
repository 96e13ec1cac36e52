"""Telling a player, once, of each table that has begun to wait for them or has ended unseen."""

from parlour.hall import Session, Status, TableSummary
from parlour_tui.screens.lobby.rows import title_of
from parlour_tui.screens.tabs import rivals


class Calls:
    """What G visits: the tables that wait, the most urgent first, and then unseen results."""

    def __init__(self, session: Session) -> None:
        self.waiting: list[TableSummary] = []
        self._session = session
        self._statuses = {table.code: table.status for table in session.tables.all}
        self._tables: list[TableSummary] | None = None
        self._unseen: dict[str, None] = {}

    def update(self, in_view: str | None) -> list[TableSummary]:
        """Look again, and return the tables that are news. `in_view` is a code."""
        if (tables := self._session.tables.all) == self._tables and in_view not in self._unseen:
            return []
        self._tables, known = tables, {table.code for table in self.waiting}
        self.waiting = self._session.tables.calling
        was, self._statuses = self._statuses, {table.code: table.status for table in tables}
        begun = {t.code for t in tables if (was.get(t.code), t.status) == _BEGINNING}
        ended = [t for t in tables if t.is_ended and was.get(t.code, t.status) is not t.status]
        self._unseen |= dict.fromkeys(table.code for table in ended)
        self._unseen = {c: None for c in self._unseen if c != in_view and c in self._statuses}
        news = {table.code: table for table in self.waiting if table.code not in known}
        news |= {table.code: table for table in tables if table.code in begun and table.is_live}
        # Somebody who is looking at a game of one sitting needs no telling of each move.
        return [
            table
            for table in (*news.values(), *ended)
            if table.code != in_view
            or (_is_shared(table) and (table.code in begun or _is_slow(table)))
        ]

    def next_after(self, code: str | None) -> str | None:
        """Return the code of the next table to visit from this one, if there is another."""
        codes = [*(table.code for table in self.waiting), *self._unseen]
        start = codes.index(code) + 1 if code in codes else 0
        return next((each for each in codes[start:] + codes[:start] if each != code), None)


def describe(table: TableSummary) -> str:
    """Say why a table calls."""
    title = title_of(table.preset)
    if table.is_invited:
        host = next((seat.name for seat in table.seats if seat.is_person), "Someone")
        return f"{host} invites you to {title}"
    if table.is_ended:
        return f"{table.verdict} in {title}"
    return f"Your turn in {title}" if table.to_play else f"{title} waits for you"


_BEGINNING = Status.WAITING, Status.PLAYING


def _is_shared(table: TableSummary) -> bool:
    return bool(table.own_seats) and bool(rivals(table, people_only=True))


def _is_slow(table: TableSummary) -> bool:
    return bool(table.clock) and not table.is_live and not table.is_ended
