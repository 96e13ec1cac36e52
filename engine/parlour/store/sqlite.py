"""SQLite: one file, no set-up, and any number of processes on one machine."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from parlour.store.backend import EVERYTHING, Backend, T, Transaction, Unavailable

POLL_SECONDS = 0.02
BUSY_SECONDS = 5.0
RETRY_SECONDS = 0.001
SIGNALS_KEPT = 2000


class Sqlite(Backend):
    """Signals are rows, which listeners read when SQLite says that the file has changed."""

    def __init__(self, origin: str, path: Path) -> None:
        super().__init__(origin)
        self._path = path
        self._connection: sqlite3.Connection | None = None

    def transact(self, work: Callable[[Transaction], T], *, write: bool) -> tuple[T, list[str]]:
        try:
            return _when_free(lambda: self._attempt(work, write))
        except OSError as error:
            raise Unavailable(f"The database cannot be used: {error.strerror}.") from error
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise Unavailable(f"The database cannot be used just now: {error}.") from error

    def listen(self, stop: Event) -> Iterator[list[str]]:
        while not stop.is_set():
            with suppress(sqlite3.Error, OSError), closing(_when_free(self._connect)) as connection:
                connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
                yield from self._poll(connection, stop)
            stop.wait(1)

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _attempt(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, list[str]]:
        connection = self._connection = self._connection or self._connect()
        with connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            transaction = Transaction(connection.execute, time.time)
            result = work(transaction)
            if transaction.signals:
                self._send(connection, transaction.signals)
        return result, transaction.signals

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)  # It holds password hashes.
        connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            # A commit survives any crash of Parlour. Only a power cut can cost the last few.
            connection.execute("PRAGMA synchronous = NORMAL")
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

    def _poll(self, connection: sqlite3.Connection, stop: Event) -> Iterator[list[str]]:
        last = connection.execute("SELECT MAX(number) FROM signals").fetchone()[0] or 0
        version = None
        yield [EVERYTHING]
        while not stop.wait(POLL_SECONDS):
            if version == (version := connection.execute("PRAGMA data_version").fetchone()):
                continue
            sql = "SELECT number, origin, topics FROM signals WHERE number > ? ORDER BY number"
            if rows := connection.execute(sql, (last,)).fetchall():
                topics = [EVERYTHING] if rows[0][0] > last + 1 else []
                last = rows[-1][0]
                for _, origin, text in rows:
                    topics += text.split("\n") if origin != self.origin else ()
                if topics:
                    yield topics


def _when_free(attempt: Callable[[], T]) -> T:
    """Try again for as long as another process has the file locked.

    SQLite's own waiting sleeps ever longer, tens of milliseconds past a lock's release, and does
    not cover two processes that switch a new file to WAL together.
    """
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            is_busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not is_busy or time.monotonic() > deadline:
                raise
            time.sleep(RETRY_SECONDS)
