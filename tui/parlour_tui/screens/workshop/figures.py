"""A board's odds as the workshop shows them, fetched from the process that solves them."""

from bisect import bisect_left
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import accumulate

from parlour.games.ladders.movement import Movement

_MOST = 0.97


@dataclass(frozen=True, slots=True)
class Figures:
    """The solver's own `Odds` would bring numpy with it into the app's process."""

    expected_turns: float
    fewest_turns: int
    half_by: int | None
    """The turn by which half of all games are over, unless that is beyond counting."""
    most_by: int
    """The turn after which only a long, thin tail of games goes on."""
    lengths: tuple[float, ...]
    visits: tuple[float, ...]


def work_out(movement: Movement) -> Figures:
    """Solve a sound board. This runs in a thinking process."""
    from parlour.bots.ladders.odds import solve

    odds = solve(movement)
    over = list(accumulate(odds.lengths))
    half_by = bisect_left(over, 0.5)
    return Figures(
        odds.expected_turns,
        odds.fewest_turns,
        half_by if half_by < len(over) else None,
        bisect_left(over, _MOST),
        odds.lengths,
        odds.visits,
    )


class Reckoner:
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
