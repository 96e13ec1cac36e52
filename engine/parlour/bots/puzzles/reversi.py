"""Reversi puzzles: endgames, proven by playing out every line."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from parlour.bots.budget import Budget
from parlour.bots.puzzles.maker import Prover
from parlour.bots.puzzles.puzzle import Difficulty
from parlour.bots.reversi.solver import MOST, Solver
from parlour.bots.reversi.strategy import ReversiStrategy
from parlour.bots.search import Line, Search
from parlour.core.match import Match
from parlour.games.reversi import Reversi, State

_EMPTY_SQUARES = range(4, 11)
_FEWEST_CHOICES = 3
_NOISE = 0.4


class ReversiProver(Prover[Reversi, State]):
    """Looks at the last ten squares."""

    lengths: ClassVar = {
        Difficulty.EASY: range(2, 4),
        Difficulty.MEDIUM: range(4, 5),
        Difficulty.HARD: range(5, 7),
    }

    def __init__(self, game: Reversi) -> None:
        super().__init__(game)
        self._solver = Solver()
        self._bot = ReversiStrategy(game, Random(0))

    def careless_move(self, state: State, rng: Random) -> str:
        spread = _NOISE * self._bot.tree.scale
        line = max(self._lines(state, 1), key=lambda each: rng.gauss(each.score, spread))
        return self._bot.write_move(state, line.move)

    def candidates(self, match: Match[State]) -> Iterator[Match[State]]:
        is_late = MOST - sum(match.state.counts) in _EMPTY_SQUARES
        if is_late and match.state.legal.bit_count() >= _FEWEST_CHOICES:
            yield match

    def only_win(self, state: State) -> str | None:
        if self._solver.bound(*state.sides, 1) < 1:
            return None
        replies = self._replies(state).items()
        winners = [move for move, sides in replies if self._solver.bound(*sides, 0) < 0]
        return winners[0] if len(winners) == 1 else None

    def best_move(self, state: State) -> str:
        replies = self._replies(state)
        return min(replies, key=lambda move: self._solver.margin(*replies[move]))

    def glance(self, state: State) -> str:
        return self._bot.write_move(state, self._lines(state, 2)[0].move)

    def _replies(self, state: State) -> dict[str, tuple[int, int]]:
        moves = self.game.moves(state, state.seat)
        return {move: self.game.play(state, move).sides for move in moves}

    def _lines(self, state: State, depth: int) -> list[Line[int]]:
        root = self._bot.position(state)
        return Search(self._bot.tree, root, Budget(), Random(0), depth=depth).judge()


PROVER = ReversiProver
