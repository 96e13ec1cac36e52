"""A position that teaches one rule by having it played."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lesson:
    """One step of learning a preset. Moves are as the log spells them, chance's too."""

    preset: str
    task: str
    """What to do and why, in at most 76 characters."""
    moves: tuple[str, ...]
    """Those that lead to the position."""
    solution: tuple[str, ...]
    """The learner's moves, with any replies between them."""
    alternatives: tuple[str, ...] = ()
    """Other right answers, where the solution is one move."""
    rules: Mapping[str, object] = field(default_factory=dict)
