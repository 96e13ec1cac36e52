"""How long the hall has been down, all told, and how often."""

from typing import NamedTuple

from parlour.store.backend import Transaction
from parlour.store.presence import Kind


class Uptime(NamedTuple):
    """The one row that records it. Its times are the database's."""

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


def step_back(tx: Transaction, old: Uptime, now: float) -> Uptime:
    """Follow a system clock that has been set back, so that nothing waits for it to catch up."""
    step = now - old.seen_at
    new = Uptime(now, old.lost + step, old.outages, old.outage_at + step)
    if (row := update(tx, old, new)) is new:
        tx.run("UPDATE throttles SET clear_at = clear_at + ?", step)
        tx.run("UPDATE processes SET seen_at = ? WHERE seen_at > ?", now, now)
    return row


def is_alone(tx: Transaction, process: str) -> bool:
    """Whether no other process has the hall open."""
    return tx.row("SELECT 1 FROM processes WHERE id != ? LIMIT 1", process) is None


def stranded(tx: Transaction, seconds: float) -> dict[str, float]:
    """Return the users of servers' workers that have been silent for so long, and for how long.

    Only silence while the rest of the hall was up counts. A player can stop any other kind of
    process, such as their own local app, so that strands nobody.
    """
    row, now = read(tx), tx.now()
    if now - row.seen_at > seconds or now - row.outage_at <= seconds:
        return {}
    found = silent(tx, seconds).items()
    return {user_id: now - max(seen_at, row.outage_at) for user_id, seen_at in found}


def silent(tx: Transaction, seconds: float) -> dict[str, float]:
    """Return the users of workers that have not beaten for so long, each with the last beat."""
    sql = """SELECT subject, seen_at FROM processes JOIN presence ON process = processes.id
             WHERE seen_at < ? AND kind = ?
             AND process IN (SELECT process FROM presence WHERE kind = ?)"""
    found = tx.rows(sql, tx.now() - seconds, Kind.VISIT.value, Kind.WORKER.value)
    return {str(user_id): seen_at for user_id, seen_at in found}
