"""Where one player is in the hall, and what they have been told of it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.games.catalog import find_preset
from parlour.hall import Key, Refused, Session, TableHandle, TableSummary
from parlour_tui.commands.context import Context
from parlour_tui.plain.commentary import Commentary
from parlour_tui.wording import speech
from parlour_tui.wording.club import task
from parlour_tui.wording.friends import message
from parlour_tui.wording.tables import standing


class Place(Context):
    """A player in plain mode. One table is told in full, and others when they call or end."""

    def __init__(self, session: Session, key: Key | None) -> None:
        super().__init__(session, key)
        self.has_news = asyncio.Event()
        self.commentary: Commentary | None = None
        self._codes: dict[str, int] = {}
        self._mentioned: dict[str, str] = {}
        self._lobby_heard: int | None = None
        self._homework_told: set[str] = set()
        self._trouble: str | None = None
        self._unfollow: Callable[[], object] = session.lobby.subscribe(self.has_news.set)
        self._unsubscribe = session.changed.add(self.has_news.set)

    def close(self) -> None:
        """Stop listening."""
        self._unfollow()
        self._unsubscribe()

    # Tables

    def require_table(self) -> TableHandle:
        if self.table is None:
            raise Refused("You are not at a table. Type games, lobby or tables to find one.")
        return self.table

    def require_playable(self, preset: str) -> None:
        if (found := find_preset(preset)).keeps_own_time:
            raise Refused(f"{found.title} runs in real time, so it needs the full-screen app.")

    async def go_to(self, handle: TableHandle | None) -> None:
        """Turn to a table, or with None to the lobby. A game that is over is put away."""
        old, self.commentary = self.commentary, Commentary(handle) if handle else None
        self.table, self.view = handle, handle.view if handle else None
        self._unfollow()
        self._lobby_heard = None
        if handle:
            self._unfollow = handle.subscribe(lambda _: self.has_news.set())
        else:
            self._unfollow = self.session.lobby.subscribe(self.has_news.set)
        if old and old.handle is not handle:
            view, tables = old.handle.view, self.session.tables
            self._mentioned[view.code] = _call(view)
            if view.is_ended or not (view.own_seats or view.is_host):
                await tables.close(view.code)
            else:
                tables.release(view.code)

    def name_of(self, table: TableSummary) -> str:
        """Return a number for a table, which is easier to hear and to type than its code."""
        return str(self._codes.setdefault(table.code, len(self._codes) + 1))

    def code_of(self, typed: str) -> str:
        numbered = (code for code, number in self._codes.items() if str(number) == typed)
        return super().code_of(next(numbered, typed))

    # News

    async def news(self) -> list[str]:
        """Return all that has not been told yet."""
        session = self.session
        lines = [notice.text for notice in session.notices.take()]
        lines += map(message, messages := session.agenda.take_messages())
        with suppress(ParlourError):  # They then come again with the next connection.
            await session.friends.mark_read(messages)
        lines += self._new_homework()
        if session.trouble != self._trouble:
            self._trouble = session.trouble
            lines.append(speech.sentence(session.trouble or "The hall is back"))
        if self.commentary:
            lines += self.commentary.news(session.now())
            self.view = self.commentary.told
        elif not session.trouble:
            with suppress(ParlourError):
                lines += await self._lobby_chat()
        return lines + self._calls()

    async def _lobby_chat(self) -> list[str]:
        said, heard = (await self.session.lobby.view()).chat, self._lobby_heard
        self._lobby_heard = max([heard or 0, *(line.number for line in said)])
        return [speech.chat(line) for line in said if heard is not None and line.number > heard]

    def _new_homework(self) -> list[str]:
        undone = [each for each, effort in self.session.agenda.homework if effort.done < each.size]
        new = [each for each in undone if each.id not in self._homework_told]
        self._homework_told |= {each.id for each in new}
        return [f"You have homework: {task(each)}. Type homework_do {each.id}." for each in new]

    def _calls(self) -> list[str]:
        here = self.table and self.table.code
        others = [table for table in self.session.tables.all if table.code != here]
        old, self._mentioned = self._mentioned, {table.code: _call(table) for table in others}
        return [
            f"{self.entry(table)} Type join {self._codes[table.code]}."
            for table in others
            if self._mentioned[table.code] not in ("", old.get(table.code))
        ]


def _call(table: TableSummary) -> str:
    """Return something that changes with each new reason to go to a table, if there is one."""
    if table.is_ended:
        return "ended"
    return f"{table.ply} {standing(table)}" if table.is_calling else ""
