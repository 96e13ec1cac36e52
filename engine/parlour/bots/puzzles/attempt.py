"""One player's way through one puzzle."""

from collections.abc import Sequence
from typing import Any

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.match import Match


class Attempt:
    """A puzzle as it is being played. The player makes all their own moves, up to the win."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.match = puzzle.start()
        self.seat = self.match.seat or 0
        self.was_shown = False
        """Whether the player has asked for an answer."""
        self._start = self.match.ply
        self._line = (*puzzle.solution, *puzzle.finish)

    @property
    def is_asking(self) -> bool:
        """Whether it waits for the player's move."""
        return bool(self._rest) and self._asks(self.match)

    @property
    def is_done(self) -> bool:
        """Whether nothing more is asked, though the other side may have moves left."""
        ahead = self.match.branch()
        for move in self._rest:
            if self._asks(ahead):
                return False
            ahead.apply(move)
        return True

    @property
    def is_solved(self) -> bool:
        """Whether it is done without help."""
        return self.is_done and not self.was_shown

    @property
    def answer(self) -> str:
        """The move that is asked for."""
        return self._rest[0]

    @property
    def has_one_answer(self) -> bool:
        """Whether moves that `play` turns away are known not to win. Near the end, several may."""
        return self.match.ply - self._start < len(self.puzzle.solution)

    def play(self, move: str) -> bool:
        """Make a legal move if it is an answer or wins at once, and return whether it was made."""
        if move == self.answer or (move in self.puzzle.alternatives and len(self._rest) == 1):
            self.match.apply(move)
            return True
        after = self.match.branch()
        after.apply(move)
        if is_won := has_won(after, self.seat):
            self.take_up([move])
        return is_won

    def take_up(self, line: Sequence[str]) -> None:
        """Make the first move of another way to win, and expect the rest of it."""
        self._line = (*self.match.moves[self._start :], *line)
        self.match.apply(line[0])

    def go_on(self) -> bool:
        """Make a move that is not the player's to choose. Return whether one was due."""
        if is_due := bool(self._rest) and not self.is_asking:
            self.match.apply(self._rest[0])
        return is_due

    @property
    def _rest(self) -> tuple[str, ...]:
        return self._line[self.match.ply - self._start :]

    def _asks(self, match: Match[Any]) -> bool:
        return match.seat == self.seat and match.game.forced_move(match.state) is None


def has_won(match: Match[Any], seat: int) -> bool:
    """Whether a match is over, with a seat ahead of some other."""
    return match.ranks is not None and match.ranks[seat] < max(match.ranks)
