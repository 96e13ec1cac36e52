"""Telling a player, once, of each table that has begun to wait for them or has ended unseen."""

from typing import Any

from parlour.core.text import listed
from parlour.hall import Status, TableSummary
from parlour_tui.screens.live import NOTICE_SECONDS
from parlour_tui.screens.shell import Shell
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.styled_app import styled
from parlour_tui.wording.tables import call, rivals

_BEGINNING = Status.WAITING, Status.PLAYING


class Calls:
    """The tables that `next` visits: those that wait, and then unseen results.

    The one that the player has just been told of comes first. Then come those with people at
    them, the most urgent first, since a bot can wait.
    """

    def __init__(self, room: Shell[Any]) -> None:
        self._room = room
        self._session = room.context.session
        self._waiting: list[TableSummary] = []
        self._statuses = {table.code: table.status for table in self._session.tables.all}
        self._tables: list[TableSummary] | None = None
        self._unseen: dict[str, None] = {}
        self._told_of: str | None = None
        self._summoned_to: set[str] = set()

    def announce(self) -> None:
        """Tell of notices, and of tables that are news. The title counts those that wait."""
        room, app = self._room, styled(self._room)
        preferences, here = room.context.preferences, room.context.view
        for table in self._update(here.code if here and room.is_active else None):
            if not room.is_active:  # Something covers the status line.
                app.notify(call(table), timeout=NOTICE_SECONDS, markup=False)
            if not (here and table.code in (here.code, here.rematch)):
                self._told_of = table.code
                room.tell(f"{call(table)}. Press > to go there.", Mood.CALLING)
            if preferences.bell:
                app.bell()
            if preferences.notice:
                app.send_notice(call(table))
        if room.is_active and not (here and here.own_seats and here.is_live and not here.is_ended):
            self._announce_messages()
        if notices := " ".join(each.text for each in self._session.notices.take()):
            room.tell(notices, Mood.BAD)
            if not room.is_active:
                app.notify(notices, timeout=NOTICE_SECONDS, markup=False)
        if here and here.code == self._told_of:
            self._told_of = None
        app.set_terminal_title(f"({len(self._waiting)}) Parlour" if self._waiting else "Parlour")

    def take_summons(self) -> str | None:
        """Return the code of a live game at which the hall has seated the player, once."""
        new = (t.code for t in self._waiting if t.is_summoned and t.code not in self._summoned_to)
        if code := next(new, None):
            self._summoned_to.add(code)
        return code

    def announce_arrival(self) -> None:
        """Say how many games have been waiting for a player who has just come in."""
        self._update(None)
        here = self._room.context.view
        if count := sum(not here or table.code != here.code for table in self._waiting):
            games = "A game is" if count == 1 else f"{count} games are"
            self._room.tell(f"{games} waiting for you. Press > to go there.", Mood.CALLING)

    def next_after(self, code: str | None) -> str | None:
        """Return the code of the next table to visit from this one, if there is another."""
        codes = [*(table.code for table in self._waiting), *self._unseen]
        if self._told_of in codes and self._told_of != code:
            return self._told_of
        start = codes.index(code) + 1 if code in codes else 0
        return next((each for each in codes[start:] + codes[:start] if each != code), None)

    def _announce_messages(self) -> None:
        """Say who has written, but not what, since others may see the screen."""
        if names := dict.fromkeys(each.user.name for each in self._session.agenda.take_messages()):
            self._room.tell(
                f"A message from {listed(names)}. Type /friends to read it.", Mood.CALLING
            )
            if self._room.context.preferences.bell:
                self._room.app.bell()

    def _update(self, in_view: str | None) -> list[TableSummary]:
        """Look again, and return the tables that are news. `in_view` is a code."""
        if (tables := self._session.tables.all) == self._tables and in_view not in self._unseen:
            return []
        self._tables, known = tables, {table.code for table in self._waiting}
        calling = self._session.tables.calling
        self._waiting = sorted(calling, key=lambda table: not rivals(table, people_only=True))
        was, self._statuses = self._statuses, {table.code: table.status for table in tables}
        begun = {t.code for t in tables if (was.get(t.code), t.status) == _BEGINNING}
        ended = [t for t in tables if t.is_ended and was.get(t.code, t.status) is not t.status]
        self._unseen |= dict.fromkeys(table.code for table in ended)
        self._unseen = {c: None for c in self._unseen if c != in_view and c in self._statuses}
        news = {table.code: table for table in reversed(self._waiting) if table.code not in known}
        news |= {table.code: table for table in tables if table.code in begun and table.is_live}
        # Somebody who is looking at a game of one sitting needs no telling of each move.
        return [
            table
            for table in (*ended, *news.values())
            if table.code != in_view
            or (_is_shared(table) and (table.code in begun or _is_slow(table)))
        ]


def _is_shared(table: TableSummary) -> bool:
    return bool(table.own_seats) and bool(rivals(table, people_only=True))


def _is_slow(table: TableSummary) -> bool:
    return bool(table.clock) and not table.is_live and not table.is_ended
