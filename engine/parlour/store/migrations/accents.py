"""Each name as it is typed without its accents."""

from parlour.store.backend import Transaction
from parlour.store.names import unaccented_key


def step(tx: Transaction) -> None:
    """Run the step."""
    tx.run("ALTER TABLE users ADD COLUMN unaccented TEXT NOT NULL DEFAULT ''")
    for user_id, name in tx.rows("SELECT id, name FROM users"):
        tx.run("UPDATE users SET unaccented = ? WHERE id = ?", unaccented_key(name), user_id)
    tx.run("CREATE INDEX users_by_unaccented_name ON users (unaccented)")
