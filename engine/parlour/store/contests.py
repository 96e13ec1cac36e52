"""Each day's contest: its secret seed, and everyone's one try."""

import secrets
from typing import NamedTuple

from parlour.store.backend import Transaction


class ContestTry(NamedTuple):
    """The table of somebody's try, and its score once it has ended."""

    code: str
    score: int | None


def seed(tx: Transaction, day: int) -> str:
    """Return a day's seed, which is drawn when it is first asked for."""
    tx.run("INSERT INTO contests VALUES (?, ?) ON CONFLICT DO NOTHING", day, secrets.token_hex(16))
    return str(tx.value("SELECT seed FROM contests WHERE day = ?", day))


def own_try(tx: Transaction, day: int, user_id: str) -> ContestTry | None:
    """Return a user's try on a day, if they have begun it."""
    sql = "SELECT code, score FROM contest_tries WHERE day = ? AND user_id = ?"
    row = tx.row(sql, day, user_id)
    return ContestTry(*row) if row else None


def begin_try(tx: Transaction, day: int, user_id: str, code: str) -> bool:
    """Use up a user's try, or return False if they have already."""
    sql = "INSERT INTO contest_tries VALUES (?, ?, ?, NULL) ON CONFLICT DO NOTHING"
    return bool(tx.run(sql, day, user_id, code))


def end_try(tx: Transaction, code: str, score: int) -> None:
    """Store the score of the try at a table."""
    tx.run("UPDATE contest_tries SET score = ? WHERE code = ?", score, code)


def scores(tx: Transaction, day: int) -> list[tuple[str, int]]:
    """Return the names and scores of the people whose tries have ended, the best first."""
    sql = """SELECT name, score FROM contest_tries JOIN users ON id = user_id
             WHERE day = ? AND score IS NOT NULL AND role != 'bot'
             ORDER BY score DESC, folded_name"""
    return list(tx.rows(sql, day))
