"""How a puzzle went, in words."""

from collections.abc import Mapping

from parlour.bots.puzzles.puzzle import Puzzle
from parlour.core.text import counted
from parlour.hall import Daily
from parlour_tui.wording.tables import title_of


def task(puzzle: Puzzle) -> str:
    """Say what a puzzle asks for."""
    goal = next((f"find the {each}" for each in puzzle.themes if each.startswith("mate in")), None)
    usual = (
        "find the best move" if puzzle.rules else "find the move that forces a win, however far off"
    )
    return puzzle.task or f"{title_of(puzzle.preset)}: {goal or usual}"


def wrong_move(puzzle: Puzzle) -> str:
    """Say that a move is not the one."""
    if puzzle.task:
        return "That is not what the lesson asks for. Try another move."
    return f"That is not the {'best' if puzzle.rules else 'winning'} move. Try another."


def solved(puzzle: Puzzle, daily: Daily, ratings: Mapping[str, int]) -> str:
    """Say that a puzzle is solved, and what has come of it."""
    if puzzle != daily.puzzle:
        rating = ratings[puzzle.preset] if puzzle.rating else None
        themes = f" Themes: {', '.join(puzzle.themes[:3])}." if puzzle.themes else ""
        return "Solved!" if rating is None else f"Solved! Your puzzle rating is {rating}.{themes}"
    if daily.streak:
        return f"Solved! Your streak is {counted(daily.streak, 'day')}."
    return "Solved, but only a first try counts for a streak."
