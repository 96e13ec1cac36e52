"""Storing and reading a whole log. A long one goes in pieces, and is replayed elsewhere."""

import asyncio
import dataclasses
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.player import Player
from parlour.core.timing import MoveTime, Timing
from parlour.games.catalog import find_preset
from parlour.hall.compute.pools import Compute
from parlour.hall.errors import Cause, Refused, Unreadable
from parlour.hall.tables.snapshot import Snapshot, first_snapshot
from parlour.store import tables
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.records import Status, TableRecord
from parlour.store.tables import Log
from parlour.store.tournament_records import Score

LONG_LOG = 1000
"""More moves than this are replayed in another process."""
MOVES_AT_ONCE = 2000
"""The database takes a few milliseconds over so many, and others' moves get through between."""


class Replayed(NamedTuple):
    """A table that has just been read."""

    match: Match[Any]
    snapshot: Snapshot


class Logs:
    """One process's way to the stored logs, which holds up neither its loop nor the database."""

    def __init__(self, database: Database, compute: Compute) -> None:
        self._database = database
        self._compute = compute
        self._thread = ThreadPoolExecutor(1, "replay")

    async def replay(self, code: str) -> Replayed | None:
        """Return a table as it is stored, if there is one, or raise `Unreadable`."""
        while True:
            exists, record, log = await self._database.read(_beginning, code)
            if record is None:
                if exists:
                    raise Unreadable from ValueError(
                        "its record is damaged, or from a newer Parlour"
                    )
                return None
            if record.ply <= MOVES_AT_ONCE or await self._read_rest(record, log):
                break
        if record.ply > LONG_LOG:
            found = await self._compute.replays.run(_attempt, record, log, owner=record.host)
        else:
            loop = asyncio.get_running_loop()
            found = await loop.run_in_executor(self._thread, _attempt, record, log)
        if isinstance(found, str):
            raise Unreadable from ValueError(found)
        return found

    async def store_ahead(self, record: TableRecord, match: Match[Any]) -> int:
        """Store most of a new table's log if it is long, and return how many moves that was.

        Until the table itself follows, they belong to one that was cancelled, which is pruned.
        """
        if (count := match.ply // MOVES_AT_ONCE * MOVES_AT_ONCE) == 0:
            return 0
        unused = {"deadline": None, "runner": None, "fits_seek": None, "is_public": False}
        empty = replace(record, status=Status.CANCELLED, version=0, ply=0, to_move=(), **unused)
        await self._database.write(tables.add, empty, ())
        moves = match.moves
        for start in range(0, count, MOVES_AT_ONCE):
            some = moves[start : start + MOVES_AT_ONCE]
            await self._database.write(tables.add_moves, record.code, start, some, match.timing)
        return count

    async def _read_rest(self, record: TableRecord, log: Log) -> bool:
        """Read on to the end of a log, and return whether no move was taken back meanwhile."""
        for start in range(MOVES_AT_ONCE, record.ply, MOVES_AT_ONCE):
            stop = min(start + MOVES_AT_ONCE, record.ply)
            more = await self._database.read(tables.log, record.code, start, stop)
            log.moves.extend(more.moves)
            log.times.update(more.times)
        latest = await self._database.read(tables.find, record.code)
        return latest is not None and latest.epoch == record.epoch


def rebuild(
    record: TableRecord, moves: Sequence[str], times: Mapping[int, MoveTime] | None = None
) -> Match[Any]:
    """Replay a stored table through its rules."""
    preset = find_preset(record.preset)
    game = preset.game.from_rules(len(record.seats), record.rules, Random(0))
    match = Match(game, preset=record.preset, id=record.match_id)
    for move in moves:
        match.apply(move)
    if times:
        match.timing = Timing(moves=tuple(times.get(n, MoveTime()) for n in range(max(times) + 1)))
    if match.ply != record.ply or match.is_over != (record.status is Status.OVER):
        raise IllegalMove("The log does not lead to where the table stands.")
    return match


def as_played(match: Match[Any], record: TableRecord, ruling: Score | None) -> Match[Any]:
    """Put a table's people, date and clock, and any ruling on it, in a copy of its match."""
    match.ruling = ruling.ranks if ruling and ruling.ranks != match.ranks else None
    match.timing = dataclasses.replace(match.timing, date=record.date, clock=record.clock)
    match.players = tuple(
        Player(number, seat.name or f"Player {number + 1}", None if seat.user else seat.bot)
        for number, seat in enumerate(record.seats)
    )
    return match


def open_part(match: Match[Any]) -> Match[Any]:
    """Return as much of a match as everyone may know, or raise `Refused` if that is nothing."""
    if match.open_ply == match.ply:
        return match
    if match.open_ply:
        return match.branch(match.open_ply)
    end = "its first deal ends" if match.game.hides_by_the_deal else "it is over"
    raise Refused(f"That game holds secrets until {end}.", code=Cause.SECRET)


def _beginning(tx: Transaction, code: str) -> tuple[bool, TableRecord | None, Log]:
    record = tables.find(tx, code)
    stop = min(record.ply, MOVES_AT_ONCE) if record else 0
    return bool(record) or tables.exists(tx, code), record, tables.log(tx, code, 0, stop)


def _attempt(record: TableRecord, log: Log) -> Replayed | str:
    """Replay a table, or say why it cannot be."""
    try:
        match = rebuild(record, *log)
        return Replayed(match, first_snapshot(record, match))
    except Exception as error:  # A game's own code may fail in any way on bad data.
        return str(error)
