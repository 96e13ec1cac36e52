"""Each app's quota of its worker's time.

Counting keys is not enough: one that opens a page on a huge terminal costs a thousand times more
than one that does nothing. So the loop times each step that it runs for an app, and an app that
has had more than its quota is given its input more slowly.
"""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context, ContextVar
from typing import TypeVarTuple

from parlour_tui.allowance import Allowance

BURST_SECONDS = 2.0
FRACTION = 0.15
LONGEST_DELAY = 5.0
_CHARGE_AFTER_SECONDS = 0.01
"""Seconds that are added up before they are charged, since most steps are over in far less."""

Ts = TypeVarTuple("Ts")

_QUOTA: ContextVar["CpuQuota"] = ContextVar("quota")


class CpuQuota:
    """The processor time that one app has left."""

    def __init__(self) -> None:
        self._seconds = Allowance(BURST_SECONDS, FRACTION)
        self._unpaid = 0.0

    @property
    def delay(self) -> float:
        """How long the app's next input should wait. It is 0 in any ordinary use."""
        return min(self._seconds.spend(0), LONGEST_DELAY)

    def begin(self) -> None:
        """Charge the running task to this quota from now on, and every task that it starts."""
        _QUOTA.set(self)

    def run(self, step: Callable[..., object], *args: object) -> None:
        """Run one step, and charge for it."""
        began = time.thread_time()
        try:
            step(*args)
        finally:
            self._unpaid += time.thread_time() - began
            if self._unpaid > _CHARGE_AFTER_SECONDS:
                self._seconds.spend(self._unpaid)
                self._unpaid = 0.0


class CpuQuotaLoop(asyncio.SelectorEventLoop):
    """An event loop that charges each step of a task to that task's quota."""

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        if context is not None and (quota := context.get(_QUOTA)):
            return super().call_soon(quota.run, callback, *args, context=context)
        return super().call_soon(callback, *args, context=context)
