"""Running a table's bots, ticks and turn timer, in the process that holds its lease."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import SystemRandom
from typing import Any, NamedTuple

from parlour.core.errors import IllegalMove
from parlour.core.game import TimedGame
from parlour.core.player import Level
from parlour.hall.compute.pools import Compute, ComputeFailed
from parlour.hall.errors import Refused, Stale
from parlour.hall.quota import CpuQuota, Meter
from parlour.hall.tables import playing
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.endings import STAND_IN
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.rated_positions import RatedPositions
from parlour.hall.tables.snapshot import Snapshot
from parlour.hall.tasks import BackgroundTasks
from parlour.store.backend import Unavailable
from parlour.store.records import Event, Status, TableRecord

RETRY_SECONDS = 0.5
_STEP_GAP_SECONDS = 0.015
"""Between steps of a busy host's bots. A step is charged only once it falls due."""
_LUCK = SystemRandom()

log = logging.getLogger(__name__)


class _Choice(NamedTuple):
    move: str
    is_makeshift: bool = False
    """Whether the bot failed, and something simpler chose instead."""


class Runner:
    """The task that does what is due next at one table. It starts afresh at each change."""

    def __init__(
        self,
        table: LiveTable,
        tasks: BackgroundTasks,
        compute: Compute,
        quota: CpuQuota,
        rated_positions: RatedPositions,
        recover: Callable[[LiveTable], Awaitable[None]],
        is_deserted: Callable[[LiveTable], Awaitable[bool]],
    ) -> None:
        self._table = table
        self._tasks = tasks
        self._compute = compute
        self._meter = Meter(quota)
        self._rated_positions = rated_positions
        self._recover = recover
        self._is_deserted = is_deserted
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
        timed = now.game.timed
        if timed and not now.record.seats[seat].bot and timed.accepts(now.state, seat, queue, move):
            queue.append(move)

    async def _act(self, snapshot: Snapshot) -> None:
        self._meter.begin()
        try:
            live = (snapshot.record.seats[n] for n in snapshot.game.live_seats(snapshot.state))
            is_all_bots = all(seat.bot for seat in live)
            # The host's debts must not slow another's opponent, nor a snake that is being steered.
            may_wait = snapshot.record.turn_seconds or not snapshot.record.is_shared
            if is_all_bots:
                await self._meter.quota.wait_for_spare(_STEP_GAP_SECONDS)
            elif may_wait and not snapshot.game.timed:
                await self._meter.quota.wait()
            if is_all_bots and await self._is_deserted(self._table):
                await self._carry_out(snapshot.record, playing.desert)
            elif timed := snapshot.game.timed:
                await self._tick(snapshot, timed)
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
        record = snapshot.record
        seat = next((n for n in record.to_move if record.seats[n].bot), record.to_move[0])
        level = record.seats[seat].bot
        stands_in = not (level or record.seats[seat].moves_itself)
        if stands_in:
            await _sleep_until(record.due_at)
            if await self._is_deserted(self._table):
                return await self._carry_out(record, playing.desert)
        if (level or stands_in) and await self._would_help(snapshot):
            if not record.tournament:
                return await self._carry_out(
                    record, lambda d: playing.pause(d, Event.RATED_POSITION)
                )
            level = Level.BASIC  # A round cannot wait, and this level's move is no help.
        choice = await self._choose(snapshot, seat, level or STAND_IN)

        def move(draft: Draft) -> None:
            playing.move(draft, seat, choice.move, stands_in=stands_in)
            if choice.is_makeshift:
                draft.announce(Event.BOT_FAILED, record.names[seat] if level else "A bot")

        await _sleep_until(record.due_at)
        return await self._carry_out(record, move)

    async def _would_help(self, snapshot: Snapshot) -> bool:
        """Whether a move here would be a hint in a rated game of somebody at this table."""
        record = snapshot.record
        users = {user for user in (record.host, *(seat.user for seat in record.seats)) if user}
        return await self._rated_positions.include(users, snapshot.game, [snapshot.state])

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
            choices, steered = [], []
            for seat in record.to_move:
                if seat in thoughts and thoughts[seat].done():
                    choices.append(thoughts[seat].result())
                elif seat in thoughts:  # The clock waits for no bot.
                    choices.append(await self._choose(snapshot, seat, Level.BASIC))
                elif queue := self._steering[seat]:
                    choices.append(_Choice(queue[0]))
                    steered.append(queue)
                else:
                    choices.append(_Choice(game.coast(snapshot.state, seat)))
        finally:
            for thought in thoughts.values():
                thought.cancel()

        def tick(draft: Draft) -> None:
            playing.tick(draft, " ".join(choice.move for choice in choices))
            if any(choice.is_makeshift for choice in choices):
                draft.announce(Event.BOT_FAILED, "A bot")

        try:
            await self._carry_out(record, tick)
        finally:
            # A turn stays queued until the tick shows, so that a key pressed meanwhile is
            # judged against the way that the snake is about to face.
            for queue in steered:
                del queue[0]

    async def _carry_out(self, planned_for: TableRecord, edit: Callable[[Draft], None]) -> None:
        def checked(draft: Draft) -> None:
            if draft.base.status is not Status.PLAYING or _plan(draft.base) != _plan(planned_for):
                raise Stale
            edit(draft)

        await self._table.change(checked)

    async def _choose(self, snapshot: Snapshot, seat: int, level: Level) -> _Choice:
        self._meter.begin()  # For a tick, each bot thinks in a task of its own.
        game, state = snapshot.game, snapshot.game.redact(snapshot.state, seat)
        legal = game.moves(state, seat)
        if len(legal) == 1:
            return _Choice(legal[0])
        # A snake's plan is for its own table. Otherwise all of one host's tables share a turn.
        owner = (not game.timed and snapshot.record.owner) or self._table.code
        if engine := snapshot.record.seats[seat].engine:
            with suppress(ComputeFailed):
                return _Choice(
                    await self._compute.ask_engine(engine, await self._table.match(), owner)
                )
        for each in dict.fromkeys((level, Level.BASIC)):
            with suppress(ComputeFailed, IllegalMove):
                advice = await self._compute.advise(game, state, seat, each, owner)
                game.check_move(state, seat, game.read_move(state, seat, advice.move, _LUCK))
                return _Choice(advice.move, is_makeshift=bool(engine) or each is not level)
        return _Choice(legal[0], is_makeshift=True)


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
