"""Storing tables and their moves."""

import time
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

import msgspec

from parlour.core.timing import MoveTime, Timing
from parlour.store.backend import Row, Transaction
from parlour.store.records import Status, TableRecord

LOBBY = "lobby"
"""The signal that the public lists have changed."""

_DECODER = msgspec.json.Decoder(TableRecord)
_UNTIMED = Timing()
_LISTED_AS = {Status.WAITING: "open", Status.PLAYING: "on", Status.PAUSED: "on"}


class EndedAs(StrEnum):
    """The kinds of ended table, each of which is kept for its own time."""

    CANCELLED = auto()
    BOTS = auto()
    PEOPLE = auto()


class Log(NamedTuple):
    """Some of a table's moves, with the times of those that have any, by ply."""

    moves: list[str]
    times: dict[int, MoveTime]


def table_topic(code: str) -> str:
    """Name the signal that a table has changed."""
    return f"table {code}"


def decode(text: str) -> TableRecord | None:
    """Read a stored record. One that is damaged, or from a newer Parlour, is None."""
    try:
        record = _DECODER.decode(text)
    except (msgspec.DecodeError, TypeError, RecursionError):
        return None
    offer = record.offer
    named = {
        0,
        *record.forfeits,
        *record.to_move,
        *record.unmoved,
        *((offer.seat, *offer.pending) if offer else ()),
    }
    return record if named <= set(range(len(record.seats))) else None


def add(
    tx: Transaction, record: TableRecord, moves: Sequence[str], timing: Timing = _UNTIMED
) -> None:
    """Store a new table with the `moves` that end its log. Any before them were stored ahead."""
    if (start := record.ply - len(moves)) > 0:
        sql = """UPDATE tables SET version = ?, listed_as = ?, runner = ?, deadline = ?,
                 fits_seek = ?, ended_as = ?, ended_at = ?, record = ? WHERE code = ?"""
        tx.run(sql, *_columns(record))
    else:
        sql = """INSERT INTO tables (version, listed_as, runner, deadline, fits_seek, ended_as,
                 ended_at, record, code, opened_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
        tx.run(sql, *_columns(record), record.opened_at)
    add_moves(tx, record.code, start, moves, timing)


def update(
    tx: Transaction,
    old: TableRecord,
    new: TableRecord,
    moves: Sequence[str],
    timing: Timing = _UNTIMED,
) -> bool:
    """Replace `old`, if it is still the latest. `moves` are the new ones that end the log."""
    sql = """UPDATE tables SET version = ?, listed_as = ?, runner = ?, deadline = ?, fits_seek = ?,
             ended_as = ?, ended_at = COALESCE(ended_at, ?), record = ?
             WHERE code = ? AND version = ?"""
    if not tx.run(sql, *_columns(new), old.version):
        return False
    if new.epoch != old.epoch:
        tx.run("DELETE FROM moves WHERE code = ? AND ply >= ?", new.code, new.ply - len(moves))
    add_moves(tx, new.code, new.ply - len(moves), moves, timing)
    tx.signal(f"{table_topic(new.code)} {new.version}")
    return True


def add_moves(tx: Transaction, code: str, start: int, moves: Sequence[str], timing: Timing) -> None:
    """Add moves to a table's log, from ply `start` on."""
    rows = [(code, ply, move, *timing.at(ply)) for ply, move in enumerate(moves, start)]
    for first in range(0, len(rows), 199):  # Old builds of SQLite take 999 values at once.
        batch = rows[first : first + 199]
        values = (value for row in batch for value in row)
        tx.run("INSERT INTO moves VALUES " + ", ".join(["(?, ?, ?, ?, ?)"] * len(batch)), *values)


def is_latest(tx: Transaction, record: TableRecord) -> bool:
    """Whether a record is still the stored one."""
    sql = "SELECT 1 FROM tables WHERE code = ? AND version = ?"
    return tx.row(sql, record.code, record.version) is not None


def exists(tx: Transaction, code: str) -> bool:
    """Whether a table has this code, readable or not."""
    return tx.row("SELECT 1 FROM tables WHERE code = ?", code) is not None


def find(tx: Transaction, code: str) -> TableRecord | None:
    """Return the table with this code, if there is one and it can be read."""
    text = tx.value("SELECT record FROM tables WHERE code = ?", code)
    return None if text is None else decode(text)


def moves(tx: Transaction, code: str) -> list[str]:
    """Return a table's moves."""
    return [move for (move,) in tx.rows("SELECT move FROM moves WHERE code = ? ORDER BY ply", code)]


def log(tx: Transaction, code: str, start: int, stop: int) -> Log:
    """Return a table's moves from ply `start` up to `stop`, with their times."""
    sql = """SELECT move, seconds_spent, seconds_left FROM moves
             WHERE code = ? AND ply >= ? AND ply < ? ORDER BY ply"""
    rows = tx.rows(sql, code, start, stop)
    times = {
        ply: MoveTime(spent, left)
        for ply, (_, spent, left) in enumerate(rows, start)
        if spent is not None or left is not None
    }
    return Log([move for move, _, _ in rows], times)


def listed(tx: Transaction, status: Status, most: int) -> Sequence[Row]:
    """Return the code, version and stored text of the newest public tables of one status."""
    sql = """SELECT code, version, record FROM tables WHERE listed_as = ?
             ORDER BY opened_at DESC LIMIT ?"""
    return tx.rows(sql, _LISTED_AS[status], most)


def count_open(tx: Transaction) -> int:
    """Return how many tables wait or are being played."""
    return int(tx.value("SELECT COUNT(*) FROM tables WHERE ended_as IS NULL"))


def fitting(tx: Transaction, key: str) -> list[TableRecord]:
    """Return the offers that fit a seek, oldest first."""
    sql = "SELECT record FROM tables WHERE fits_seek = ? ORDER BY opened_at"
    return _readable(tx.rows(sql, key))


def due_by(tx: Transaction, moment: float) -> list[tuple[str, float]]:
    """Return the code and deadline of each table that falls due by then."""
    sql = "SELECT code, deadline FROM tables WHERE deadline <= ? ORDER BY deadline"
    return [(code, deadline) for code, deadline in tx.rows(sql, moment)]


def left_to(tx: Transaction, process: str) -> list[tuple[str, str]]:
    """Return the code and runner of each table whose runner is `process`, or is gone."""
    sql = """SELECT code, runner FROM tables
             WHERE runner IS NOT NULL AND runner NOT IN (SELECT id FROM processes WHERE id != ?)"""
    return [(code, runner) for code, runner in tx.rows(sql, process)]


def _columns(record: TableRecord) -> tuple[object, ...]:
    listed_as = _LISTED_AS.get(record.status) if record.is_public else None
    text = msgspec.json.encode(record).decode()
    return (
        record.version,
        listed_as,
        record.runner,
        record.deadline,
        record.fits_seek,
        _ended_as(record).value if record.is_ended else None,
        time.time() if record.is_ended else None,
        text,
        record.code,
    )


def _ended_as(record: TableRecord) -> EndedAs:
    if record.status is Status.CANCELLED:
        return EndedAs.CANCELLED
    return EndedAs.PEOPLE if any(seat.user for seat in record.seats) else EndedAs.BOTS


def _readable(rows: Sequence[Row]) -> list[TableRecord]:
    return [record for (text,) in rows if (record := decode(text))]
