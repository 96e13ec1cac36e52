"""How long the hall has been down, all told, and how often."""

from typing import NamedTuple

from parlour.store.backend import Transaction


class Uptime(NamedTuple):
    """The one row. Its times are the database's."""

    seen_at: float
    lost: float
    outages: int
    outage_at: float


def read(tx: Transaction) -> Uptime:
    """Return the row."""
    return Uptime(*tx.rows("SELECT seen_at, lost, outages, outage_at FROM uptime")[0])


def update(tx: Transaction, old: Uptime, new: Uptime) -> Uptime:
    """Replace the row unless another process has, and return it as it then stands."""
    tx.must_sync = False  # If a power cut undoes this, the outage only counts as longer.
    sql = "UPDATE uptime SET seen_at = ?, lost = ?, outages = ?, outage_at = ? WHERE seen_at = ?"
    return new if tx.run(sql, *new, old.seen_at) else read(tx)


def oldest_heartbeat(tx: Transaction, besides: str) -> float | None:
    """Return when the most silent of the other processes last beat, if there is another."""
    oldest: float | None = tx.value("SELECT MIN(seen_at) FROM processes WHERE id != ?", besides)
    return oldest
