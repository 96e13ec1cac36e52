"""Fetching a board's odds from the process that solves them."""

from collections.abc import Awaitable, Callable

from parlour.bots.ladders.figures import Figures
from parlour.games.ladders.movement import Movement


class OddsFetcher:
    """Has one question out at a time, and skips the boards that were passed over meanwhile."""

    def __init__(self, solve: Callable[[Movement], Awaitable[Figures]]) -> None:
        self.figures: Figures | None = None
        """The last answer. It stays until the next, so that the panel does not flicker."""
        self._solve = solve
        self._wanted: Movement | None = None
        self._answered: Movement | None = None
        self._is_asking = False

    @property
    def is_current(self) -> bool:
        """Whether `figures` are for the board that was last wanted."""
        return self._wanted == self._answered

    def want(self, movement: Movement) -> bool:
        """Note which board matters now, and return whether `fetch` has to be started."""
        self._wanted = movement
        is_due = not (self.is_current or self._is_asking)
        self._is_asking |= is_due
        return is_due

    async def fetch(self) -> None:
        """Ask about the board that is wanted. If that fails, it is not asked about again."""
        movement, figures = self._wanted, None
        try:
            figures = await self._solve(movement) if movement else None
        finally:
            self.figures, self._answered, self._is_asking = figures, movement, False
