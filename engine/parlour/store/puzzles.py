"""How each player has fared at puzzles, and the puzzles that the host has imported."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.store.backend import Transaction


class Outcome(NamedTuple):
    """How one player has fared at one puzzle."""

    is_solved: bool
    tries: int
    """The wrong ones before it was first solved, and that one."""
    slipped_on: int | None
    """The day of the last wrong try."""


class Rating(NamedTuple):
    """A puzzle rating, and the number of puzzles that it rests on."""

    points: int
    puzzles: int


def outcome(tx: Transaction, user_id: str, puzzle: str) -> Outcome:
    """Return how a user has fared at the puzzle with this id."""
    where = "WHERE user_id = ? AND puzzle = ?"
    is_solved = bool(tx.row(f"SELECT 1 FROM solved {where}", user_id, puzzle))
    wrong, day = tx.row(f"SELECT tries, day FROM wrong_tries {where}", user_id, puzzle) or (0, None)
    return Outcome(is_solved, wrong + is_solved, day)


def seen(tx: Transaction, user_id: str) -> set[str]:
    """Return the ids of the puzzles that a user has tried."""
    sql = """SELECT puzzle FROM solved WHERE user_id = ?
             UNION SELECT puzzle FROM wrong_tries WHERE user_id = ?"""
    return {puzzle for (puzzle,) in tx.rows(sql, user_id, user_id)}


def streak_days(tx: Transaction, user_id: str) -> set[int]:
    """Return the days that count for a user's streak."""
    sql = "SELECT day FROM solved WHERE user_id = ? AND day IS NOT NULL"
    return {day for (day,) in tx.rows(sql, user_id)}


def solve(tx: Transaction, user_id: str, puzzle: str, day: int | None) -> None:
    """Note that a user has solved a puzzle, with the day if it counts for their streak."""
    sql = """INSERT INTO solved SELECT id, ?, CAST(? AS INTEGER) FROM users WHERE id = ?
             ON CONFLICT (user_id, puzzle) DO UPDATE SET day = COALESCE(excluded.day, solved.day)"""
    tx.run(sql, puzzle, day, user_id)


def add_wrong_try(tx: Transaction, user_id: str, puzzle: str, day: int) -> None:
    """Note a wrong try. Once the puzzle is solved, only its day is kept."""
    sql = """INSERT INTO wrong_tries SELECT id, ?, CAST(? AS INTEGER), CAST(? AS INTEGER)
             FROM users WHERE id = ? ON CONFLICT (user_id, puzzle)
             DO UPDATE SET tries = wrong_tries.tries + excluded.tries, day = excluded.day"""
    tx.run(sql, puzzle, int(not outcome(tx, user_id, puzzle).is_solved), day, user_id)


def ratings(tx: Transaction, user_id: str) -> dict[str, Rating]:
    """Return a user's puzzle ratings, by preset."""
    sql = "SELECT preset, rating, puzzles FROM puzzle_ratings WHERE user_id = ?"
    return {preset: Rating(*rest) for preset, *rest in tx.rows(sql, user_id)}


def set_rating(tx: Transaction, user_id: str, preset: str, rating: Rating) -> None:
    """Store a user's puzzle rating in one game."""
    sql = """INSERT INTO puzzle_ratings SELECT id, ?, CAST(? AS INTEGER), CAST(? AS INTEGER)
             FROM users WHERE id = ? ON CONFLICT (user_id, preset)
             DO UPDATE SET rating = excluded.rating, puzzles = excluded.puzzles"""
    tx.run(sql, preset, *rating, user_id)


def add_imported(tx: Transaction, puzzles: Sequence[tuple[str, int, str]]) -> int:
    """Store puzzles, each as its name, rating and line, and return how many were new."""
    values = (each for name, rating, line in puzzles for each in (name, _band(rating), line))
    rows = ", ".join(["(?, ?, ?)"] * len(puzzles))
    return tx.run(f"INSERT INTO imported_puzzles VALUES {rows} ON CONFLICT DO NOTHING", *values)


def imported(tx: Transaction, name: str) -> str | None:
    """Return the line of the imported puzzle that has this name."""
    line: str | None = tx.value("SELECT line FROM imported_puzzles WHERE name = ?", name)
    return line


def imported_near(tx: Transaction, rating: int, name: str, count: int) -> dict[str, str]:
    """Return the lines, by name, of the puzzles on either side of a rating and a name."""
    sql = """SELECT name, line FROM imported_puzzles WHERE (rating, name) {0} (?, ?)
             ORDER BY rating {1}, name {1} LIMIT ?"""
    ways = (sql.format(*way) for way in ((">=", "ASC"), ("<", "DESC")))
    return {row[0]: row[1] for way in ways for row in tx.rows(way, _band(rating), name, count)}


def _band(rating: int) -> int:
    """With few ratings in the index, an import writes few of its pages at a time."""
    return (rating + 25) // 50 * 50
