"""SQLite: one file, no set-up, and any number of processes on one machine."""

import os
import sqlite3
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from parlour.store.backend import (
    EVERYTHING,
    LEAVING_SECONDS,
    PATIENCE_SECONDS,
    Backend,
    Fault,
    Row,
    T,
    Transaction,
    Unavailable,
    sql_names,
)
from parlour.store.sqlite_sync import LogSyncer

POLL_SECONDS = 0.02
RETRY_SECONDS = 0.001
SIGNALS_KEPT = 2000


class Sqlite(Backend):
    """The SQLite backend. Signals are rows, which listeners read when the file has changed."""

    usual_seconds = 0.002

    def __init__(self, origin: str, path: Path) -> None:
        super().__init__(origin, str(path))
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._is_locked_out = self._has_written = False
        self._syncer = None if os.environ.get("PARLOUR_NO_SYNC") == "1" else LogSyncer(path)

    def sync(self) -> Future[None] | None:
        return self._syncer.ask() if self._syncer else None

    def use_alone(self) -> bool:
        if self._connection:  # Only a connection that has read nothing yet can take the lock.
            self._connection.close()
        self._connection = None
        with _faults():
            try:
                self._connection = _when_free(lambda: self._connect("EXCLUSIVE"), LEAVING_SECONDS)
            except sqlite3.OperationalError as error:
                if not _is_busy(error):
                    raise
        return self._connection is not None

    def is_missing(self) -> bool:
        with _faults():
            return not self._path.exists() or self._path.stat().st_size == 0

    def require_any_script(self, tx: Transaction) -> None:
        """Do nothing: SQLite always holds Unicode."""

    def tables(self, tx: Transaction) -> dict[str, set[str]]:
        names = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        parents = 'SELECT "table" FROM pragma_foreign_key_list(?)'
        return {name: {each for (each,) in tx.rows(parents, name)} for (name,) in tx.rows(names)}

    def columns(self, tx: Transaction, table: str) -> list[str]:
        return [name for (name,) in tx.rows("SELECT name FROM pragma_table_info(?)", table)]

    def stream(self, table: str, columns: Sequence[str]) -> Generator[Row, None, None]:
        with _faults():
            yield from self._open().execute(f"SELECT {sql_names(*columns)} FROM {sql_names(table)}")

    def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {sql_names(table)} ({sql_names(*columns)}) VALUES ({marks})"
        try:
            self._open().executemany(sql, rows)
        except sqlite3.IntegrityError as error:
            raise Unavailable(f"The database refuses: {error}.") from error

    def copy_to(self, path: Path) -> None:
        """Write the file as of one instant. Unlike a copy by pages, no write restarts this."""
        with _faults():
            self._open().execute("VACUUM INTO ?", (str(path),))

    def listen(self, stop: Event, is_wanted: Callable[[str], bool]) -> Iterator[list[str]]:
        with _faults(), closing(_when_free(self._connect, PATIENCE_SECONDS)) as connection:
            connection.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000:.0f}")
            yield from self._poll(connection, stop, is_wanted)

    def interrupt(self) -> None:
        """Do nothing: locks are waited for only so long, and a stuck disk cannot be hurried."""

    def close(self) -> None:
        if self._syncer:
            self._syncer.close()
        if self._connection:
            self._connection.close()

    def _transact(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, Transaction]:
        if write and self._syncer:  # Heartbeats stop too, so clocks stand still meanwhile.
            self._syncer.wait_while_stuck()
        # Once one write has waited in vain, those behind it do not each wait in turn.
        patience = 0.0 if self._is_locked_out else PATIENCE_SECONDS
        with _faults():
            try:
                return _when_free(lambda: self._attempt(work, write), patience)
            except sqlite3.OperationalError as error:
                self._is_locked_out |= _is_busy(error)
                raise

    def _attempt(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, Transaction]:
        connection = self._open()
        if write and not self._has_written:  # Mere reading leaves a backup as it is.
            connection.execute("PRAGMA journal_mode = WAL")
            self._has_written = True
        with connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._is_locked_out &= not write
            transaction = Transaction(
                lambda sql, values: self._note_answer(connection.execute(sql, values)), time.time
            )
            result = work(transaction)
            if transaction.signals:
                self._send(connection, transaction.signals)
        return result, transaction

    def _open(self) -> sqlite3.Connection:
        self._connection = self._connection or self._connect()
        return self._connection

    def _connect(self, locking: str = "NORMAL") -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)  # It holds password hashes.
        connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            connection.execute(f"PRAGMA locking_mode = {locking}")
            connection.execute("PRAGMA synchronous = NORMAL")  # `LogSyncer` does the rest.
            connection.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _send(self, connection: sqlite3.Connection, signals: list[str]) -> None:
        sql = "INSERT INTO signals (origin, topics) VALUES (?, ?)"
        number = connection.execute(sql, (self.origin, "\n".join(signals))).lastrowid or 0
        if number % SIGNALS_KEPT == 0:
            connection.execute("DELETE FROM signals WHERE number < ?", (number - SIGNALS_KEPT,))

    def _poll(
        self, connection: sqlite3.Connection, stop: Event, is_wanted: Callable[[str], bool]
    ) -> Iterator[list[str]]:
        last = connection.execute("SELECT MAX(number) FROM signals").fetchone()[0] or 0
        version = None
        yield [EVERYTHING]
        while not stop.wait(POLL_SECONDS):
            if version == (version := connection.execute("PRAGMA data_version").fetchone()):
                continue
            sql = "SELECT number, origin, topics FROM signals WHERE number > ? ORDER BY number"
            topics: list[str] = []
            for number, origin, text in connection.execute(sql, (last,)).fetchall():
                topics += [EVERYTHING] if number > last + 1 else ()
                topics += filter(is_wanted, text.split("\n")) if origin != self.origin else ()
                last = number
            if topics and (sync := self.sync()):  # Its writer's own sync may not be over yet.
                sync.result()
            yield topics


@contextmanager
def _faults() -> Iterator[None]:
    """Turn what is wrong with the file into a `Fault`. These messages never name its path."""
    try:
        yield
    except OSError as error:
        raise Fault(f"The database cannot be used: {error.strerror}.") from error
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        raise Fault(f"The database cannot be used just now: {error}.") from error


def _is_busy(error: sqlite3.OperationalError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _when_free(attempt: Callable[[], T], seconds: float) -> T:
    """Try again for as long as another process has the file locked.

    SQLite's own waiting sleeps ever longer, tens of milliseconds past a lock's release, and does
    not cover two processes that switch a new file to WAL together.
    """
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() >= deadline:
                raise
            time.sleep(RETRY_SECONDS)
