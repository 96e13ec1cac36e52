"""The expert's choice of move: from the book, by proof, or failing those by judgement."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

from parlour.bots.budget import Budget
from parlour.bots.compiler import fastest
from parlour.bots.connect_four import search
from parlour.bots.connect_four.book import built_in_book
from parlour.bots.connect_four.position import Outcome, Position
from parlour.bots.connect_four.pressure import pressing_moves, stubborn_moves
from parlour.bots.connect_four.search import reaches
from parlour.bots.connect_four.solver import FEW_NODES, Solver
from parlour.core.errors import RuleError

TABLE_SIZE = 1_048_573
_STAGE_ENDS = (0.1, 0.7, 0.9)
"""The share of a move's time by which each stage of its search is over."""

# The most nodes for each search that has to be brief, such as that for the quickest win.
PLAIN_BRIEF_NODES = 4_000
COMPILED_BRIEF_NODES = 200_000


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move, and what is proven about it."""

    column: int
    """Counted from 0."""
    outcome: Outcome | None = None
    """The result of best play for the mover, or None if there was no time to prove it."""
    moves_left: int | None = None
    """The mover's moves to the quickest win, this one included, if that is known."""


class Expert:
    """Plays either side of any position. What it proves on one move speeds up the next."""

    def __init__(self) -> None:
        self._book = built_in_book()
        self._solver = Solver(search.reaches, TABLE_SIZE)

    def decide(self, columns: Sequence[int], seconds: float) -> Verdict:
        """Choose the move after `columns`, counted from 0, within `seconds`."""
        budgets = [Budget(share * seconds) for share in _STAGE_ENDS]
        if not (seconds > 0 and isfinite(seconds)):
            raise RuleError(f"A bot needs some time to think: seconds cannot be {seconds}.")
        position = Position.after(columns)
        if position.wins:
            return Verdict(position.columns()[0], Outcome.WIN, 1)
        if entry := self._book.look_up(position):
            return Verdict(entry.column, entry.outcome)
        self._solver.search = fastest(reaches, wait=False)
        return self._think(position, *budgets)

    def _think(
        self, position: Position, to_survive: Budget, to_win: Budget, to_draw: Budget
    ) -> Verdict:
        solver = self._solver
        # These come first so that there is a sensible move however little time there is.
        candidates = position.columns()
        with solver.during(to_survive), solver.within(PLAIN_BRIEF_NODES):
            for survivors in stubborn_moves(solver, position):
                candidates = survivors

        verdict, cannot_win = None, False
        with solver.during(to_win):
            # An easy win is secured first. But a quick win can be far easier to find than any win.
            with solver.within(PLAIN_BRIEF_NODES):
                verdict = self._any_win(position)
            verdict = self._quickest_win(position) or verdict or self._any_win(position)
            cannot_win = verdict is None
        if verdict:
            return verdict

        with solver.during(to_draw):
            column = solver.find_move(position, Outcome.DRAW.value)
            if column is None:
                outcome = Outcome.LOSS
                verdict = Verdict(candidates[0], outcome)
            elif cannot_win:
                outcome = Outcome.DRAW
                verdict = Verdict(column, outcome)
            else:
                return Verdict(column)
            for column in pressing_moves(solver, position, outcome):
                verdict = Verdict(column, outcome)
        return verdict or Verdict(self._first_not_refuted(position, candidates))

    def _any_win(self, position: Position) -> Verdict | None:
        column = self._solver.find_move(position, Outcome.WIN.value)
        return None if column is None else Verdict(column, Outcome.WIN)

    def _quickest_win(self, position: Position) -> Verdict | None:
        solver = self._solver
        with solver.within(
            PLAIN_BRIEF_NODES if solver.search is search.reaches else COMPILED_BRIEF_NODES
        ):
            for moves in range(2, position.win_score(1) + 1):
                target = position.win_score(moves)
                if (column := solver.find_move(position, target)) is not None:
                    return Verdict(column, Outcome.WIN, moves)
        return None

    def _first_not_refuted(self, position: Position, candidates: list[int]) -> int:
        """Pass over the moves that the unfinished search has already shown to lose."""
        for column in candidates:
            refuted = False
            with self._solver.within(FEW_NODES):
                refuted = not self._solver.secures(position, column, Outcome.DRAW.value)
            if not refuted:
                return column
        return candidates[0]
