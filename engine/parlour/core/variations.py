"""A match with all the other lines that have been tried in it."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from parlour.core import log
from parlour.core.errors import IllegalMove
from parlour.core.match import Match

MOST_MOVES = 2000
LONGEST_LINE = 600

_Tree: TypeAlias = dict[str, "_Tree"]
"""The moves that have been tried in a position, the main one first, each with what follows it."""


class Variations:
    """A tree of moves, and a `match` that stands somewhere in it. The game has no chance."""

    def __init__(self, game: Match[Any]) -> None:
        """Take a game as the main line, without any resignation, and stand at its end."""
        self.match = game.branch(0)
        self._root: _Tree = {}
        self._size = 0
        for move in game.moves[:LONGEST_LINE]:
            if not log.is_interruption(move):
                self.play(move)

    def play(self, text: str) -> None:
        """Make a move, which begins a variation if it is new. Raises `IllegalMove`."""
        move, tree = self.match.read_move(text), self._tree(self.match.ply)
        if log.is_interruption(move):
            raise IllegalMove("Only moves on the board can be analysed.")
        if move not in tree and (self._size >= MOST_MOVES or self.match.ply >= LONGEST_LINE):
            raise IllegalMove("This analysis has no room for more moves.")
        self.match.apply(move)
        self._size += move not in tree
        tree.setdefault(move, {})

    def go_to(self, ply: int) -> None:
        """Go back along this line, or on along the first of each choice, as far as there is."""
        self.match.rewind(min(max(ply, 0), self.match.ply))
        tree = self._tree(self.match.ply)
        while tree and self.match.ply < ply:
            move, tree = next(iter(tree.items()))
            self.match.apply(move)

    def switch(self) -> None:
        """Go to the next variation of the latest move that has one."""
        if (ply := self._fork()) is not None:
            moves = list(self._tree(ply))
            following = moves[(moves.index(self.match.moves[ply]) + 1) % len(moves)]
            self.match.rewind(ply)
            self.match.apply(following)

    def promote(self) -> None:
        """Make this line the main one."""
        for ply, move in enumerate(self.match.moves):
            tree = self._tree(ply)
            for other in [each for each in tree if each != move]:
                tree[other] = tree.pop(other)

    def cut(self) -> None:
        """Forget the last move, with all that follows it."""
        if ply := self.match.ply:
            del self._tree(ply - 1)[self.match.moves[-1]]
            self.match.rewind(ply - 1)

    @property
    def has_fork(self) -> bool:
        """Whether another move has been tried anywhere along this line."""
        return self._fork() is not None

    def main_line(self) -> Match[Any]:
        """Return the first of each choice, as a match."""
        match, tree = self.match.branch(0), self._root
        while tree:
            move, tree = next(iter(tree.items()))
            match.apply(move)
        return match

    def words(self, first: int = 1) -> Iterator[str]:
        """Yield the moves as PGN has them, numbered from `first`, with variations in brackets."""
        start, place = self.match.state_at(0), 2 * first + (self.match.branch(0).seat or 0)
        game, is_first = self.match.game, True
        # Each entry is a word, or a move to write: the state before it, its place, and its tree.
        waiting: list[str | tuple[Any, int, _Tree]] = [(start, place, self._root)]
        while waiting:
            if isinstance(entry := waiting.pop(), str):
                yield entry
                is_first = True
            elif entry[2]:
                state, place, tree = entry
                (move, following), *others = tree.items()
                after = game.play(state, move)
                number = (
                    f"{place // 2}. " if place % 2 == 0 else f"{place // 2}... " if is_first else ""
                )
                yield number + (game.notate(state, move, after) or move)
                is_first = False
                waiting.append((after, place + 1, following))
                for other, its in reversed(others):
                    waiting += ")", (state, place, {other: its}), "("

    def _tree(self, ply: int) -> _Tree:
        tree = self._root
        for move in self.match.moves[:ply]:
            tree = tree[move]
        return tree

    def _fork(self) -> int | None:
        tree, fork = self._root, None
        for ply, move in enumerate(self.match.moves):
            fork, tree = ply if len(tree) > 1 else fork, tree[move]
        return fork
