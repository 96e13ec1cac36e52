"""Checkers puzzles: shots, in which pieces are given to take more."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from parlour.bots.checkers.strategy import CheckersStrategy
from parlour.bots.puzzles.tactics import TacticFinder
from parlour.games.checkers.fen import write_fen
from parlour.games.checkers.state import State


class CheckersFinder(TacticFinder[State]):
    """A puzzle ends with a jump that leaves the solver a piece up, and cannot be answered."""

    preset, strategy, depth, nodes = "checkers", CheckersStrategy, 2, (150, 4_000)
    lopsided = 0.75
    hardness: ClassVar = {"quiet move": 300, "double sacrifice": 250}

    def fen(self, state: State) -> str:
        return write_fen(state.position)

    def cashes_in(self, start: State, before: State, after: State) -> bool:
        is_ahead = -_lead(after) > max(_lead(start), 0)
        return is_ahead and bool(before.position.jumpers()) and not after.position.jumpers()

    def themes(self, states: Sequence[State]) -> Iterator[str]:
        given = _lead(states[0]) - min(map(_lead, states[::2]))
        if given:
            yield "double sacrifice" if given > 1 else "sacrifice"
        if not (states[0].position.jumpers() or states[1].position.jumpers()):
            yield "quiet move"
        if any(each.last and each.last.taken.bit_count() > 1 for each in states[1::2]):
            yield "multiple jump"
        if any(each.has_crowned for each in states[1::2]):
            yield "crowning"


def _lead(state: State) -> int:
    return state.position.own.bit_count() - state.position.other.bit_count()


FINDER = CheckersFinder
