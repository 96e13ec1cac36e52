"""Reversi as the search sees it."""

from typing import TypeAlias

from parlour.bots.reversi import patterns
from parlour.bots.search import Tree
from parlour.games.reversi.board import FULL, flips, legal_squares

Position: TypeAlias = tuple[int, int, int]
"""The mover's discs, the other's, and their features."""

PASS = -1


class ReversiTree(Tree[Position, int]):
    """A move is a square, or `PASS`."""

    scale = 7 * patterns.DISC
    reduces_late_moves = True

    def quiet_moves(self, position: Position) -> list[int]:
        mine, theirs, _ = position
        legal, moves = legal_squares(mine, theirs), []
        if not legal and legal_squares(theirs, mine):
            return [PASS]
        while legal:
            square = legal.bit_length() - 1
            moves.append(square)
            legal ^= 1 << square
        return moves

    def play(self, position: Position, move: int) -> Position:
        mine, theirs, features = position
        if move == PASS:
            return theirs, mine, patterns.after_pass(features)
        turned = flips(mine, theirs, move)
        features = patterns.after_move(features, move, turned)
        return theirs ^ turned, mine | turned | 1 << move, features

    def evaluate(self, position: Position) -> int:
        mine, theirs, features = position
        return patterns.estimate(features, (mine | theirs).bit_count())

    def is_forced(self, position: Position) -> bool:
        mine, theirs, _ = position
        return not mine or mine | theirs == FULL

    def result(self, position: Position) -> int:
        mine, theirs = position[0].bit_count(), position[1].bit_count()
        return (mine > theirs) - (mine < theirs)
