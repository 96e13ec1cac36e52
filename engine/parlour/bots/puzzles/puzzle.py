"""A puzzle, and the files of them that come with Parlour.

A file is text, compressed with xz. Each line reads
`difficulty | moves so far | moves that are asked for | rest of the win`, and one that starts from a
set position goes on with `| FEN | rating | themes`.
"""

import lzma
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cache
from hashlib import blake2b
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import Any, Self

from parlour.core.match import Match
from parlour.games.catalog import find_listing, find_preset, presets

PROVEN = ("connect-four", "gomoku", "reversi")
"""The presets whose puzzles are proven, to the end of the game."""
PRESETS = tuple(each for each in (*PROVEN, "checkers", "chess") if not find_preset(each).obstacle)


class Difficulty(StrEnum):
    """How far ahead a solver must look."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


_RATINGS = {Difficulty.EASY: 900, Difficulty.MEDIUM: 1300, Difficulty.HARD: 1700}


@cache
def difficulty_of(rating: int) -> Difficulty:
    """Return what a puzzle with this rating is called."""
    return min(Difficulty, key=lambda each: abs(_RATINGS[each] - rating))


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
    rules: dict[str, Any] = field(default_factory=dict, hash=False)
    """What is laid over the preset's, such as the position that the moves start from."""
    themes: tuple[str, ...] = ()
    task: str = ""
    """In a lesson, what to do."""
    given_name: str = ""

    @property
    def id(self) -> str:
        """What it is remembered by, wherever it stands in its file."""
        words = self.preset, *map(str, self.rules.values()), *self.moves
        return blake2b(" ".join(words).encode(), digest_size=8).hexdigest()

    @property
    def name(self) -> str:
        """What people call it by, such as `gomoku-3fa9c1`."""
        return self.given_name or f"{self.preset}-{self.id[:6]}"

    def start(self) -> Match[Any]:
        """Return a match that stands at its position."""
        preset = find_preset(self.preset)
        match = Match(preset.build(preset.seats[0], self.rules, Random(0)), preset=preset.name)
        for move in self.moves:
            match.apply(move)
        return match

    @classmethod
    def read(cls, preset: str, line: str) -> Self:
        """Return the puzzle on one line of a file."""
        grade, *parts = (part.strip() for part in line.split("|"))
        moves, solution, finish = (tuple(part.split()) for part in parts[:3])
        puzzle = cls(preset, Difficulty(grade), moves, solution, finish)
        if not parts[3:]:
            return replace(puzzle, rating=_RATINGS[Difficulty(grade)])
        fen, rating, themes = parts[3:]
        named = tuple(filter(None, themes.split(", ")))
        return replace(puzzle, rating=int(rating), rules={"fen": fen}, themes=named)

    def __str__(self) -> str:
        parts = [str(self.difficulty), *map(" ".join, (self.moves, self.solution, self.finish))]
        if self.rules:
            parts += self.rules["fen"], str(self.rating), ", ".join(self.themes)
        return " | ".join(parts).rstrip()


@cache
def built_in(preset: str) -> tuple[Puzzle, ...]:
    """Return the puzzles of one of the `PRESETS`."""
    with lzma.open(Path(__file__).with_name(f"{preset}.xz"), "rt", encoding="ascii") as lines:
        return tuple(Puzzle.read(preset, line) for line in lines)


@cache
def lessons(preset: str) -> tuple[Puzzle, ...]:
    """Return a preset's lessons, as puzzles."""
    found = find_preset(preset)
    place = None if found.obstacle else find_listing(found.game.key).lessons
    own = [each for each in resolve_name(place) if each.preset == preset] if place else []
    return tuple(
        Puzzle(
            preset,
            None,
            each.moves,
            each.solution,
            alternatives=each.alternatives,
            rules=dict(each.rules),
            task=each.task,
            given_name=f"{preset}-lesson-{number}",
        )
        for number, each in enumerate(own, 1)
    )


def find_built_in(name: str) -> Puzzle | None:
    """Return the puzzle or the lesson that has this name, unless it is an imported one."""
    preset = name.rpartition("-")[0]
    known = built_in(preset) if preset in PRESETS else ()
    for each in presets():
        known = lessons(each.name) if preset == f"{each.name}-lesson" else known
    return next((each for each in known if each.name == name), None)
