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
from typing import Any, Self

from parlour.core.match import Match
from parlour.games.catalog import new_match

PRESETS = ("connect-four", "gomoku", "reversi")


class Difficulty(StrEnum):
    """How far ahead a solver must look."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


_RATINGS = {Difficulty.EASY: 900, Difficulty.MEDIUM: 1300, Difficulty.HARD: 1700}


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
    rating: int | None = None
    """The puzzle rating of a player who would solve it every other time."""

    @property
    def id(self) -> str:
        """What it is remembered by, wherever it stands in its file."""
        return blake2b(" ".join((self.preset, *self.moves)).encode(), digest_size=8).hexdigest()

    @property
    def name(self) -> str:
        """What people call it by, such as `gomoku-3fa9c1`."""
        return f"{self.preset}-{self.id[:6]}"

    def start(self) -> Match[Any]:
        """Return a match that stands at its position."""
        match = new_match(self.preset)
        for move in self.moves:
            match.apply(move)
        return match

    @classmethod
    def read(cls, preset: str, line: str) -> Self:
        """Return the puzzle on one line of a file."""
        words, moves, solution, finish = (tuple(part.split()) for part in line.split("|"))
        difficulty = Difficulty(*words)
        return cls(preset, difficulty, moves, solution, finish, rating=_RATINGS[difficulty])

    def __str__(self) -> str:
        parts = ((str(self.difficulty),), self.moves, self.solution, self.finish)
        return " | ".join(map(" ".join, parts)).rstrip()


@cache
def built_in(preset: str) -> tuple[Puzzle, ...]:
    """Return the puzzles of one of the `PRESETS`."""
    with lzma.open(Path(__file__).with_name(f"{preset}.xz"), "rt", encoding="ascii") as lines:
        return tuple(Puzzle.read(preset, line) for line in lines)


def find_built_in(name: str) -> Puzzle | None:
    """Return the puzzle of Parlour's own that has this name."""
    preset = name.rpartition("-")[0]
    known = built_in(preset) if preset in PRESETS else ()
    return next((each for each in known if each.name == name), None)
