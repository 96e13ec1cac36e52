"""A worker's event loop, which charges each account for its work and answers keys first.

A key's answer takes ten steps, and on a plain loop each of them queues behind the repaints of all
who only watch or wait. Here those are held until the loop is free. So is whatever a key sets off
that takes long, such as opening a table, or fifty who do that at once would hold up every move.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextvars import Context, ContextVar
from functools import partial
from typing import TypeVar, TypeVarTuple

from parlour.hall import METER, Meter

TURN_SECONDS = 0.008
"""Of CPU time: what an app may use after a key, or once its turn has come, before it waits."""
LONGEST_WAIT = 0.05
"""After this, apps get their turns even if the loop is never free, one in each of its rounds."""

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_LANE: ContextVar["Lane"] = ContextVar("lane")


class Lane:
    """One app's steps. They may be held back, but they keep their order."""

    def __init__(self, meter: Meter) -> None:
        self.held: list[Callable[[], object]] = []
        """Each of these puts a step on the loop."""
        self._meter = meter
        self._turn_ends_at = 0.0
        self._is_answering = False

    @property
    def is_open(self) -> bool:
        """Whether a step goes straight on the loop. A turn without a key only carries work on."""
        has_turn = not self.held and self._meter.seconds < self._turn_ends_at
        return has_turn and (self._is_answering or _LANE.get(None) is self)

    def begin(self) -> None:
        """Put the running task in this lane from now on, and every task that it starts."""
        _LANE.set(self)

    def take_turn(self, *, is_for_a_key: bool) -> None:
        """Put the steps that are held on the loop, and let more follow them."""
        self._turn_ends_at, self._is_answering = self._meter.seconds + TURN_SECONDS, is_for_a_key
        held, self.held = self.held, []
        for schedule in held:
            schedule()


class WorkerLoop(asyncio.SelectorEventLoop):
    """A loop that times metered steps, and holds apps' steps. The hall's and SSH's never wait."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting_since: dict[Lane, float] = {}
        self._is_busy = False

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        if context is None or (meter := context.get(METER)) is None:
            self._is_busy = True
            return super().call_soon(callback, *args, context=context)
        if (lane := context.get(_LANE)) is None or lane.is_open:
            self._is_busy = True
            return super().call_soon(meter.run, callback, *args, context=context)
        handle = asyncio.Handle(callback, args, self, context)

        def step() -> None:
            if not handle.cancelled():
                meter.run(callback, *args)

        lane.held.append(partial(super().call_soon, step, context=context))
        if not self._waiting_since:
            super().call_soon(self._give_turn, context=Context())
        self._waiting_since.setdefault(lane, time.monotonic())
        return handle

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        """Run one account's work in the common threads one piece at a time, and within its quota.

        A busy thread slows the loop, since they share the interpreter.
        """
        run = super().run_in_executor
        if (meter := METER.get(None)) is None:
            return run(executor, func, *args)
        if executor:
            return run(executor, meter.run, func, *args)

        async def run_in_turn() -> T:
            async with meter.quota.threads:
                await meter.quota.wait()
                return await run(None, meter.run, func, *args)

        return self.create_task(run_in_turn())

    def _give_turn(self) -> None:
        """Run in every round of the loop, for as long as any lane waits."""
        waiting, is_free, self._is_busy = self._waiting_since, not self._is_busy, False
        lane = next(iter(waiting))
        if is_free or waiting[lane] < time.monotonic() - LONGEST_WAIT:
            del waiting[lane]
            if lane.held:  # Otherwise a key has let its steps through.
                lane.take_turn(is_for_a_key=False)
        if waiting:
            super().call_soon(self._give_turn)
