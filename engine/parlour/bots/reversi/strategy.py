"""Reversi on the shared search, with the solver for the expert's endgame."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from parlour.bots.budget import Budget, OutOfBudget
from parlour.bots.reversi import patterns, reasons
from parlour.bots.reversi.patterns import DISC
from parlour.bots.reversi.solver import MOST, Solver
from parlour.bots.reversi.tree import PASS, Position, ReversiTree
from parlour.bots.search import Line, SearchStrategy
from parlour.bots.strategy import Judgement
from parlour.games.reversi import Reversi, State, board

_TWELVE_SQUARES, _GROWTH = 0.15, 2.4
"""The usual seconds to prove who wins, and how each further empty square multiplies them."""
_ESTIMATING_SHARE, _LONGEST_ESTIMATE = 0.2, 0.5
"""The time for a search before the solver, which orders its moves and answers if it cannot."""
_SOLVING_SHARE = 0.75


@dataclass(frozen=True, slots=True)
class Solved(Line[int]):
    """A proven line. Its score has the sign of the result."""

    margin: int | None = None
    """The final lead in discs with best play, if there was time to find it."""


class ReversiStrategy(SearchStrategy[Reversi, State, Position, int]):
    """Plays Reversi at any level."""

    tree = ReversiTree()

    def position(self, state: State) -> Position:
        return *state.sides, patterns.features_of(*state.sides)

    def write_move(self, state: State, move: int) -> str:
        return board.PASS if move == PASS else board.NAMES[move]

    def reason(self, state: State, line: Line[int]) -> str:
        if line.is_proven:
            return reasons.outcome(line.score, line.margin if isinstance(line, Solved) else None)
        if line.move == PASS:
            return "the only move"
        return reasons.purpose(*state.sides, line.move, line.score)

    def best_line(self, state: State, seconds: float) -> Line[int]:
        if not self._may_solve(state, seconds):
            return super().best_line(state, seconds)
        estimates = self._estimates(state, seconds)
        solver, best = Solver(Budget(seconds * _SOLVING_SHARE)), estimates[0]
        replies = {line.move: self._after(state, line) for line in estimates}
        with suppress(OutOfBudget):
            # The result matters most, so look for a win, then a draw, and only then the margin.
            for result in (1, 0):
                kept = (
                    m for m, sides in replies.items() if solver.bound(*sides, 1 - result) <= -result
                )
                if (move := next(kept, None)) is not None:
                    best = Solved(move, result, best.depth, is_proven=True)
                    break
            else:
                best = Solved(best.move, -1, best.depth, is_proven=True)
            margin = solver.margin(*state.sides, _guess(estimates[0]) if best.score else 0)
            move = next(
                m for m, sides in replies.items() if solver.bound(*sides, 1 - margin) <= -margin
            )
            best = Solved(move, margin * DISC, best.depth, is_proven=True, margin=margin)
        return best

    def weigh(
        self, state: State, seat: int, seconds: float, most: int, including: str | None = None
    ) -> Sequence[Judgement]:
        if self._may_solve(state, seconds):
            return self.judge(state, seat, seconds)
        return super().weigh(state, seat, seconds, most, including)

    def lines(self, state: State, seconds: float) -> list[Line[int]]:
        if not self._may_solve(state, seconds):
            return super().lines(state, seconds)
        estimates = self._estimates(state, seconds)
        solver, lines = (
            Solver(Budget(seconds * _SOLVING_SHARE)),
            {line.move: line for line in estimates},
        )
        with suppress(OutOfBudget):
            for line in estimates:
                sides = self._after(state, line)
                result = -1 if solver.bound(*sides, 1) > 0 else int(solver.bound(*sides, 0) < 0)
                lines[line.move] = Solved(line.move, result, line.depth, is_proven=True)
            for line in estimates:
                margin = -solver.margin(*self._after(state, line), -_guess(line))
                lines[line.move] = Solved(line.move, margin * DISC, line.depth, True, margin=margin)
        return sorted(lines.values(), key=lambda line: (-self.chance(line), -line.score))

    def _may_solve(self, state: State, seconds: float) -> bool:
        empty = MOST - sum(state.counts)
        return self.effort.is_timed and _TWELVE_SQUARES * _GROWTH ** (empty - 12) < seconds

    def _estimates(self, state: State, seconds: float) -> list[Line[int]]:
        return super().lines(state, min(seconds * _ESTIMATING_SHARE, _LONGEST_ESTIMATE))

    def _after(self, state: State, line: Line[int]) -> tuple[int, int]:
        return self.tree.play(self.position(state), line.move)[:2]


def _guess(line: Line[int]) -> int:
    return 0 if line.is_proven else line.score // DISC
