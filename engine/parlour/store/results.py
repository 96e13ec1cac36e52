"""Finished games, ratings and high scores."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from parlour.store import tables
from parlour.store.backend import Transaction
from parlour.store.records import TableRecord

PROVISIONAL_GAMES = 5


class PlayerOutcome(StrEnum):
    """How a game ended for one player."""

    WON = "won"
    DREW = "drew"
    PLACED = "placed"
    """They came neither first nor last."""
    LOST = "lost"
    PLAYED = "played"
    """There was nobody to beat."""


@dataclass(frozen=True, slots=True)
class Rating:
    """A belief about a player's skill at one preset, and the points that it shows as."""

    mu: float
    sigma: float
    points: int
    games: int

    @property
    def is_provisional(self) -> bool:
        """Whether it rests on too few games for the leaderboard."""
        return self.games < PROVISIONAL_GAMES


class StoredResult(NamedTuple):
    """One finished game, as one of its players saw it. An unreadable record is None."""

    code: str
    record: TableRecord | None
    outcome: PlayerOutcome
    rating_change: int | None
    ended_at: float
    place: int | None
    """From 1. Results from before places were kept have none."""


def add(
    tx: Transaction,
    user_id: str,
    record: TableRecord,
    outcome: PlayerOutcome,
    place: int,
    rating_change: int | None,
    now: float,
) -> None:
    """Store a result. The table's key refuses a second one for the same game and player."""
    seat = record.seat_of(user_id)
    team = next((n for n, seats in enumerate(record.partners) if seat in seats), None)
    sql = "INSERT INTO results SELECT ?, id, ?, ?, ?, ?, ?, ? FROM users WHERE id = ?"
    tx.run(sql, record.code, record.preset, outcome.value, rating_change, now, place, team, user_id)
    sql = """INSERT INTO tallies SELECT id, ?, ?, 1 FROM users WHERE id = ?
             ON CONFLICT (user_id, preset, outcome) DO UPDATE SET games = tallies.games + 1"""
    tx.run(sql, record.preset, outcome.value, user_id)


def history(tx: Transaction, user_id: str, most: int, skip: int = 0) -> list[StoredResult]:
    """Return a user's finished games, newest first."""
    sql = """SELECT code, record, outcome, rating_change, results.ended_at, place
             FROM results JOIN tables USING (code)
             WHERE user_id = ? ORDER BY results.ended_at DESC LIMIT ? OFFSET ?"""
    return [
        StoredResult(code, tables.decode(text), PlayerOutcome(outcome), *rest)
        for code, text, outcome, *rest in tx.rows(sql, user_id, most, skip)
    ]


def rated_meetings(tx: Transaction, preset: str, one: str, other: str, since: float) -> int:
    """Count the rated games that two users have lately played against each other."""
    sql = """SELECT COUNT(*) FROM results a JOIN results b ON b.code = a.code AND b.user_id = ?
             WHERE a.user_id = ? AND a.ended_at > ? AND a.preset = ?
             AND a.rating_change IS NOT NULL AND (a.team IS NULL OR a.team != b.team)"""
    return int(tx.value(sql, other, one, since, preset))


def have_met(tx: Transaction, one: str, other: str) -> bool:
    """Whether two users have finished a game together."""
    sql = """SELECT 1 FROM results a JOIN results b ON b.code = a.code AND b.user_id = ?
             WHERE a.user_id = ? LIMIT 1"""
    return tx.row(sql, other, one) is not None


def tally(tx: Transaction, preset: str, user_id: str) -> Counter[PlayerOutcome]:
    """Count a user's outcomes at a preset."""
    sql = "SELECT outcome, games FROM tallies WHERE user_id = ? AND preset = ?"
    return Counter(
        {PlayerOutcome(outcome): count for outcome, count in tx.rows(sql, user_id, preset)}
    )


def presets_played(tx: Transaction, user_id: str) -> set[str]:
    """Return the presets of which a user has finished a game."""
    return {
        preset for (preset,) in tx.rows("SELECT preset FROM tallies WHERE user_id = ?", user_id)
    }


