"""Rate limits that hold across processes."""

from typing import NamedTuple

from parlour.store.backend import Transaction


class Rate(NamedTuple):
    """A rate limit: `burst` at once, and after that one in every `seconds`."""

    burst: int
    seconds: float


def take(tx: Transaction, name: str, rate: Rate, goes: int = 1) -> float:
    """Use up some goes and return 0, or return the seconds until there are enough."""
    clear_at, wait = _look(tx, name, rate, goes)
    if wait:
        return wait
    sql = """INSERT INTO throttles VALUES (?, ?)
             ON CONFLICT (name) DO UPDATE SET clear_at = excluded.clear_at"""
    tx.run(sql, name, clear_at + goes * rate.seconds)
    return 0.0


def wait_for(tx: Transaction, name: str, rate: Rate) -> float:
    """Return the seconds until there is a go, without using it."""
    return _look(tx, name, rate, 1)[1]


def give_back(tx: Transaction, name: str, rate: Rate) -> None:
    """Return a go that turned out not to count."""
    tx.run("UPDATE throttles SET clear_at = clear_at - ? WHERE name = ?", rate.seconds, name)


def forget_cleared(tx: Transaction) -> None:
    """Drop the limits that have nothing left to remember."""
    tx.must_sync = False
    tx.run("DELETE FROM throttles WHERE clear_at < ?", tx.now())


def _look(tx: Transaction, name: str, rate: Rate, goes: int) -> tuple[float, float]:
    now = tx.now()
    clear_at = max(tx.value("SELECT clear_at FROM throttles WHERE name = ?", name) or 0.0, now)
    return clear_at, max(clear_at - now - (rate.burst - goes) * rate.seconds, 0.0)
