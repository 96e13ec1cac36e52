"""A moment in a match of pieces in a row."""

from dataclasses import dataclass

from parlour.games.in_a_row.board import Board, Cell


@dataclass(frozen=True, slots=True)
class Placed:
    """A piece went down."""

    seat: int
    cell: Cell


@dataclass(frozen=True, slots=True)
class Left:
    """A player gave up. Their pieces stay."""

    seat: int


@dataclass(frozen=True, slots=True)
class State:
    """The board, whose turn it is, and what just happened."""

    board: Board
    live: tuple[int, ...]
    """The seats that have not left, in playing order from the one to move."""
    placed: tuple[Cell, ...] = ()
    """Every piece's cell, oldest first."""
    left: tuple[int, ...] = ()
    """The seats that gave up, earliest first."""
    line: frozenset[Cell] = frozenset()
    """The cells that won, once the last piece has."""
    event: Placed | Left | None = None

    @property
    def seat(self) -> int:
        """The seat to move."""
        return self.live[0]

    @property
    def winner(self) -> int | None:
        """The seat that made a line or outlasted the others, if any."""
        return self.live[-1] if self.line or len(self.live) == 1 else None

    @property
    def is_over(self) -> bool:
        """Whether somebody has won or the board is full."""
        return self.winner is not None or len(self.placed) == len(self.board.cells)
