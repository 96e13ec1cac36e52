"""The commands that open no app: `games`, `export` and `import`."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeAlias

from parlour.core.text import clean, listed
from parlour.files.saves import dump_match, parse_match
from parlour.games.ladders.built_in import BUILT_IN
from parlour.games.ladders.setup import RANDOM
from parlour.hall.errors import Occupied, Refused
from parlour.hall.library.shelf import LONGEST_ITEM_NAME, check_item_name
from parlour.hall.session import Session
from parlour.store import board_files
from parlour.store.members import Membership, TableRole
from parlour.store.records import Status, TableRecord
from parlour.store.users import fold
from parlour_tui.screens.launch import Launch

SOURCE = "standard input"

_FINISHED_LISTED = 50


@dataclass(frozen=True)
class Games:
    """List the player's open games and then the latest finished ones, each under its code."""

    async def run(self, session: Session) -> str:
        """Return what to print."""
        lines = {
            each.record.code: _describe(each.record, _state(each, session.user.id))
            for each in session.tables
            if each.role is not TableRole.WATCHER
        }
        for past in await session.hall.lobby.history(session.user, _FINISHED_LISTED):
            lines.setdefault(past.record.code, _describe(past.record, past.record.result or ""))
        return "".join(lines.values())


@dataclass(frozen=True)
class Export:
    """Print one game as a save."""

    code: str

    async def run(self, session: Session) -> str:
        """Return what to print."""
        return await asyncio.to_thread(dump_match, await session.match_at(self.code))


@dataclass(frozen=True)
class Import:
    """Keep a save or a board that arrives on standard input."""

    name: str | None = None
    replaces: bool = False
    rules: Mapping[str, object] = field(default_factory=dict)
    """The rules under which a board must play."""

    async def run(self, session: Session, data: bytes) -> str:
        """Return what to print."""
        is_save = await asyncio.to_thread(board_files.looks_like_save, data)
        try:
            return await (self._keep_save if is_save else self._keep_board)(session, data)
        except Occupied as error:
            raise Refused(f"{error} Give another name, or add --replace.") from None

    async def _keep_save(self, session: Session, data: bytes) -> str:
        match = await asyncio.to_thread(parse_match, data, SOURCE)
        taken = {each.name for each in await session.library.saves.entries()}
        name = self.name or _free_name(match.preset or match.game.key, taken)
        name = await session.library.saves.save(name, match, replace=self.replaces)
        return f'Kept the game of {listed(match.names)} among your saves, as "{name}".\n'

    async def _keep_board(self, session: Session, data: bytes) -> str:
        reading = await asyncio.to_thread(board_files.parse_board, data, SOURCE)
        await asyncio.to_thread(board_files.check_board, reading, self.rules)
        # `--board classic` means the built-in one, so a board of that name could not be chosen.
        taken = {RANDOM, *BUILT_IN}
        if self.name and fold(self.name) in taken:
            raise Refused(f"{clean(self.name)} is a built-in board. Give another name.")
        if not self.replaces:
            taken |= {each.name for each in await session.library.boards.entries()}
        name = check_item_name(self.name or _free_name(reading.board.name, taken))
        await session.library.boards.keep(replace(reading.board, name=name), replace=self.replaces)
        notes = "".join(f"{SOURCE}: {note}\n" for note in reading.notes)
        return f'{notes}Kept it among your boards, as "{name}".\n'


@dataclass(frozen=True)
class Help:
    """Print how to use the commands. It needs no account."""

    text: str


Command: TypeAlias = Games | Export | Import
ReadCommand: TypeAlias = Callable[[str], Launch | Command | Help]
"""Reads the line that follows `ssh HOST`, or raises `ParlourError`."""


def _describe(record: TableRecord, state: str) -> str:
    return clean(f"{record.code}  {record.preset:<14}  {', '.join(record.names)}: {state}") + "\n"


def _state(membership: Membership, user_id: str) -> str:
    record = membership.record
    if membership.role is TableRole.INVITED:
        return "you are invited"
    if record.status is Status.PLAYING and record.seat_of(user_id) in record.to_move:
        return "your turn"
    return record.result or record.status.value


def _free_name(wanted: str, taken: set[str]) -> str:
    folded = {fold(name) for name in taken}
    names = (
        wanted[:LONGEST_ITEM_NAME] if n == 1 else f"{wanted[: LONGEST_ITEM_NAME - 4]}-{n}"
        for n in count(1)
    )
    return next(name for name in names if fold(name) not in folded)
