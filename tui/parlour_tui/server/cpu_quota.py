"""An event loop that times each account's work, and charges it to that account's quota."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextvars import Context
from typing import TypeVar, TypeVarTuple

from parlour.hall import METER

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class CpuQuotaLoop(asyncio.SelectorEventLoop):
    """A loop that charges each step of a metered task, and what that task runs in threads."""

    def call_soon(
        self, callback: Callable[[*Ts], object], *args: *Ts, context: Context | None = None
    ) -> asyncio.Handle:
        if context is not None and (meter := context.get(METER)):
            return super().call_soon(meter.run, callback, *args, context=context)
        return super().call_soon(callback, *args, context=context)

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
