"""Codes that let newcomers register."""

from parlour.store.backend import Transaction


def add(tx: Transaction, code: str, uses: int, seconds: float) -> None:
    """Store a code that is good for so many accounts, for so long."""
    tx.run("INSERT INTO invites VALUES (?, ?, ?)", code, uses, tx.now() + seconds)


def is_good(tx: Transaction, code: str) -> bool:
    """Whether a code can still be used."""
    sql = "SELECT 1 FROM invites WHERE code = ? AND uses > 0 AND ends_at > ?"
    return tx.row(sql, code, tx.now()) is not None


def use(tx: Transaction, code: str) -> None:
    """Count one account against a code."""
    tx.run("UPDATE invites SET uses = uses - 1 WHERE code = ?", code)


def withdraw(tx: Transaction, code: str) -> bool:
    """Delete a code, and return whether there was one."""
    return tx.run("DELETE FROM invites WHERE code = ?", code) > 0
