"""A board's odds as plain numbers, which can leave the process that solves them."""

from bisect import bisect_left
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
    """Solve a sound board. This runs in the process pool."""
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
