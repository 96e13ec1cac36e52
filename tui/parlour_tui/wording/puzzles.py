"""How a puzzle went, in words."""

from collections.abc import Mapping

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.text import counted
from parlour.hall import Daily

WRONG_MOVE = "That is not the winning move. Try another."


def solved(puzzle: Puzzle, daily: Daily, ratings: Mapping[str, int]) -> str:
    """Say that a puzzle is solved, and what has come of it."""
    if puzzle != daily.puzzle:
        rating = ratings[puzzle.preset] if puzzle.rating else None
        return "Solved!" if rating is None else f"Solved! Your puzzle rating is {rating}."
    if daily.streak:
        return f"Solved! Your streak is {counted(daily.streak, 'day')}."
    return "Solved, but only a first try counts for a streak."
