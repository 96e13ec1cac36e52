"""Running a table's bots, ticks and turn timer, in the process that holds its lease."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from parlour.core.game import TimedGame
from parlour.core.player import Level
from parlour.hall.compute.pools import Compute, ComputeFailed
from parlour.hall.errors import Refused, Stale
from parlour.hall.tables import playing
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.snapshot import Snapshot
from parlour.hall.tasks import BackgroundTasks
from parlour.store.backend import Unavailable
from parlour.store.records import Status, TableRecord

STAND_IN = Level.SMART
"""Who moves for a player whose time has run out."""
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Runner:
    """Does the one thing that is due next, and starts afresh whenever the table changes."""

    def __init__(
        self,
        table: LiveTable,
        tasks: BackgroundTasks,
        compute: Compute,
        recover: Callable[[LiveTable], Coroutine[Any, Any, None]],
    ) -> None:
        self._table = table
        self._tasks = tasks
        self._compute = compute
        self._recover = recover
        self._job: asyncio.Task[None] | None = None
        self._job_for: object = None
        self._steering: dict[int, list[str]] = defaultdict(list)

    def follow(self, snapshot: Snapshot) -> None:
        """Plan for a new snapshot. A search under way is dropped only if it no longer applies."""
        if self._job_for != (plan := _plan(snapshot.record)):
            self.stop()
            self._job_for, self._job = plan, self._tasks.start(self._act(snapshot))

    def stop(self) -> None:
        """Drop what was planned."""
        if self._job:
            self._job.cancel()
        self._job = self._job_for = None

    def steer(self, seat: int, move: str) -> None:
        """Queue a key press for one of the coming ticks, if the game has a use for it."""
        now, queue = self._table.snapshot, self._steering[seat]
        if now.record.seats[seat].bot:
            return
        if isinstance(now.game, TimedGame) and now.game.accepts(now.state, seat, queue, move):
            queue.append(move)

    async def _act(self, snapshot: Snapshot) -> None:
        try:
            if isinstance(snapshot.game, TimedGame):
                await self._tick(snapshot, snapshot.game)
            else:
                await self._take_turn(snapshot)
        except Exception as error:
            # Had the table changed first, its new plan would have cancelled this one.
            await _rest_after(error)
            while True:
                try:
                    return await self._recover(self._table)
                except Exception as again:
                    await _rest_after(again)

    async def _take_turn(self, snapshot: Snapshot) -> None:
        record, seat = snapshot.record, snapshot.record.to_move[0]
        level = record.seats[seat].bot
        if level is None:
            await _sleep_until(record.due_at)
        move = await self._choose(snapshot, seat, level or STAND_IN)
        await _sleep_until(record.due_at)
        await self._carry_out(
            record,
            lambda draft: playing.move(draft, seat, move, record.revision, for_absent=not level),
        )

    async def _tick(self, snapshot: Snapshot, game: TimedGame[Any]) -> None:
        record = snapshot.record
        thoughts = {
            seat: self._tasks.start(self._choose(snapshot, seat, level))
            for seat in record.to_move
            if (level := record.seats[seat].bot)
        }
        for seat in thoughts:  # Turns queued before an autopilot would be wrong after it.
            self._steering.pop(seat, None)
        try:
            await _sleep_until(record.due_at)
            moves, steered = [], []
            for seat in record.to_move:
                if seat in thoughts and thoughts[seat].done():
                    moves.append(thoughts[seat].result())
                elif seat in thoughts:  # The clock waits for no bot.
                    moves.append(await self._choose(snapshot, seat, Level.BASIC))
                elif queue := self._steering[seat]:
                    moves.append(queue[0])
                    steered.append(queue)
                else:
                    moves.append(game.coast(snapshot.state, seat))
        finally:
            for thought in thoughts.values():
                thought.cancel()
        try:
            await self._carry_out(record, lambda draft: playing.tick(draft, " ".join(moves)))
        finally:
            # A turn stays queued until the tick shows, so that a key pressed meanwhile is
            # judged against the way that the snake is about to face.
            for queue in steered:
                del queue[0]

    async def _carry_out(self, planned_for: TableRecord, edit: Callable[[Draft], None]) -> None:
        def checked(draft: Draft) -> None:
            draft.require(Status.PLAYING)
            if _plan(draft.record) != _plan(planned_for):
                raise Stale
            edit(draft)

        await self._table.change(checked)

    async def _choose(self, snapshot: Snapshot, seat: int, level: Level) -> str:
        game, state = snapshot.game, snapshot.state
        legal = game.moves(state, seat)
        if len(legal) > 1:
            for each in (level, Level.BASIC):
                with suppress(ComputeFailed):
                    advice = await self._compute.advise(game, state, seat, each, self._table.code)
                    if advice.move in legal:
                        return advice.move
        return legal[0]


def _plan(record: TableRecord) -> object:
    """Return all that decides what is to be done next."""
    return record.revision, record.due_at, record.seats


async def _rest_after(error: Exception) -> None:
    """Wait before trying again: briefly for the database, and longer after a fault of our own."""
    if isinstance(error, Refused | Unavailable):
        await asyncio.sleep(RETRY_SECONDS)
    else:
        log.error("A table's bot or clock failed", exc_info=error)
        await asyncio.sleep(10 * RETRY_SECONDS)


async def _sleep_until(moment: float | None) -> None:
    await asyncio.sleep(max((moment or 0) - time.time(), 0))
