"""Connect Four puzzles, proven by the exact solver."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import ClassVar

from parlour.bots.compiler import fastest
from parlour.bots.connect_four import search
from parlour.bots.connect_four.position import Outcome, Position
from parlour.bots.connect_four.search import reaches
from parlour.bots.connect_four.solver import Solver
from parlour.bots.puzzles.in_a_row import InARowProver
from parlour.bots.puzzles.maker import Unproven
from parlour.bots.puzzles.puzzle import Difficulty
from parlour.core.match import Match
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.state import State

_DISCS = range(12, 31)
_FEWEST_CHOICES = 3
_NODES = 50_000
_TABLE_SIZE = 262_139
_LONGEST_WIN = 9


class ConnectFourProver(InARowProver):
    """Looks at the middle of the game, where proofs are cheap and the board is not yet full."""

    lengths: ClassVar = {
        Difficulty.EASY: range(3, 5),
        Difficulty.MEDIUM: range(5, 7),
        Difficulty.HARD: range(7, _LONGEST_WIN + 1),
    }

    def __init__(self, game: InARow) -> None:
        super().__init__(game)
        self._solver = Solver(fastest(reaches, wait=False), _TABLE_SIZE)

    def careless_move(self, state: State, rng: Random) -> str:
        position = _position(state)
        safe = _safe_columns(position)
        weights = [4 - abs(column - 3) for column in safe]
        return str((rng.choices(safe, weights) if safe else position.columns())[0] + 1)

    def candidates(self, match: Match[State]) -> Iterator[Match[State]]:
        position = _position(match.state)
        if position.ply in _DISCS and len(_safe_columns(position)) >= _FEWEST_CHOICES:
            with self._proving() as solver:
                is_won = solver.reaches(position, position.win_score(_LONGEST_WIN))
            if is_won:
                yield match

    def only_win(self, state: State) -> str | None:
        position = _position(state)
        winners: list[int] = []
        with self._proving() as solver:
            for column in _columns(position):
                if len(winners) < 2 and solver.secures(position, column, Outcome.WIN):
                    winners.append(column)
        return str(winners[0] + 1) if len(winners) == 1 else None

    def best_move(self, state: State) -> str:
        position = _position(state)
        with self._proving() as solver:
            score = solver.score(position)
            best = next(c for c in position.columns() if solver.secures(position, c, score))
        return str(best + 1)

    @contextmanager
    def _proving(self) -> Iterator[Solver]:
        with self._solver.within(_NODES):
            yield self._solver
            return
        raise Unproven


def _position(state: State) -> Position:
    return Position.after(column for _, column in state.placed)


def _columns(position: Position) -> list[int]:
    return [column for column in range(search.WIDTH) if position.landing(column)]


def _safe_columns(position: Position) -> list[int]:
    """Return the moves that do not lose at once, or none if one wins at once."""
    return [c for c in _columns(position) if not (position.wins or position.play(c).wins)]


PROVER = ConnectFourProver
