"""Proving what moves are worth, for two players on any board."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from parlour.bots.budget import Budget
from parlour.bots.in_a_row.lines import cells_in
from parlour.bots.in_a_row.solver import Solver
from parlour.bots.in_a_row.threats import MOST_MOVES, Attack
from parlour.bots.in_a_row.tracker import LineTracker

SMALL = 25
"""With no more free cells than this, every line of play can be tried."""


class Proof(NamedTuple):
    """The least and the most that a move leads to: -1 for a loss, 0 for a draw and 1 for a win."""

    least: int = -1
    most: int = 1
    moves: int | None = None
    """How many the winner needs at most, if that is known."""

    @classmethod
    def of(cls, result: int, moves: int | None = None) -> Self:
        """Return the proof of one result."""
        return cls(result, result, moves)

    @property
    def is_whole(self) -> bool:
        """Whether it leaves only one result."""
        return self.least == self.most


def prove_cells(tracker: LineTracker, cells: list[int], budget: Budget) -> dict[int, Proof]:
    """Return what can be proven in the time, of these moves and of any other that decides."""
    seat, rival = tracker.seats
    if wins := tracker.wins(seat):
        return dict.fromkeys(cells_in(wins), Proof.of(1, 1))
    proofs: dict[int, Proof] = {}
    # The solver takes a four to stand until it is blocked, but in an exact game it can be spoilt.
    if not tracker.lines.beside and (tracker.gravity or tracker.free.bit_count() <= SMALL):
        with tracker.searching():
            proofs.update(_solve(tracker, cells, budget))
    elif not tracker.gravity:
        for threes in (False, True):
            with tracker.searching():
                if win := Attack(tracker, seat, budget.share(0.4), threes=threes).quickest():
                    return {win[0]: Proof.of(1, win[1])}
        with tracker.searching():
            proofs.update(_refute(tracker, cells, budget))
            if len(proofs) == len(cells):
                others = [cell for cell in cells_in(tracker.free) if cell not in proofs]
                proofs.update(_refute(tracker, others, budget))
    elif blocks := tracker.wins(rival):
        proofs = {cell: Proof.of(-1, 1) for cell in cells if not blocks >> cell & 1}
    return proofs


def _solve(tracker: LineTracker, cells: list[int], budget: Budget) -> Iterator[tuple[int, Proof]]:
    """Yield the shortest wins and losses first, and at last the draws."""
    seat, rival = tracker.seats
    attack, defence = Solver(tracker, seat, budget), Solver(tracker, rival, budget)
    in_doubt = list(cells)
    for moves in range(1, tracker.free.bit_count() // 2 + 1):
        for cell in tuple(in_doubt):
            tracker.place(cell, seat)
            result = attack.wins(rival, moves) or -defence.wins(rival, moves)
            tracker.lift()
            if result:
                in_doubt.remove(cell)
                yield cell, Proof.of(int(result), moves + (result > 0))
    yield from ((cell, Proof.of(0)) for cell in in_doubt)


def _refute(tracker: LineTracker, cells: list[int], budget: Budget) -> Iterator[tuple[int, Proof]]:
    """Yield the moves after which the rival wins by threats, the quickest losses first."""
    seat, rival = tracker.seats
    in_doubt = list(cells)
    for threes in (False, True):
        attack = Attack(tracker, rival, budget, threes=threes)
        for moves in range(1, MOST_MOVES):
            if in_doubt and attack.within(moves) is None:
                continue  # Even a pass would be safe.
            for cell in tuple(in_doubt):
                tracker.place(cell, seat)
                loses = attack.within(moves) is not None
                tracker.lift()
                if loses:
                    in_doubt.remove(cell)
                    yield cell, Proof.of(-1, moves)
