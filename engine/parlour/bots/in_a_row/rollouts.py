"""Monte Carlo tree search through the real rules, for win rules that the bots cannot read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random

from parlour.bots.budget import Budget
from parlour.games.in_a_row.game import InARow
from parlour.games.in_a_row.state import State


@dataclass(slots=True)
class _Node:
    state: State
    children: dict[str, "_Node"] = field(default_factory=dict)
    visits: int = 0
    earned: float = 0.0
    """The total won by the seat that moved here."""
    settled: bool = False
    winner: int | None = None
    """Once `settled`, who wins with best play, or None for a draw."""


class Rollouts:
    """Samples games, and proves what it can, so that a small board ends up solved."""

    def __init__(self, game: InARow, state: State, rng: Random, budget: Budget) -> None:
        self._game = game
        self._rng = rng
        self._budget = budget
        self._nodes: dict[bytes, _Node] = {}
        self._root = self._node(state)

    def improve(self, rounds: int) -> Iterator[str]:
        """Yield the best move so far after each sampled game."""
        root = self._root
        for _ in range(rounds):
            self._visit(root)
            yield max(root.children, key=lambda move: self._merit(root, root.children[move]))
            if root.settled:
                return

    def _node(self, state: State) -> _Node:
        fresh = _Node(state, settled=state.is_over, winner=state.winner)
        # Whether a piece wins may hang on its being the last, so such boards are not shared.
        return fresh if state.is_over else self._nodes.setdefault(state.board.cells, fresh)

    def _visit(self, node: _Node) -> int | None:
        """Sample one game from `node`, and return its winner."""
        state = node.state
        if node.settled:
            winner = node.winner
        elif not node.visits and node is not self._root:
            winner = self._play_out(state)
        else:
            node.children = node.children or self._expand(state)
            children = node.children.values()
            best = max(children, key=lambda child: self._merit(node, child))
            unsettled = [child for child in children if not child.settled]
            if unsettled and not (best.settled and best.winner == state.seat):
                winner = self._visit(max(unsettled, key=lambda child: _urgency(node, child)))
            else:
                node.settled, node.winner = True, best.winner
                winner = best.winner
        node.visits += 1
        node.earned += _reward(state, state.live[-1], winner)
        return winner

    def _expand(self, state: State) -> dict[str, _Node]:
        moves = list(self._game.moves(state, state.seat))
        self._rng.shuffle(moves)
        return {move: self._node(self._play(state, move)) for move in moves}

    def _play_out(self, state: State) -> int | None:
        while not state.is_over:
            state = self._play(state, self._rng.choice(self._game.moves(state, state.seat)))
        return state.winner

    def _play(self, state: State, move: str) -> State:
        self._budget.check()
        return self._game.play(state, move)

    @staticmethod
    def _merit(parent: _Node, child: _Node) -> float:
        if child.settled:
            return _reward(parent.state, parent.state.seat, child.winner)
        return (child.earned + 0.1) / (child.visits + 2)


def _urgency(parent: _Node, child: _Node) -> float:
    if not child.visits:
        return float("inf")
    return child.earned / child.visits + sqrt(log(parent.visits + 1) / child.visits)


def _reward(state: State, seat: int, winner: int | None) -> float:
    return 1 / len(state.live) if winner is None else float(winner == seat)
