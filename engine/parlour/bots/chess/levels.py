"""The chess bots: one search, at several efforts."""

from inspect import isfunction

from parlour.bots.budget import Budget
from parlour.bots.chess import reasons
from parlour.bots.chess.openings import book_moves
from parlour.bots.chess.position import Move, Node, to_node, write_move
from parlour.bots.chess.search import search
from parlour.bots.chess.tree import ChessSearch, ChessTree
from parlour.bots.compiler import fastest, loaded
from parlour.bots.search import Effort, Line, SearchStrategy
from parlour.bots.search.strategy import SEARCH_SHARE
from parlour.bots.strategy import Advice
from parlour.core.player import Level
from parlour.games.chess import Chess, State

_QUICK_NODES = 4000
"""A level that searches more keeps to the clock too, since without numba it could take long."""


class ChessBot(SearchStrategy[Chess, State, Node, Move]):
    """Plays by search. A level without noise varies its games by a book of openings instead."""

    tree = ChessTree()
    glance = 0.06

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        if not (self.effort.noise or state.is_chess960) and (known := book_moves(state.position)):
            move, name = self.rng.choice(known)
            return Advice(move, f"as in {name}")
        return super().advise(state, seat, seconds)

    def position(self, state: State) -> Node:
        return to_node(state.position, state.quiet)

    def search(self, state: State, seconds: float) -> ChessSearch:
        run = fastest(search, wait=False)
        budget, longest_quiet = self.effort.budget(seconds * SEARCH_SHARE), 2 * self.game.move_limit
        if budget.nodes_left > _QUICK_NODES and self.effort.nodes:
            budget = Budget(seconds * SEARCH_SHARE, self.effort.nodes)
        line = [*self._past(state), self.position(state)]
        return ChessSearch(run, line, longest_quiet, budget, self.rng, self.effort.depth)

    def is_short_sighted(self) -> bool:
        return isfunction(loaded(search))

    def write_move(self, state: State, move: Move) -> str:
        return write_move(move, is_chess960=state.is_chess960)

    def reason(self, state: State, line: Line[Move]) -> str:
        return reasons.explain(self.game, state, self.write_move(state, line.move), line)

    def _past(self, state: State) -> list[Node]:
        """Return the earlier positions. To the expert, only those that would draw look alike."""
        times = self.game.repetitions - 1 if self.effort.is_timed else 1
        return [
            to_node(each) if state.earlier.count(each) >= times else to_node(each)._replace(key=0)
            for each in state.earlier
        ]


STRATEGIES = ChessBot.levels(
    {
        Level.BASIC: Effort(depth=1, noise=0.5),
        Level.TWO: Effort(depth=1, noise=0.33),
        Level.THREE: Effort(depth=2, noise=0.32),
        Level.SMART: Effort(depth=2, noise=0.21),
        Level.FIVE: Effort(nodes=150),
        Level.SIX: Effort(nodes=550),
        Level.SEVEN: Effort(nodes=1800),
        Level.SEVEN_AND_A_QUARTER: Effort(nodes=5500),
        Level.SEVEN_AND_A_HALF: Effort(nodes=22_000),
        Level.SEVEN_AND_THREE_QUARTERS: Effort(nodes=120_000),
        Level.EXPERT: Effort(),
    }
)
