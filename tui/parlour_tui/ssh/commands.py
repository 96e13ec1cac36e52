"""The commands that open no app and read nothing: `games`, `wait` and `export`."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from parlour.core.text import clean
from parlour.files.records import SAVE, Written, write_match
from parlour.hall import Refused, Session, Status, TableSummary, tournament_code
from parlour_tui.api.documents import opened_table
from parlour_tui.commands.club import SHEETS, club_export
from parlour_tui.commands.context import Context
from parlour_tui.launch import Launch
from parlour_tui.ssh.importing import Import

_FINISHED_LISTED = 50


@dataclass(frozen=True)
class Games:
    """A request for the player's open games and latest finished ones, each under its code."""

    as_json: bool = False

    async def run(self, session: Session) -> AsyncIterator[bytes]:
        """Yield what to print, a game at a time, since a long one takes a while."""
        tables = {
            table.code: table
            for table in session.tables.all
            if table.own_seats or table.is_invited or table.status is Status.UNREADABLE
        }
        for past in await session.records.history(_FINISHED_LISTED):
            tables.setdefault(past.table.code, past.table)
        if not self.as_json:
            yield "".join(map(_describe, tables.values())).encode()
            return
        yield b"["
        for number, table in enumerate(tables.values()):
            document = msgspec.json.encode(await opened_table(session, table))
            yield b"," + document if number else document
        yield b"]\n"


@dataclass(frozen=True)
class Wait:
    """A request to return once a game or a challenge waits for the player, and to list those."""

    async def run(self, session: Session) -> str:
        """Return what to print."""
        changed = asyncio.Event()
        unsubscribe = session.changed.add(changed.set)
        try:
            while not (calling := session.tables.calling):
                if not session.is_open:
                    raise Refused(session.farewell)
                await changed.wait()
                changed.clear()
        finally:
            unsubscribe()
        return "".join(map(_describe, calling))


@dataclass(frozen=True)
class Export:
    """A request for one game, a tournament, or a moderator's sheet of members or homework."""

    code: str
    form: str | None = None

    async def run(self, session: Session) -> Written:
        """Return what to print, and notes on what the format drops."""
        if self.code.lower() in SHEETS:
            return Written(str((await club_export(Context(session), self.code)).fields["text"]))
        if tournament_code(self.code):
            return await session.tournaments.export(self.code, self.form or "csv")
        match = await session.tables.match_at(self.code)
        return await asyncio.to_thread(write_match, match, self.form or SAVE)


@dataclass(frozen=True)
class Everything:
    """A request for all that the hall holds of the player."""


@dataclass(frozen=True)
class Api:
    """A request to speak JSON lines."""


@dataclass(frozen=True)
class Plain:
    """A request for the hall as lines of text. Like the app, it can ask who is there."""


@dataclass(frozen=True)
class Help:
    """A request for help with the commands. It needs no account."""

    text: str


Command: TypeAlias = Games | Wait | Export | Everything | Import | Api
Request: TypeAlias = Launch | Plain | Command | Help
ReadCommand: TypeAlias = Callable[[str], Request]
"""Reads the line that follows `ssh HOST`, or raises `ParlourError`."""


def _describe(table: TableSummary) -> str:
    state = table.result or table.status.value
    if table.is_invited:
        state = "you are invited"
    elif table.is_summoned:
        state = "your game has begun"
    elif table.is_calling:
        state = "your turn" if table.to_play else "an offer waits for your answer"
    return clean(f"{table.code}  {table.preset:<14}  {', '.join(table.names)}: {state}") + "\n"
