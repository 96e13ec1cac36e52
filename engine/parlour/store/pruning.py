"""Deleting what is old, a little at a time."""

from parlour.store import members
from parlour.store.backend import Transaction
from parlour.store.tables import EndedAs

_MOVES_AT_ONCE = 5_000


def old_tables(tx: Transaction, kind: EndedAs, before: float, is_older: bool, most: int) -> int:
    """Delete some tables that ended before a time, and count them. Their chat has its own time.

    `is_older` picks those that releases without retention stored.
    """
    sql = "SELECT code FROM tables WHERE ended_as = ? AND is_older = ? AND ended_at < ? LIMIT ?"
    count = moves = 0
    for (code,) in tx.rows(sql, kind.value, int(is_older), before, most):
        for (user_id,) in tx.rows("SELECT user_id FROM members WHERE code = ?", code):
            members.remove(tx, user_id, code)
        tx.run("DELETE FROM results WHERE code = ?", code)
        tx.run("DELETE FROM chat WHERE room = ? AND text = ''", code)
        moves += tx.run("DELETE FROM moves WHERE code = ?", code)
        count += tx.run("DELETE FROM tables WHERE code = ?", code)
        if moves > _MOVES_AT_ONCE:
            break
    return count


def old_names(tx: Transaction, before: float) -> int:
    """Free the names that have been held back since before a time."""
    return tx.run("DELETE FROM held_names WHERE since < ?", before)


def old_logins(tx: Transaction, before: float, most: int) -> int:
    """Forget some sessions that are over, and so their addresses."""
    sql = """DELETE FROM logins WHERE id IN (SELECT id FROM logins WHERE began_at < ?
             AND ending IS NOT NULL LIMIT ?)"""
    return tx.run(sql, before, most)


def lapsed(tx: Transaction, before: float) -> int:
    """Delete sanctions and codes that have run out, and close the sessions of dead processes."""
    sql = """UPDATE logins SET ending = 'logged_out' WHERE ending IS NULL AND began_at < ?
             AND user_id NOT IN (SELECT subject FROM presence)
             AND process NOT IN (SELECT id FROM processes)"""
    tx.run(sql, before)
    now = tx.now()
    count = tx.run("DELETE FROM sanctions WHERE ends_at < ?", now)
    return count + tx.run("DELETE FROM invites WHERE ends_at < ? OR uses = 0", now)
