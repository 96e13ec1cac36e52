"""Joins checkers to the search, and puts what it finds into words."""

from collections.abc import Iterable

from parlour.bots.checkers.tree import CheckersTree, Node
from parlour.bots.search import Line, SearchStrategy
from parlour.core.text import counted
from parlour.games.checkers.game import Checkers
from parlour.games.checkers.position import CROWNING_ROWS, Move, Position, bit, bits
from parlour.games.checkers.state import State

CENTRE = bits((10, 11, 14, 15, 18, 19, 22, 23))
ENDGAME = 10
"""With so few pieces on the board, men should run and kings should hunt."""


class CheckersStrategy(SearchStrategy[Checkers, State, Node, Move]):
    """Plays checkers at any effort."""

    tree = CheckersTree()

    def position(self, state: State) -> Node:
        return state.position, len(state.earlier)

    def earlier(self, state: State) -> Iterable[Node]:
        return [(position, quiet) for quiet, position in enumerate(state.earlier)]

    def write_move(self, state: State, move: Move) -> str:
        return str(move)

    def reason(self, state: State, line: Line[Move]) -> str:
        if plies := line.plies_to_end:
            return f"wins in {(plies + 1) // 2}" if line.score > 0 else f"loses in {plies // 2}"
        after = state.after(line.move)
        if after.ending or (line.is_proven and line.score == 0):
            return "draws"
        return _exchange(state.position, line) or _purpose(state, after, line.move)


def _exchange(position: Position, line: Line[Move]) -> str:
    """Tell the run of captures that a move starts, if it starts one."""
    taken = [line.move.taken.bit_count(), 0]
    position, replies = position.after(line.move), iter(line.replies)
    ply = 1
    while position.jumpers():
        # The search's line may stop short, and then the largest jump is the likeliest.
        move = next(replies, None) or max(position.moves(), key=lambda each: each.taken.bit_count())
        taken[ply % 2] += move.taken.bit_count()
        position, ply = position.after(move), ply + 1
    won, lost = taken
    if not lost:
        return f"takes {counted(won, 'piece')}" if won else ""
    if not won:
        return f"gives up {counted(lost, 'piece')}"
    return f"trades {lost} for {won}" if won <= lost else f"gives {lost} to take {won}"


def _purpose(before: State, after: State, move: Move) -> str:
    """Say what a quiet move does."""
    old, new, start, end = before.position, after.position, bit(move.path[0]), bit(move.path[-1])
    if after.has_crowned:
        return "crowns a king"
    if _passed(old).jumpers():
        return "stops a jump"
    if threats := [each for each in _passed(new).moves() if each.taken]:
        return f"threatens {threats[0]}"
    if start & CROWNING_ROWS[1 - old.seat] and not start & old.kings:
        return "brings up a man from the back row"
    if end & CENTRE and not start & CENTRE:
        return "moves into the centre"
    if start & old.kings:
        return "repositions the king"
    is_endgame = (old.own | old.other).bit_count() <= ENDGAME
    return "heads for a crown" if is_endgame else "advances and leaves no jump"


def _passed(position: Position) -> Position:
    """Return the same pieces with the other side to move."""
    return Position(position.other, position.own, position.kings, 1 - position.seat)
