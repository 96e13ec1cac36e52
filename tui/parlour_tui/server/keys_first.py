"""Answering keys before all else that a worker's apps have to do.

A key's answer takes a dozen steps, and on a plain loop each of them queues behind the repaints of
all who only watch or wait. Here those are held until the loop is free.
"""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context, ContextVar
from functools import partial
from typing import TypeVarTuple

from parlour_tui.server.cpu_quota import CpuQuotaLoop

ANSWER_SECONDS = 0.5
"""How long an app goes first after its player's key or click."""
LONGEST_WAIT = 0.05
"""After this, any app gets its turn, however busy the loop is."""

Ts = TypeVarTuple("Ts")

_LANE: ContextVar["Lane"] = ContextVar("lane")


class Lane:
    """One app's steps. They may be held back, but they keep their order."""

    def __init__(self) -> None:
        self.held: list[Callable[[], object]] = []
        """Each of these puts a step on the loop."""
        self._first_until = 0.0

    @property
    def is_open(self) -> bool:
        """Whether a step goes straight on the loop. An app that is running finishes its work."""
        return not self.held and (_LANE.get(None) is self or time.monotonic() < self._first_until)

    def begin(self) -> None:
        """Put the running task in this lane from now on, and every task that it starts."""
        _LANE.set(self)

    def go_first(self) -> None:
        """Hold nothing back while a key is answered."""
        self._first_until = time.monotonic() + ANSWER_SECONDS
        self.release()

    def release(self) -> None:
        """Put the steps that are held on the loop."""
        held, self.held = self.held, []
        for schedule in held:
            schedule()


class KeysFirstLoop(CpuQuotaLoop):
    """A loop that holds apps' steps in lanes. The hall's and SSH's are in none, and never wait."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting_since: dict[Lane, float] = {}
        self._is_busy = False

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        lane = None if context is None else context.get(_LANE)
        if lane is None or lane.is_open:
            self._is_busy = True
            return super().call_soon(callback, *args, context=context)
        handle = asyncio.Handle(callback, args, self, context)

        def step() -> None:
            if not handle.cancelled():
                callback(*args)

        lane.held.append(partial(super().call_soon, step, context=context))
        if not self._waiting_since:
            super().call_soon(self._give_turns, context=Context())
        self._waiting_since.setdefault(lane, time.monotonic())
        return handle

    def _give_turns(self) -> None:
        """Run in every round of the loop, for as long as any lane waits."""
        waiting, overdue = self._waiting_since, time.monotonic() - LONGEST_WAIT
        is_free, self._is_busy = not self._is_busy, False
        while waiting and (waiting[lane := next(iter(waiting))] < overdue or is_free):
            del waiting[lane]
            is_free = is_free and not lane.held
            lane.release()
        if waiting:
            super().call_soon(self._give_turns)
