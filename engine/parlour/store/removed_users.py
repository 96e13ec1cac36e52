"""What is kept of a deleted account while a report or a sanction names it."""

from parlour.store import logins
from parlour.store.backend import Transaction
from parlour.store.names import fold, likeness_key
from parlour.store.users import User

_NAMED = """SELECT user_id FROM sanctions UNION SELECT user_id FROM reports
            UNION SELECT subject_id FROM reports"""


def add(tx: Transaction, user: User) -> None:
    """Note an account that is about to be deleted, if anything names it.

    Its last address is noted only if it has been reported, since only a ban has a use for that.
    """
    if tx.row(f"SELECT 1 WHERE ? IN ({_NAMED})", user.id):
        is_reported = tx.row("SELECT 1 FROM reports WHERE subject_id = ? LIMIT 1", user.id)
        address = logins.last_address(tx, user) if is_reported else None
        names = user.name, fold(user.name), likeness_key(user.name)
        sql = "INSERT INTO removed_users VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        tx.run(sql, user.id, *names, address, tx.now())


def find(tx: Transaction, name: str) -> User | None:
    """Return the deleted account that had a name."""
    row = tx.row("SELECT id, name FROM removed_users WHERE folded_name = ?", fold(name))
    return User(*row) if row else None


def last_address(tx: Transaction, user: User) -> str | None:
    """Return the address from which a deleted account last came, if that was kept."""
    address: str | None = tx.value("SELECT address FROM removed_users WHERE id = ?", user.id)
    return address


def pass_on(tx: Transaction, user: User) -> None:
    """Give a new account the reports and sanctions of the deleted one that had its name."""
    if old := find(tx, user.name):
        tx.run("UPDATE sanctions SET user_id = ? WHERE user_id = ?", user.id, old.id)
        tx.run("UPDATE reports SET user_id = ? WHERE user_id = ?", user.id, old.id)
        tx.run("UPDATE reports SET subject_id = ? WHERE subject_id = ?", user.id, old.id)
        tx.run("DELETE FROM removed_users WHERE id = ?", old.id)


def end_sanctions(tx: Transaction, before: float) -> int:
    """Delete the sanctions of accounts that were deleted before a time, and count them."""
    sql = """DELETE FROM sanctions
             WHERE user_id IN (SELECT id FROM removed_users WHERE removed_at < ?)"""
    return tx.run(sql, before)


def forget_addresses(tx: Transaction, before: float) -> int:
    """Forget where the accounts that were deleted before a time came from, and count them."""
    sql = "UPDATE removed_users SET address = NULL WHERE address IS NOT NULL AND removed_at < ?"
    return tx.run(sql, before)


def forget_unnamed(tx: Transaction) -> int:
    """Forget the accounts that no report or sanction names any more, and count them."""
    return tx.run(f"DELETE FROM removed_users WHERE id NOT IN ({_NAMED})")
