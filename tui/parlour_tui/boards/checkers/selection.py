"""Picking a move, one square at a time."""

from dataclasses import dataclass, field

from parlour.games.checkers.position import Move, cell_of


@dataclass
class Selection:
    """The cursor rests only on squares that lead to a legal move: a piece, then each landing."""

    moves: list[Move] = field(default_factory=list)
    path: tuple[int, ...] = ()
    """The squares picked so far."""
    cursor: int = 0

    def choices(self) -> list[int]:
        """Return the squares that can be picked next."""
        return sorted({move.path[len(self.path)] for move in self._fitting()})

    def rest_near(self, square: int) -> None:
        """Put the cursor on the choice that is closest to a square."""
        row, column = cell_of(square)

        def distance(choice: int) -> int:
            return abs(cell_of(choice)[0] - row) + abs(cell_of(choice)[1] - column)

        self.cursor = min(self.choices(), key=distance, default=0)

    def step(self, across: int, down: int) -> None:
        """Move the cursor. Going across visits every choice, so that none is out of reach."""
        row, column = cell_of(self.cursor)
        cells = {square: cell_of(square) for square in self.choices()}
        if across:
            offsets = {
                n: (across * (c - column), across * (r - row)) for n, (r, c) in cells.items()
            }
            ahead = {square: offset for square, offset in offsets.items() if offset > (0, 0)}
        else:
            ahead = {
                square: (abs(r - row) + 2 * abs(c - column), abs(r - row))
                for square, (r, c) in cells.items()
                if down * (r - row) > 0
            }
        self.cursor = min(ahead, key=ahead.__getitem__, default=self.cursor)

    def pick(self, square: int) -> Move | None:
        """Pick a square, and return the move if that settles one.

        The end of a multiple jump settles it at once, and another piece starts afresh.
        """
        if square in self.choices():
            path = (*self.path, square)
            if whole := [move for move in self.moves if move.path == path]:
                return whole[0]
            self.path = path
        elif self.path and len(ending := [m for m in self._fitting() if m.path[-1] == square]) == 1:
            return ending[0]
        elif square in self.path:
            self.drop()
            return None
        elif any(move.path[0] == square for move in self.moves):
            self.path = (square,)
        else:
            return None
        self.rest_near(square)
        return None

    def drop(self) -> None:
        """Put the piece back."""
        if self.path:
            self.cursor, self.path = self.path[0], ()

    def follow(self, move: Move | None) -> None:
        """Bring the cursor to the next square of a move, if what is picked so far fits it."""
        if move in self._fitting() and move:
            self.cursor = move.path[len(self.path)]

    def _fitting(self) -> list[Move]:
        return [move for move in self.moves if move.path[: len(self.path)] == self.path]
