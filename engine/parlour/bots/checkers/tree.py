"""Checkers as the search sees it."""

from collections.abc import Sequence
from typing import TypeAlias

from parlour.bots.checkers.evaluation import SCALE, evaluate
from parlour.bots.search import Tree
from parlour.games.checkers.position import Move, Position
from parlour.games.checkers.state import QUIET_MOVES

Node: TypeAlias = tuple[Position, int]
"""A position, and the plies since the last capture or man's move."""


class CheckersTree(Tree[Node, Move]):
    """A compulsory jump is always followed to its end, however deep the search has gone."""

    scale = SCALE
    can_repeat = True
    reduces_late_moves = True
    quiet_plies = 2 * QUIET_MOVES

    def captures(self, node: Node) -> Sequence[Move]:
        return sorted(node[0].moves(), key=_most_taken) if node[0].jumpers() else ()

    def quiet_moves(self, node: Node) -> Sequence[Move]:
        return () if node[0].jumpers() else node[0].moves()

    def good_captures(self, node: Node, shortfall: int) -> Sequence[Move]:
        return ()

    def play(self, node: Node, move: Move) -> Node:
        position, quiet = node
        is_quiet = move.ends & position.kings and not move.taken
        return position.after(move), quiet + 1 if is_quiet else 0

    def evaluate(self, node: Node) -> int:
        # A lead fades as the draw comes nearer, so that whoever has it gets on with the game.
        return int(evaluate(node[0]) * (1 - 0.6 * node[1] / self.quiet_plies))

    def result(self, node: Node) -> int:
        return -1

    def is_forced(self, node: Node) -> bool:
        return bool(node[0].jumpers()) or not node[0].steppers()

    def is_drawn(self, node: Node) -> bool:
        return node[1] >= self.quiet_plies and bool(node[0].moves())

    def key(self, node: Node) -> Position:
        return node[0]


def _most_taken(move: Move) -> int:
    return -move.taken.bit_count()
