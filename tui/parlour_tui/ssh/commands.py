"""The commands that open no app: `games`, `export` and `import`."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from parlour.core.text import clean
from parlour.files.saves import dump_match
from parlour.hall.session import Session
from parlour.store.members import Membership, TableRole
from parlour.store.records import Status, TableRecord
from parlour_tui.screens.launch import Launch
from parlour_tui.ssh.importing import Import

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
