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

# What a transaction meets when another got there first. Run again, it sees the other's work.
_CONFLICTS = (
    psycopg.errors.SerializationFailure,
    psycopg.errors.DeadlockDetected,
    psycopg.errors.UniqueViolation,
    psycopg.errors.DuplicateTable,
    psycopg.errors.DuplicateObject,
)


class Postgres(Backend):
    """Transactions are serialisable, as SQLite's are, and signals travel by NOTIFY."""

    def __init__(self, origin: str, url: str) -> None:
        super().__init__(origin)
        self._url = url
        self._connection: psycopg.Connection[Any] | None = None
        self._retry_at = 0.0

    def transact(self, work: Callable[[Transaction], T], *, write: bool) -> tuple[T, list[str]]:
        for attempt in range(TRIES):
            try:
                return self._attempt(work, write)
            except _CONFLICTS:
                time.sleep(random.uniform(0, 0.001 * attempt))
            except (psycopg.OperationalError, psycopg.InterfaceError) as error:
                self.close()
                raise Unavailable("The database is away. Try again in a moment.") from error
            except (
                psycopg.errors.InsufficientPrivilege,
                psycopg.errors.ReadOnlySqlTransaction,
            ) as error:
                raise Unavailable(f"The database refuses: {error.diag.message_primary}.") from error
        raise Unavailable("The database is too busy. Try again in a moment.")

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
            transaction = Transaction(
                lambda sql, values: connection.execute(sql.replace("?", "%s"), values)
            )
            result = work(transaction)
            if transaction.signals:
                payload = "\n".join([self.origin, *transaction.signals])
                transaction.run("SELECT pg_notify(?, ?)", CHANNEL, payload)
        return result, transaction.signals

    def _reconnect(self) -> psycopg.Connection[Any]:
        """Connect, unless that has only just failed: queued work must not each wait in turn."""
        if time.monotonic() < self._retry_at:
            raise psycopg.OperationalError("the last attempt to connect failed")
        try:
            return self._connect()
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
        except psycopg.ProgrammingError:
            # Its own message would repeat the URL, password and all.
            raise psycopg.OperationalError("the URL is not well formed") from None
