"""One process's copy of one table, and the single path by which a table changes."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.hall.clock import HallClock
from parlour.hall.errors import Refused, Unreadable
from parlour.hall.events import Listeners
from parlour.hall.tables import premoves
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.logs import Logs, as_played
from parlour.hall.tables.permissions import Viewer
from parlour.hall.tables.snapshot import Attendance, KnowledgeBySeat, Snapshot, retell, tell_more
from parlour.hall.tables.views import TableView, view_of
from parlour.hall.tasks import BackgroundTasks
from parlour.store import chat, members, tables, tournaments
from parlour.store.backend import Transaction
from parlour.store.chat import LINES_SHOWN, ChatLine
from parlour.store.database import Database
from parlour.store.records import TableRecord
from parlour.store.tables import Log
from parlour.store.users import User

TRIES = 8


class LiveTable:
    """One process's copy of a table. Viewers see `snapshot`, which follows the database."""

    def __init__(
        self,
        database: Database,
        tasks: BackgroundTasks,
        clock: HallClock,
        logs: Logs,
        match: Match[Any],
        snapshot: Snapshot,
    ) -> None:
        self.code = snapshot.record.code
        self.snapshot = snapshot
        self.audience: tuple[User, ...] = ()
        """Those who have it open, whether or not they are online."""
        self.changed: Listeners[[Snapshot]] = Listeners()
        self.premoved: Listeners[[Collection[int]]] = Listeners()
        """Told which seats' premoves have changed, when nothing else has."""
        self._database = database
        self._tasks = tasks
        self._clock = clock
        self._logs = logs
        self._lock = asyncio.Lock()
        self._match = match
        self._views: dict[tuple[Viewer, object], TableView] = {}

    # Looking

    def view(self, viewer: Viewer, muted: Collection[User]) -> TableView:
        """Return the one view that all such viewers share."""
        now = self.snapshot
        ids = {user.id for user in muted}  # The host may have changed a name since.
        unheard = frozenset(line.user for line in now.chat if line.user.id in ids) if ids else ()
        key = viewer, unheard or None
        if key not in self._views:
            self._views[key] = view_of(now, viewer, unheard, self._clock.moment())
        return self._views[key]

    def log(self, seat: int | None) -> Sequence[str]:
        """Return the stored moves, as a seat or a watcher may know them."""
        now = self.snapshot
        known = now.knowledge.get(seat) or now.knowledge[None]
        return self._match.moves[: now.record.ply] if known.log is None else known.log

    async def match(self) -> Match[Any]:
        """Return a copy of the whole match as stored, with the table's people in it."""
        async with self._lock:
            match, record = self._match.branch(), self.snapshot.record
        if not (record.tournament and record.is_ended):
            return as_played(match, record, None)
        return as_played(match, record, await self._database.read(tournaments.ruling, record))

    # Changing

    async def change(self, edit: Callable[[Draft], object]) -> None:
        """Check, apply, store and announce a command. If it raises, nothing has changed."""
        await self._tasks.finish(self._change(edit))

    async def _change(self, edit: Callable[[Draft], object]) -> None:
        moment = self._clock.moment()  # Waiting for the table is not thinking time.
        async with self._lock:
            for _ in range(TRIES):
                draft, stored = Draft(self.snapshot.record, self._match, moment), None
                try:
                    edit(draft)
                    premoves.play_due(draft)
                    if not draft.is_changed:
                        return
                    draft.finish(self._database.origin)
                    stored = await self._database.write(draft.store)
                except (Refused, IllegalMove):
                    self._match.rewind(draft.base.ply)
                    # The sender may know of a change that has yet to be signalled here.
                    if not await self._catch_up():
                        raise
                    continue
                except BaseException:
                    self._match.rewind(draft.base.ply)
                    raise
                if stored:
                    self._advance(stored, draft.match, draft.moved)
                    return
                self._match.rewind(draft.base.ply)
                await self._catch_up()
            raise Refused("The table is too busy. Try again.")

    # Keeping up

    async def catch_up(self, version: int | None = None) -> None:
        """Read what other processes have stored, unless `version` is here already."""
        async with self._lock:
            if version is None or version > self.snapshot.record.version:
                await self._catch_up()

    async def hear(self, *, afresh: bool = False) -> None:
        """Read what has been said, with `afresh` all of it, and who has the table open."""

        def fetch(tx: Transaction, heard: int) -> tuple[list[ChatLine], tuple[User, ...]]:
            return chat.after(tx, self.code, heard), members.audience(tx, self.code)

        said, self.audience = await self._database.read(fetch, 0 if afresh else self._last_heard())
        if not afresh:
            said = [*self.snapshot.chat, *(s for s in said if s.number > self._last_heard())]
        if (lines := _placed(said[-LINES_SHOWN:], self.snapshot.record.ply)) != self.snapshot.chat:
            self.republish(chat=lines)

    def republish(
        self, attendance: Attendance | None = None, chat: tuple[ChatLine, ...] | None = None
    ) -> None:
        """Have views made afresh, for a change that is not in the record."""
        old = self.snapshot.without_steps()
        attendance, chat = attendance or old.attendance, old.chat if chat is None else chat
        self._publish(replace(old, attendance=attendance, chat=chat))

    async def _catch_up(self) -> bool:
        old = self.snapshot.record

        def fetch(tx: Transaction) -> tuple[TableRecord, Log]:
            if (new := tables.find(tx, old.code)) is None:
                raise Unreadable
            return new, tables.log(tx, old.code, old.ply, new.ply)

        record, log = await self._database.read(fetch)
        if record.version <= old.version:
            return False
        if record.epoch != old.epoch:
            if (found := await self._logs.replay(self.code)) is None:
                raise Unreadable
            self._match, now = found.match, self.snapshot
            said = _placed(now.chat, found.match.ply)
            self._publish(replace(found.snapshot, chat=said, attendance=now.attendance))
            return True
        moved = []
        for move in log.moves:
            if time := log.times.get(self._match.ply):
                self._match.timing = self._match.timing.with_move(self._match.ply, time)
            self._match.apply(move)
            moved.append((move, self._match.state))
        self._advance(record, self._match, moved)
        return True

    def _advance(
        self, record: TableRecord, match: Match[Any], moved: Sequence[tuple[str, Any]]
    ) -> None:
        old, self._match = self.snapshot, match
        if not record.differs_openly(old.record):
            self._advance_in_secret(record)
            return
        knowledge: KnowledgeBySeat
        if (record.epoch, record.names) == (old.record.epoch, old.record.names):
            knowledge, said = tell_more(old, match, moved), old.chat
        else:
            knowledge, said = retell(match, record.names), _placed(old.chat, record.ply)
        self._publish(
            Snapshot(record, match.game, match.state, match.ranks, knowledge, said, old.attendance)
        )

    def _advance_in_secret(self, record: TableRecord) -> None:
        """Take in a change of premoves. All but their owners keep their views, and hear nothing."""
        changes = record.premoves.items() ^ self.snapshot.record.premoves.items()
        seats = {seat for seat, _ in changes}
        self.snapshot = replace(self.snapshot.without_steps(), record=record)
        self._views = {k: view for k, view in self._views.items() if seats.isdisjoint(k[0].seats)}
        self.premoved.tell(seats)

    def _last_heard(self) -> int:
        return self.snapshot.chat[-1].number if self.snapshot.chat else 0

    def _publish(self, snapshot: Snapshot) -> None:
        self.snapshot, self._views = snapshot, {}
        self.changed.tell(snapshot)


def _placed(lines: Sequence[ChatLine], ply: int) -> tuple[ChatLine, ...]:
    """After an undo, a line may name a later move than those that follow it. Move it back."""
    plies = list(accumulate((ply, *(line.ply for line in reversed(lines))), min))[:0:-1]
    return tuple(replace(line, ply=at) for line, at in zip(lines, plies, strict=True))