def tally_against(tx: Transaction, one: str, other: str) -> Counter[PlayerOutcome]:
    """Count how `one` did against `other`, by who came ahead.

    A game as partners is left out, as is one that both lost to a third before places were kept.
    """
    sql = """SELECT CASE WHEN a.place < b.place THEN 'won' WHEN a.place > b.place THEN 'lost'
                 WHEN a.place = b.place THEN 'drew' ELSE a.outcome END, COUNT(*)
             FROM results a JOIN results b ON b.code = a.code AND b.user_id = ?
             WHERE a.user_id = ? AND (a.team IS NULL OR a.team != b.team)
             AND NOT (a.place IS NULL AND a.outcome = 'lost' AND b.outcome = 'lost') GROUP BY 1"""
    return Counter({PlayerOutcome(outcome): count for outcome, count in tx.rows(sql, other, one)})


def rating(tx: Transaction, preset: str, user_id: str) -> Rating | None:
    """Return a user's rating, if they have played a rated game."""
    sql = "SELECT mu, sigma, points, games FROM ratings WHERE preset = ? AND user_id = ?"
    row = tx.row(sql, preset, user_id)
    return Rating(*row) if row else None


def ratings(tx: Transaction, user_id: str) -> dict[str, Rating]:
    """Return all of a user's ratings, by preset."""
    sql = "SELECT preset, mu, sigma, points, games FROM ratings WHERE user_id = ?"
    return {preset: Rating(*rest) for preset, *rest in tx.rows(sql, user_id)}


def rating_changes(tx: Transaction, preset: str, user_id: str, most: int) -> list[int]:
    """Return what a user's rated games did to their rating, newest first."""
    sql = """SELECT rating_change FROM results WHERE user_id = ? AND preset = ?
             AND rating_change IS NOT NULL ORDER BY ended_at DESC LIMIT ?"""
    return [change for (change,) in tx.rows(sql, user_id, preset, most)]


def set_rating(tx: Transaction, preset: str, user_id: str, new: Rating) -> None:
    """Replace a user's rating."""
    tx.run("DELETE FROM ratings WHERE preset = ? AND user_id = ?", preset, user_id)
    sql = "INSERT INTO ratings SELECT ?, id, ?, ?, ?, ? FROM users WHERE id = ?"
    tx.run(sql, preset, new.mu, new.sigma, new.points, new.games, user_id)


def leaders(tx: Transaction, preset: str, most: int, skip: int = 0) -> list[tuple[str, Rating]]:
    """Return the names and ratings of a preset's best people."""
    sql = """SELECT name, mu, sigma, points, games FROM ratings JOIN users ON id = user_id
             WHERE preset = ? AND games >= ? AND role != 'bot'
             ORDER BY points DESC, folded_name LIMIT ? OFFSET ?"""
    rows = tx.rows(sql, preset, PROVISIONAL_GAMES, most, skip)
    return [(name, Rating(*rest)) for name, *rest in rows]


def add_score(
    tx: Transaction, user_id: str, preset: str, setup: str, score: int, now: float
) -> None:
    """Keep a score if it is the user's best with this set-up."""
    sql = """INSERT INTO high_scores SELECT ?, ?, id, ?, ? FROM users WHERE id = ?
             ON CONFLICT (preset, setup, user_id) DO UPDATE
             SET score = excluded.score, set_at = excluded.set_at
             WHERE excluded.score > high_scores.score"""
    tx.run(sql, preset, setup, score, now, user_id)


def high_scores(tx: Transaction, preset: str, most: int) -> dict[str, list[tuple[str, int]]]:
    """Return the best names and scores for each set-up of a preset."""
    sql = """SELECT setup, name, score FROM (
                 SELECT setup, user_id, score,
                     ROW_NUMBER() OVER (PARTITION BY setup ORDER BY score DESC, set_at) AS place
                 FROM high_scores JOIN users ON id = user_id WHERE preset = ? AND role != 'bot'
             ) AS ranked JOIN users ON id = user_id WHERE place <= ? ORDER BY setup, place"""
    found = defaultdict(list)
    for setup, name, score in tx.rows(sql, preset, most):
        found[setup].append((name, score))
    return dict(found)
