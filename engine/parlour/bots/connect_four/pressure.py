"""Choosing among moves that are equally good in theory: the one hardest to answer."""

from collections.abc import Iterator

from parlour.bots.connect_four.position import Outcome, Position
from parlour.bots.connect_four.solver import Solver

# A good opponent is taken to see every win or loss that is this many moves away.
HORIZON = 5


def stubborn_moves(solver: Solver, position: Position) -> Iterator[list[int]]:
    """Yield ever shorter lists of moves: those that last longest, looking up to the horizon."""
    columns = position.columns()
    for moves in range(1, HORIZON + 1):
        columns = [each for each in columns if not _loses_in(solver, position, each, moves)]
        if not columns:
            return
        yield columns


def pressing_moves(solver: Solver, position: Position, outcome: Outcome) -> Iterator[int]:
    """Yield ever more testing moves that keep the `outcome` of a drawn or lost position.

    The last leaves the opponent the smallest share of right replies among the plausible ones.
    A bare threat therefore rates badly: it has one right reply, but that is plain to see.
    """
    columns = position.columns()[:1]
    for columns in stubborn_moves(solver, position):
        if outcome is Outcome.LOSS:
            yield columns[0]
    best = None
    for column in columns:
        if outcome is Outcome.LOSS or solver.secures(position, column, Outcome.DRAW.value):
            ease = _ease(solver, position.play(column), -outcome)
            if best is None or ease < best:
                best = ease
                yield column


def _ease(solver: Solver, position: Position, target: int) -> tuple[float, int]:
    """Return the share and the number of the plausible moves that secure `target`."""
    if solver.reaches(position, position.win_score(HORIZON)):
        return 1.0, len(position.columns())
    plausible = [
        column for column in position.columns() if not _loses_in(solver, position, column, HORIZON)
    ]
    right = sum(solver.secures(position, column, target) for column in plausible)
    return right / max(1, len(plausible)), right


def _loses_in(solver: Solver, position: Position, column: int, moves: int) -> bool:
    after = position.play(column)
    return solver.reaches(after, after.win_score(moves))
