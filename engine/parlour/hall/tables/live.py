"""One process's copy of one table, and the single path by which a table changes."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random
from typing import Any

from parlour.core.match import Match
from parlour.core.player import Player
from parlour.games.catalog import find_preset
from parlour.hall.errors import Refused
from parlour.hall.events import Listeners
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.snapshot import STORY_LINES, Line, Snapshot, narrate
from parlour.hall.tasks import BackgroundTasks
from parlour.store import chat, tables
from parlour.store.backend import Transaction
from parlour.store.chat import ChatLine
from parlour.store.database import Database
from parlour.store.records import TableRecord

TRIES = 8
RETOLD_MOVES = 400
"""How far back the story goes when a table is read afresh."""


class LiveTable:
    """Viewers see only `snapshot`, which moves on only once the database has."""

    def __init__(
        self, database: Database, tasks: BackgroundTasks, record: TableRecord, match: Match[Any]
    ) -> None:
        self.code = record.code
        self.changed: Listeners[[Snapshot]] = Listeners()
        self._database = database
        self._tasks = tasks
        self._lock = asyncio.Lock()
        self._match = match
        self._chat_heard = 0
        self.snapshot = self._retold(record, ())

    async def change(self, edit: Callable[[Draft], object]) -> None:
        """Check, apply, store and announce a command. If it raises, nothing has changed."""
        await self._tasks.finish(self._change(edit))

    async def catch_up(self, version: int | None = None) -> None:
        """Read what other processes have stored, unless `version` is here already."""
        async with self._lock:
            if version is None or version > self.snapshot.record.version:
                await self._catch_up()

    async def hear(self) -> None:
        """Read what has been said."""
        said = await self._database.read(chat.after, self.code, self._chat_heard)
        if said := [each for each in said if each.number > self._chat_heard]:
            self._chat_heard = said[-1].number
            # After an undo, a line may name a later move than the lines that follow it.
            backwards = (self.snapshot.record.ply, *(each.ply for each in reversed(said)))
            plies = list(accumulate(backwards, min))[:0:-1]
            story = _merged(self.snapshot.story, map(Line, plies, said))
            self._publish(replace(self.snapshot, story=story, steps=()))

    async def match(self) -> Match[Any]:
        """Return a copy of the match as stored, with the table's people in it."""
        async with self._lock:
            match, record = self._match.branch(), self.snapshot.record
        match.players = tuple(
            Player(number, seat.name or f"Player {number + 1}", None if seat.user else seat.bot)
            for number, seat in enumerate(record.seats)
        )
        return match

    async def _change(self, edit: Callable[[Draft], object]) -> None:
        async with self._lock:
            for _ in range(TRIES):
                draft, stored = Draft(self.snapshot.record, self._match), False
                try:
                    edit(draft)
                    if draft.record == draft.base and not (draft.moves or draft.effects):
                        return
                    draft.seal(self._database.origin)
                    stored = await self._database.write(draft.store)
                finally:
                    if not stored:
                        self._match.rewind(draft.base.ply)
                if stored:
                    self._advance(draft.record, draft.match, draft.states)
                    return
                await self._catch_up()
            raise Refused("The table is too busy. Try again.")

    async def _catch_up(self) -> None:
        old = self.snapshot.record

        def fetch(tx: Transaction) -> tuple[TableRecord, list[str]]:
            new = tables.find(tx, old.code) or old
            return new, tables.moves(tx, old.code, old.ply if new.epoch == old.epoch else 0)

        record, moves = await self._database.read(fetch)
        if record.version <= old.version:
            return
        if record.epoch != old.epoch:
            self._advance(record, await asyncio.to_thread(rebuild, record, moves), ())
            return
        states = []
        for move in moves:
            self._match.apply(move)
            states.append(self._match.state)
        self._advance(record, self._match, states)

    def _advance(self, record: TableRecord, match: Match[Any], states: Sequence[Any]) -> None:
        old, self._match = self.snapshot, match
        if record.epoch != old.record.epoch or record.names != old.record.names:
            said = [line for line in old.story if isinstance(line.content, ChatLine)]
            self._publish(self._retold(record, said))
            return
        lines = narrate(match.game, record.names, old.record.ply, states)
        story = (*old.story, *lines)[-STORY_LINES:]
        self._publish(Snapshot(record, match.game, match.state, match.ranks, story, tuple(states)))

    def _retold(self, record: TableRecord, said: Sequence[Line]) -> Snapshot:
        match, start = self._match, max(record.ply - RETOLD_MOVES, 0)
        told = narrate(match.game, record.names, start, (s for _, s in match.history(start)))
        kept = (Line(min(line.ply, record.ply), line.content) for line in said)
        return Snapshot(record, match.game, match.state, match.ranks, _merged(told, kept))

    def _publish(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.changed.tell(snapshot)


def _merged(story: Iterable[Line], said: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(sorted((*story, *said), key=lambda line: line.ply)[-STORY_LINES:])


def rebuild(record: TableRecord, moves: Sequence[str]) -> Match[Any]:
    """Replay a stored table through its rules."""
    game = find_preset(record.preset).game.from_rules(len(record.seats), record.rules, Random(0))
    match = Match(game, preset=record.preset, id=record.match_id)
    for move in moves:
        match.apply(move)
    return match
