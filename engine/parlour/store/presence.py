"""Which processes are alive, and who and what each of them holds."""

import time
from enum import StrEnum

from parlour.store.backend import Transaction
from parlour.store.users import User

ONLINE = "online"
"""The signal that somebody has come or gone."""


class Kind(StrEnum):
    """What a row of presence stands for."""

    VISIT = "session"
    """A logged-in user, whose id is the subject."""
    CONNECTION = "connection"
    """A network connection, whose address is the subject."""
    WORKER = "worker"
    """The process serves connections."""


def beat(tx: Transaction, process: str) -> bool:
    """Note that a process is alive. Return whether it was known to be."""
    now = tx.now()
    if tx.run("UPDATE processes SET seen_at = ? WHERE id = ?", now, process):
        return True
    tx.run("INSERT INTO processes VALUES (?, ?)", process, now)
    return False


def any_silent(tx: Transaction, seconds: float) -> bool:
    """Whether a process has missed its beats for so long."""
    return bool(tx.value("SELECT COUNT(*) FROM processes WHERE seen_at < ?", tx.now() - seconds))


def forget_silent(tx: Transaction, seconds: float) -> None:
    """Forget the processes that have gone silent, with all that they held."""
    if tx.run("DELETE FROM processes WHERE seen_at < ?", tx.now() - seconds):
        tx.signal(ONLINE)


def retire(tx: Transaction, process: str) -> None:
    """Forget a process that is closing."""
    tx.run("DELETE FROM processes WHERE id = ?", process)
    tx.signal(ONLINE)


def add(tx: Transaction, id: str, process: str, kind: Kind, subject: str) -> None:
    """Note something that a process holds."""
    sql = "INSERT INTO presence SELECT ?, id, ?, ? FROM processes WHERE id = ?"
    tx.run(sql + " ON CONFLICT DO NOTHING", id, kind.value, subject, process)
    if kind is Kind.VISIT:
        _note_visit(tx, id)


def remove(tx: Transaction, id: str, kind: Kind) -> None:
    """Note that it is held no more."""
    if kind is Kind.VISIT:
        _note_visit(tx, id)
    tx.run("DELETE FROM presence WHERE id = ?", id)


def connections(tx: Transaction, address: str) -> tuple[int, int]:
    """Return how many connections there are in all, and how many from `address`."""
    sql = "SELECT COUNT(*), COUNT(CASE WHEN subject = ? THEN 1 END) FROM presence WHERE kind = ?"
    ((total, from_address),) = tx.rows(sql, address, Kind.CONNECTION.value)
    return total, from_address


def held(tx: Transaction, kind: Kind, seconds: float) -> list[str]:
    """Return the subjects of one kind, held by processes that have beaten within so long."""
    sql = """SELECT subject FROM presence JOIN processes ON processes.id = process
             WHERE kind = ? AND seen_at >= ?"""
    return [subject for (subject,) in tx.rows(sql, kind.value, tx.now() - seconds)]


def other_processes(tx: Transaction) -> int:
    """Return how many processes there are besides this one."""
    return int(tx.value("SELECT COUNT(*) FROM processes")) - 1


def online(tx: Transaction) -> list[User]:
    """Return who is logged in, by name."""
    sql = """SELECT id, name FROM users WHERE id IN (SELECT subject FROM presence WHERE kind = ?)
             ORDER BY folded_name"""
    return [User(*row) for row in tx.rows(sql, Kind.VISIT.value)]


def _note_visit(tx: Transaction, id: str) -> None:
    sql = "UPDATE users SET seen_at = ? WHERE id = (SELECT subject FROM presence WHERE id = ?)"
    tx.run(sql, time.time(), id)
    tx.signal(ONLINE)
