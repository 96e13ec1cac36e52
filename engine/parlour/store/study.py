"""Reviews and missed wins. The hall says what their text means."""

from parlour.store.backend import Transaction

MISSED_KEPT = 100


def judgements(tx: Transaction, game: str) -> list[str]:
    """Return what has been judged of a game."""
    return [text for (text,) in tx.rows("SELECT judgement FROM reviews WHERE game = ?", game)]


def add_judgement(tx: Transaction, game: str, ply: int, judgement: str) -> None:
    """Store one move's judgement, in place of any other."""
    sql = """INSERT INTO reviews VALUES (?, ?, ?)
             ON CONFLICT (game, ply) DO UPDATE SET judgement = excluded.judgement"""
    tx.run(sql, game, ply, judgement)


def missed(tx: Transaction, user_id: str) -> list[str]:
    """Return the wins that a user has missed and has not found since, newest first."""
    sql = """SELECT position FROM missed WHERE user_id = ?
             AND puzzle NOT IN (SELECT puzzle FROM solved WHERE user_id = ?)
             ORDER BY missed_at DESC, puzzle"""
    return [text for (text,) in tx.rows(sql, user_id, user_id)]


def miss(tx: Transaction, user_id: str, puzzle: str, position: str) -> None:
    """Keep a missed win, in place of the oldest if there are many."""
    sql = "INSERT INTO missed SELECT id, ?, ?, ? FROM users WHERE id = ? ON CONFLICT DO NOTHING"
    tx.run(sql, puzzle, position, tx.now(), user_id)
    sql = """DELETE FROM missed WHERE user_id = ? AND puzzle NOT IN (
                 SELECT puzzle FROM missed WHERE user_id = ? ORDER BY missed_at DESC LIMIT ?)"""
    tx.run(sql, user_id, user_id, MISSED_KEPT)
