"""One player's way through one puzzle."""

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.games.catalog import new_match


class Attempt:
    """A wrong move is turned away, and may be tried again."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.match = new_match(puzzle.preset)
        for move in puzzle.moves:
            self.match.apply(move)
        self.seat = self.match.seat or 0
        self.was_shown = False
        """Whether the player has asked for an answer."""

    @property
    def is_done(self) -> bool:
        """Whether nothing more is asked."""
        return self._made >= len(self.puzzle.solution)

    @property
    def is_solved(self) -> bool:
        """Whether it is done without help."""
        return self.is_done and not self.was_shown

    @property
    def is_asking(self) -> bool:
        """Whether it waits for the player's move."""
        return not self.is_done and self.match.seat == self.seat

    def play(self, text: str) -> bool:
        """Make a move if it wins, and return whether it does. Raises `IllegalMove`."""
        move = self.match.read_move(text)
        if is_right := move in (self.puzzle.solution[self._made], *self.puzzle.alternatives):
            self.match.play(move)
        return is_right

    def show(self) -> str:
        """Give away the move that is asked for."""
        self.was_shown = True
        return self.puzzle.solution[self._made]

    def go_on(self) -> bool:
        """Make the reply, or a move of the rest of the win. Return whether there was one."""
        rest = (*self.puzzle.solution, *self.puzzle.finish)[self._made :]
        if is_due := bool(rest) and not self.is_asking:
            self.match.play(rest[0])
        return is_due

    @property
    def _made(self) -> int:
        return self.match.ply - len(self.puzzle.moves)
