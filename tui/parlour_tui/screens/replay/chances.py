"""Each seat's chance of winning, all through a match."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from parlour.bots.strategy import Forecast
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour_tui.screens.replay.steps import Steps

MOST_SAMPLES = 200
"""About as many as a wide chart has columns. A longer match is charted from this many steps."""


class WinChances:
    """Asks about one step at a time, so that the tables which share the pool never wait long."""

    def __init__(
        self, steps: Steps, forecast: Callable[[Game[Any], Any], Awaitable[Forecast | None]]
    ) -> None:
        self.known: dict[int, Forecast] = {}
        self.is_exact = True
        """Whether no forecast so far has been an estimate."""
        self.has_failed = False
        self._steps = steps
        self._ask = forecast
        self._gaps = max(min(steps.last, MOST_SAMPLES), 1)
        self._missing = [self._sample(n / self._gaps) for n in range(self._gaps, -1, -1)]
        self._wanted = 0
        self._has_work = asyncio.Event()

    def across(self, columns: int) -> list[Forecast | None]:
        """Return a forecast for each column of a chart, or None where it is still to come."""
        return [self.known.get(self._sample(x / max(columns - 1, 1))) for x in range(columns)]

    def want(self, step: int) -> None:
        """Put the step that is in view first in the queue."""
        self._wanted = step
        self._has_work.set()

    async def work(self, on_news: Callable[[], object]) -> None:
        """Work out whatever is missing, until cancelled."""
        while True:
            while self._missing and self._missing[-1] in self.known:
                self._missing.pop()
            if self._wanted not in self.known:
                await self._forecast(self._wanted)
            elif self._missing:
                await self._forecast(self._missing[-1])
            else:
                self._has_work.clear()
                await self._has_work.wait()
                continue
            on_news()

    def _sample(self, share: float) -> int:
        return round(round(share * self._gaps) * self._steps.last / self._gaps)

    async def _forecast(self, step: int) -> None:
        match = self._steps.match
        state = match.state_at(self._steps.ply(step))
        state = state if match.is_over else match.game.redact(state, None)
        try:
            forecast = await self._ask(match.game, state)
        except ParlourError:
            self.has_failed = True
            raise
        assert forecast, "Only a game that has a forecast is charted."
        self.known[step] = forecast
        self.is_exact = self.is_exact and forecast.exact
