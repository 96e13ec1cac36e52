"""A puzzle, and the files of them that come with Parlour.

A file is text, compressed with xz. Each line reads
`difficulty | moves so far | moves that are asked for | rest of the win`.
"""

import lzma
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Self

PRESETS = ("connect-four", "gomoku", "reversi")


class Difficulty(StrEnum):
    """How far ahead a solver must look."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position of a preset, and how the side to move wins it."""

    preset: str
    difficulty: Difficulty | None
    """None for one that comes from a player's own game."""
    moves: tuple[str, ...]
    """Those that lead to the position."""
    solution: tuple[str, ...]
    """The solver's moves, each the only one that wins, with the replies between them."""
    finish: tuple[str, ...] = ()
    """One way from there to the end."""
    alternatives: tuple[str, ...] = ()
    """In a player's own game, the other first moves that win."""

    @property
    def id(self) -> str:
        """What it is remembered by, wherever it stands in its file."""
        return blake2b(" ".join((self.preset, *self.moves)).encode(), digest_size=8).hexdigest()

    @classmethod
    def read(cls, preset: str, line: str) -> Self:
        """Return the puzzle on one line of a file."""
        difficulty, moves, solution, finish = (tuple(part.split()) for part in line.split("|"))
        return cls(preset, Difficulty(*difficulty), moves, solution, finish)

    def __str__(self) -> str:
        parts = ((str(self.difficulty),), self.moves, self.solution, self.finish)
        return " | ".join(map(" ".join, parts)).rstrip()


@cache
def built_in(preset: str) -> tuple[Puzzle, ...]:
    """Return the puzzles of one of the `PRESETS`."""
    with lzma.open(Path(__file__).with_name(f"{preset}.xz"), "rt", encoding="ascii") as lines:
        return tuple(Puzzle.read(preset, line) for line in lines)
