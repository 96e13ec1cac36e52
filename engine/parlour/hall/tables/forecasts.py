"""Each table's latest chances of winning, worked out once for all who ask."""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary

from parlour.bots.strategy import Forecast
from parlour.hall.compute.pools import Compute, ComputeFailed
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.snapshot import Snapshot
from parlour.hall.tasks import BackgroundTasks


class Forecasts:
    """The tables' latest chances, as a watcher may know them. A rated game has none to show."""

    def __init__(self, tasks: BackgroundTasks, compute: Compute) -> None:
        self._tasks = tasks
        self._compute = compute
        self._latest: WeakKeyDictionary[LiveTable, tuple[object, asyncio.Task[Forecast | None]]] = (
            WeakKeyDictionary()
        )

    async def of(self, table: LiveTable) -> Forecast | None:
        """Return the chances at a table, in a game that can say."""
        now = table.snapshot
        if now.record.bars_help and not now.game.is_pure_luck():
            return None
        revision, task = self._latest.get(table, (None, None))
        if task is None or revision != now.record.revision:
            if task:
                task.cancel()  # Or a busy server would queue up positions that are long gone.
            task = self._tasks.start(self._work_out(now))
            self._latest[table] = now.record.revision, task
        await asyncio.wait([task])
        return task.result() if task is self._latest[table][1] else await self.of(table)

    async def _work_out(self, now: Snapshot) -> Forecast | None:
        with suppress(ComputeFailed):
            return await self._compute.forecast(now.game, now.knowledge[None].state)
        return None
