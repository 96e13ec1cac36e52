"""A Snake & Ladder board: its cells and its jumps."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any, NamedTuple

MIN_SIZE = 10
MAX_SIZE = 30


class Jump(NamedTuple):
    """A ladder from its foot, or a snake from its head."""

    start: int
    end: int

    @property
    def kind(self) -> str:
        """Either "ladder" or "snake"."""
        return "ladder" if self.end > self.start else "snake"

    def __str__(self) -> str:
        return f"{self.start}→{self.end}"


@dataclass(frozen=True)
class Board:
    """Cells 1 to `goal`, zigzagging up from the bottom left.

    A board is only data, and may be faulty while it is being designed. The game that is built
    on it checks it, because what is allowed depends on the dice and on `chains`.
    """

    goal: int
    jumps: tuple[Jump, ...] = ()
    name: str = "Custom"

    def __post_init__(self) -> None:
        # Equal boards compare equal in whatever order their jumps were listed.
        object.__setattr__(self, "jumps", tuple(sorted(Jump(*jump) for jump in self.jumps)))

    @property
    def size(self) -> int:
        """The cells along one side."""
        return isqrt(self.goal)

    @cached_property
    def ends(self) -> Mapping[int, int]:
        """Where the jump that starts on a cell leads."""
        return dict(self.jumps)

    @property
    def snakes(self) -> tuple[Jump, ...]:
        """The jumps that go down."""
        return tuple(jump for jump in self.jumps if jump.kind == "snake")

    @property
    def ladders(self) -> tuple[Jump, ...]:
        """The jumps that go up."""
        return tuple(jump for jump in self.jumps if jump.kind == "ladder")

    def locate(self, cell: int) -> tuple[int, int]:
        """Return a cell's column from the left and row from the bottom, both from 0."""
        row, along = divmod(cell - 1, self.size)
        return (self.size - 1 - along if row % 2 else along), row

    def cell_at(self, column: int, row: int) -> int:
        """Return the cell that `locate` puts at `column` and `row`."""
        return row * self.size + 1 + (self.size - 1 - column if row % 2 else column)

    def document(self) -> dict[str, Any]:
        """Return the board as the plain data that board files and saves hold."""
        return {
            "name": self.name,
            "size": self.size,
            "snakes": {str(start): end for start, end in self.snakes},
            "ladders": {str(start): end for start, end in self.ladders},
        }
