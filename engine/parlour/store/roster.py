"""All the members of a hall side by side, and the games that they have finished."""

from collections import defaultdict
from typing import NamedTuple

from parlour.store.backend import Transaction
from parlour.store.users import Role


class MemberRating(NamedTuple):
    """A rating, and how far it has lately moved."""

    points: int
    change: int


class Member(NamedTuple):
    """One account, as whoever runs a club sees it."""

    name: str
    role: Role
    games: int
    puzzles: int
    seen_at: float | None
    ratings: dict[str, MemberRating]
    """By preset, the most played first."""


def members(tx: Transaction, since: float, after: str, most: int) -> list[Member]:
    """Return the next members after a folded name. Ratings have their change `since` a time."""
    page = "SELECT * FROM users WHERE folded_name > ? ORDER BY folded_name LIMIT ?"
    sql = f"""SELECT id, preset, points, (
                  SELECT COALESCE(SUM(rating_change), 0) FROM results
                  WHERE user_id = id AND preset = ratings.preset AND ended_at > ?)
              FROM ({page}) AS page JOIN ratings ON user_id = id ORDER BY games DESC, preset"""
    ratings = defaultdict[str, dict[str, MemberRating]](dict)
    for id, preset, points, change in tx.rows(sql, since, after, most):
        ratings[id][preset] = MemberRating(points, change)
    sql = f"""SELECT id, name, role, seen_at,
                  (SELECT COALESCE(SUM(games), 0) FROM tallies WHERE user_id = id),
                  (SELECT COUNT(*) FROM solved WHERE user_id = id)
              FROM ({page}) AS page ORDER BY folded_name"""
    return [
        Member(name, Role(role), games, puzzles, seen_at or None, ratings[id])
        for id, name, role, seen_at, games, puzzles in tx.rows(sql, after, most)
    ]


def finished_games(
    tx: Transaction, user_id: str | None, preset: str | None, since: float
) -> list[str]:
    """Return the codes of people's finished games, oldest first. None stands for any."""
    sql = """SELECT code FROM results WHERE user_id = COALESCE(?, user_id)
             AND preset = COALESCE(?, preset) AND ended_at >= ?
             GROUP BY code ORDER BY MIN(ended_at), code"""
    return [code for (code,) in tx.rows(sql, user_id, preset, since)]
