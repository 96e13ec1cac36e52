"""PostgreSQL: one hall across several machines."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Event
from typing import Any

import psycopg

from parlour.store.backend import EVERYTHING, Backend, T, Transaction, Unavailable

CHANNEL = "parlour"
TRIES = 40
RECONNECT_SECONDS = 0.25
NOTICE_BYTES = 7900
"""PostgreSQL refuses a notice of 8000."""

# What a transaction meets when another got there first. Run again, it sees the other's work.
_CONFLICTS = (
    psycopg.errors.SerializationFailure,
    psycopg.errors.DeadlockDetected,
    psycopg.errors.UniqueViolation,
    psycopg.errors.DuplicateTable,
    psycopg.errors.DuplicateObject,
)
_MALFORMED = (
    "The database's URL is not well formed. Write postgresql://USER:PASSWORD@HOST:PORT/NAME,"
    " with any @, / or % in the password as %40, %2F or %25."
)


class Postgres(Backend):
    """Transactions are serialisable, as SQLite's are, and signals travel by NOTIFY."""

    def __init__(self, origin: str, url: str) -> None:
        super().__init__(origin)
        # A bare @ or / in a password splits the URL in the wrong place, and what is said of the
        # host or port that results would give part of the password away.
        server, _, rest = url.partition("://")[2].partition("/")
        if server.count("@") > 1 or "@" in rest.partition("?")[0]:
            raise Unavailable(_MALFORMED)
        self._url = url
        self._connection: psycopg.Connection[Any] | None = None
        self._retry_at = 0.0
        self._is_committing = False
        self._is_in_doubt = False
        """Whether a commit may have gone through without this process hearing its signals."""

    def transact(self, work: Callable[[Transaction], T], *, write: bool) -> tuple[T, list[str]]:
        conflict: psycopg.Error
        for attempt in range(TRIES):
            was_connected, self._is_committing = self._connection is not None, False
            try:
                return self._attempt(work, write)
            except _CONFLICTS as error:
                conflict = error
                time.sleep(random.uniform(0, 0.001 * attempt))
            except psycopg.Error as error:
                if self._connection and not self._connection.closed:
                    cause = error.diag.message_primary or error
                    raise Unavailable(f"The database refuses: {cause}.") from error
                self.close()
                # A connection may have died while idle. Only a commit leaves its fate in doubt.
                self._is_in_doubt |= self._is_committing
                if self._is_committing or not was_connected:
                    raise Unavailable("The database is away. Try again in a moment.") from error
                conflict = error
        raise Unavailable("The database is too busy. Try again in a moment.") from conflict

    def listen(self, stop: Event) -> Iterator[list[str]]:
        while not stop.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                yield [EVERYTHING]
                while not stop.is_set():
                    for notice in connection.notifies(timeout=RECONNECT_SECONDS):
                        origin, *topics = notice.payload.split("\n")
                        if origin != self.origin:
                            yield topics
            stop.wait(RECONNECT_SECONDS)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _attempt(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, list[str]]:
        connection = self._connection = self._connection or self._reconnect()
        connection.isolation_level = (
            psycopg.IsolationLevel.SERIALIZABLE if write else psycopg.IsolationLevel.REPEATABLE_READ
        )
        with connection.transaction():
            tx: Transaction = Transaction(
                lambda sql, values: connection.execute(sql.replace("?", "%s"), values),
                lambda: float(tx.value("SELECT EXTRACT(EPOCH FROM clock_timestamp())")),
            )
            result = work(tx)
            if tx.signals:
                topics = "\n".join(tx.signals)
                topics = topics if len(topics.encode()) <= NOTICE_BYTES else EVERYTHING
                tx.run("SELECT pg_notify(?, ?)", CHANNEL, f"{self.origin}\n{topics}")
            self._is_committing = True
        if self._is_in_doubt:
            self._is_in_doubt = False
            tx.signal(EVERYTHING)
        return result, tx.signals

    def _reconnect(self) -> psycopg.Connection[Any]:
        """Connect, unless that has only just failed: queued work must not each wait in turn."""
        if time.monotonic() < self._retry_at:
            raise psycopg.OperationalError("the last attempt to connect failed")
        try:
            connection = self._connect()
            # A server that freezes in mid-transaction must not hold its locks against the rest.
            connection.execute("SET idle_in_transaction_session_timeout = '5s'")
            return connection
        except psycopg.Error:
            self._retry_at = time.monotonic() + RECONNECT_SECONDS
            raise

    def _connect(self) -> psycopg.Connection[Any]:
        try:
            # The time-outs turn a network that has gone silent into an error.
            return psycopg.connect(
                self._url,
                autocommit=True,
                connect_timeout=3,
                keepalives_idle=5,
                keepalives_interval=2,
                tcp_user_timeout=10_000,
            )
        except (psycopg.ProgrammingError, UnicodeError):
            # Its own message would repeat the URL, password and all.
            raise Unavailable(_MALFORMED) from None
