"""A match with all the other lines that have been tried in it."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from parlour.core import log
from parlour.core.errors import IllegalMove
from parlour.core.match import Match
from parlour.core.turn import ChanceTurn

MOST_MOVES = 2000
LONGEST_LINE = 600

_Tree: TypeAlias = dict[str, "_Tree"]
"""The moves that have been tried in a position, the main one first, each with what follows it."""


class Variations:
    """A tree of moves, and a `match` that stands somewhere in it, but never before a roll."""

    def __init__(self, game: Match[Any], first: int = 0) -> None:
        """Take a game from ply `first` as the main line, less any resignation. Stand at its end."""
        self.match = game.branch(first)
        self._first = first
        self._root: _Tree = {}
        self._size = 0
        self.follow(game)

    def follow(self, game: Match[Any]) -> None:
        """Go along the line of a game that began as this one did, as far as there is room."""
        self.match.rewind(self._first)
        for move in game.moves[self._first :][:LONGEST_LINE]:
            if not log.is_interruption(move):
                self._add(move)
        self._roll()

    def play(self, text: str) -> None:
        """Make a move, which begins a variation if it is new. Raises `IllegalMove`.

        One of chance's moves takes the place of the last.
        """
        match, ply = self.match, self.match.ply
        is_throw = self._follows_roll(ply) and text in match.game.outcomes(match.state_at(ply - 1))
        move, ply = (text, ply - 1) if is_throw else (match.read_move(text), ply)
        if log.is_interruption(move):
            raise IllegalMove("Only moves on the board can be analysed.")
        is_full = self._size >= MOST_MOVES or ply - self._first >= LONGEST_LINE
        if is_full and move not in self._tree(ply):
            raise IllegalMove("This analysis has no room for more moves.")
        match.rewind(ply)
        self._add(move)
        self._roll()

    def go_to(self, ply: int) -> None:
        """Go back along this line, or on along the first of each choice, as far as there is."""
        while self._first < ply < self.match.ply and self._follows_roll(ply + 1):
            ply -= 1
        self.match.rewind(min(max(ply, self._first), self.match.ply))
        tree = self._tree(self.match.ply)
        while tree and self.match.ply < ply:
            move, tree = next(iter(tree.items()))
            self.match.apply(move)
        self._roll()

    def switch(self) -> None:
        """Go to the next variation of the latest move that has one."""
        if (ply := self._fork()) is not None:
            moves = list(self._tree(ply))
            following = moves[(moves.index(self.match.moves[ply]) + 1) % len(moves)]
            self.match.rewind(ply)
            self.match.apply(following)
            self._roll()

    def promote(self) -> None:
        """Make this line the main one."""
        for ply, move in self._line():
            tree = self._tree(ply)
            for other in [each for each in tree if each != move]:
                tree[other] = tree.pop(other)

    def cut(self) -> None:
        """Forget the last move, with all that follows it."""
        if chosen := [each for each in self._line() if not self._follows_roll(each[0] + 1)]:
            ply, move = chosen[-1]
            del self._tree(ply)[move]
            self.match.rewind(ply)
            self._roll()

    @property
    def has_fork(self) -> bool:
        """Whether another move has been tried anywhere along this line."""
        return self._fork() is not None

    def main_line(self) -> Match[Any]:
        """Return the first of each choice, as a match."""
        match, tree = self.match.branch(self._first), self._root
        while tree:
            move, tree = next(iter(tree.items()))
            match.apply(move)
        return match

    def words(self, first: int = 1) -> Iterator[str]:
        """Yield the moves as PGN has them, numbered from `first`, with variations in brackets.

        Where chance moves too, seats do not simply take turns, and so moves have no numbers.
        """
        opening, game, is_first = self.match.branch(self._first), self.match.game, True
        start, place = opening.state, 2 * first + self._first // 2 * 2 + (opening.seat or 0)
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
                is_chosen = move not in (*game.outcomes(state), *game.rulings(state))
                word = (is_chosen and game.notate(state, move, after)) or move
                yield word if game.has_dice else number + word
                is_first = False
                waiting.append((after, place + 1, following))
                for other, its in reversed(others):
                    waiting += ")", (state, place, {other: its}), "("

    def _add(self, move: str) -> None:
        tree = self._tree(self.match.ply)
        self.match.apply(move)
        self._size += move not in tree
        tree.setdefault(move, {})

    def _roll(self) -> None:
        """Let chance move, as it did before if it has been here."""
        while isinstance(self.match.turn, ChanceTurn):
            self._add(next(iter(self._tree(self.match.ply)), None) or self.match.pick_outcome())

    def _follows_roll(self, ply: int) -> bool:
        return ply > self._first and isinstance(self.match.turn_at(ply - 1), ChanceTurn)

    def _line(self) -> list[tuple[int, str]]:
        return list(enumerate(self.match.moves))[self._first :]

    def _tree(self, ply: int) -> _Tree:
        tree = self._root
        for move in self.match.moves[self._first : ply]:
            tree = tree[move]
        return tree

    def _fork(self) -> int | None:
        tree, fork = self._root, None
        for ply, move in self._line():
            fork, tree = ply if len(tree) > 1 else fork, tree[move]
        return fork
