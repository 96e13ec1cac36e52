"""The chess bots: one search, at several efforts."""

from collections.abc import Iterable
from random import Random

from parlour.bots.chess import reasons
from parlour.bots.chess.openings import book_moves
from parlour.bots.chess.position import Move, Node, to_node, write_move
from parlour.bots.chess.tree import ChessTree
from parlour.bots.search import Effort, Line, SearchStrategy
from parlour.bots.strategy import Advice
from parlour.core.player import Level
from parlour.games.chess import Chess, State


class ChessBot(SearchStrategy[Chess, State, Node, Move]):
    """Plays by search. A level without noise varies its games by a book of openings instead."""

    tree: ChessTree

    def __init__(self, game: Chess, rng: Random) -> None:
        super().__init__(game, rng)
        self.tree = ChessTree(game.move_limit)

    def advise(self, state: State, seat: int, seconds: float) -> Advice:
        if not self.effort.noise and (known := book_moves(state.position)):
            move, name = self.rng.choice(known)
            return Advice(move, f"as in {name}")
        return super().advise(state, seat, seconds)

    def position(self, state: State) -> Node:
        return to_node(state.position, state.quiet)

    def earlier(self, state: State) -> Iterable[Node]:
        return map(to_node, state.earlier)

    def write_move(self, state: State, move: Move) -> str:
        return write_move(move)

    def reason(self, state: State, line: Line[Move]) -> str:
        return reasons.explain(self.game, self.tree, state, line)


STRATEGIES = ChessBot.levels(
    {
        Level.BASIC: Effort(depth=1, noise=0.4),
        Level.TWO: Effort(depth=1, noise=0.16),
        Level.THREE: Effort(depth=2, noise=0.19),
        Level.SMART: Effort(depth=2, noise=0.095),
        Level.FIVE: Effort(nodes=550),
        Level.SIX: Effort(nodes=2100),
        Level.SEVEN: Effort(nodes=8000),
        Level.EXPERT: Effort(),
    }
)
