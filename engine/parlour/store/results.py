"""Finished games, ratings and high scores."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum

from parlour.store import tables
from parlour.store.backend import Transaction
from parlour.store.records import TableRecord


class PlayerOutcome(StrEnum):
    """How a game ended for one player."""

    WON = "won"
    DREW = "drew"
    LOST = "lost"
    PLAYED = "played"
    """There was nobody to beat."""


@dataclass(frozen=True, slots=True)
class Result:
    """One finished game, as one of its players saw it."""

    record: TableRecord
    outcome: PlayerOutcome
    rating_change: int | None
    ended_at: float


@dataclass(frozen=True, slots=True)
class Rating:
    """A belief about a player's skill at one preset, and the points that it shows as."""

    mu: float
    sigma: float
    points: int
    games: int


def add(tx: Transaction, user_id: str, result: Result) -> None:
    """Store a result. The table's key refuses a second one for the same game and player."""
    record = result.record
    sql = "INSERT INTO results SELECT ?, id, ?, ?, ?, ? FROM users WHERE id = ?"
    values = result.outcome.value, result.rating_change, result.ended_at
    tx.run(sql, record.code, record.preset, *values, user_id)


def history(tx: Transaction, user_id: str, most: int, skip: int = 0) -> list[Result]:
    """Return a user's finished games, newest first."""
    sql = """SELECT record, outcome, rating_change, ended_at FROM results JOIN tables USING (code)
             WHERE user_id = ? ORDER BY ended_at DESC LIMIT ? OFFSET ?"""
    return [
        Result(tables.decode(text), PlayerOutcome(outcome), change, ended_at)
        for text, outcome, change, ended_at in tx.rows(sql, user_id, most, skip)
    ]


def tally(tx: Transaction, preset: str, user_id: str) -> Counter[PlayerOutcome]:
    """Count a user's outcomes at a preset."""
    sql = "SELECT outcome, COUNT(*) FROM results WHERE user_id = ? AND preset = ? GROUP BY 1"
    return Counter(
        {PlayerOutcome(outcome): count for outcome, count in tx.rows(sql, user_id, preset)}
    )


def rating(tx: Transaction, preset: str, user_id: str) -> Rating | None:
    """Return a user's rating, if they have played a rated game."""
    sql = "SELECT mu, sigma, points, games FROM ratings WHERE preset = ? AND user_id = ?"
    row = tx.row(sql, preset, user_id)
    return Rating(*row) if row else None


def set_rating(tx: Transaction, preset: str, user_id: str, new: Rating) -> None:
    """Replace a user's rating."""
    tx.run("DELETE FROM ratings WHERE preset = ? AND user_id = ?", preset, user_id)
    sql = "INSERT INTO ratings SELECT ?, id, ?, ?, ?, ? FROM users WHERE id = ?"
    tx.run(sql, preset, new.mu, new.sigma, new.points, new.games, user_id)


def leaders(tx: Transaction, preset: str, most: int) -> list[tuple[str, Rating]]:
    """Return the names and ratings of a preset's best players."""
    sql = """SELECT name, mu, sigma, points, games FROM ratings JOIN users ON id = user_id
             WHERE preset = ? ORDER BY points DESC, folded_name LIMIT ?"""
    return [(name, Rating(*rest)) for name, *rest in tx.rows(sql, preset, most)]


def add_score(tx: Transaction, user_id: str, record: TableRecord, score: int, now: float) -> None:
    """Keep a score if it is the user's best with this set-up."""
    sql = """INSERT INTO high_scores SELECT ?, ?, id, ?, ? FROM users WHERE id = ?
             ON CONFLICT (preset, setup, user_id) DO UPDATE
             SET score = excluded.score, set_at = excluded.set_at
             WHERE excluded.score > high_scores.score"""
    tx.run(sql, record.preset, record.summary, score, now, user_id)


def high_scores(tx: Transaction, preset: str, most: int) -> dict[str, list[tuple[str, int]]]:
    """Return the best names and scores for each set-up of a preset."""
    sql = """SELECT setup, name, score FROM (
                 SELECT setup, user_id, score,
                     ROW_NUMBER() OVER (PARTITION BY setup ORDER BY score DESC, set_at) AS place
                 FROM high_scores WHERE preset = ?
             ) AS ranked JOIN users ON id = user_id WHERE place <= ? ORDER BY setup, place"""
    found = defaultdict(list)
    for setup, name, score in tx.rows(sql, preset, most):
        found[setup].append((name, score))
    return dict(found)
