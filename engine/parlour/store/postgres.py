"""PostgreSQL: one hall across several machines."""

import random
import secrets
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from threading import Event, Timer

import psycopg
from psycopg import errors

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
from parlour.store.postgres_connection import Connection, check_url

CHANNEL = "parlour"
RECONNECT_SECONDS = 0.25
ECHO_SECONDS = 0.5
MOST_DUPLICATES = 10
NOTICE_BYTES = 7900
"""PostgreSQL refuses a notice of 8000."""

AWAY = "The database is away. Try again in a moment."
BUSY = "The database is too busy. Try again in a moment."

# What a transaction meets when another got there first. Run again, it sees the other's work.
_CONFLICTS = (errors.SerializationFailure, errors.DeadlockDetected)
_DUPLICATES = (errors.UniqueViolation, errors.DuplicateTable, errors.DuplicateObject)
_BAD_VALUES = (psycopg.DataError, psycopg.IntegrityError, errors.ProgramLimitExceeded)
_NO_ANSWER = "it takes connections, but gives no answer"
# The key of a lock that every process shares while it is connected. Each schema may hold a hall.
_IN_USE = "hashtext(concat('parlour ', current_schema))"


class _Transaction(Transaction):
    def use_read_committed(self) -> None:
        self.run("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")


class Postgres(Backend):
    """The PostgreSQL backend. Transactions are serialisable, and signals travel by NOTIFY."""

    def __init__(self, origin: str, url: str) -> None:
        super().__init__(origin, "PostgreSQL")
        self._url = check_url(url)
        self._connection: Connection | None = None
        self._retry_at = 0.0
        self._refusal: psycopg.Error | None = None
        self._sender = origin
        """Marks the notices whose signals `transact` returns, so that the listener skips them."""
        self._is_committing = False
        self._is_in_doubt = False
        """Whether a commit may have gone through without this process hearing its signals."""
        # Writes send the listener an echo, which shows whether notices still reach it.
        self._echo_sent_at = self._echo_committed_at = self._heard_at = 0.0

    def allow_any_time(self, tx: Transaction) -> None:
        tx.run("SET LOCAL statement_timeout = 0")
        tx.run("SET LOCAL idle_in_transaction_session_timeout = 0")
        super().allow_any_time(tx)

    def sync(self) -> None:
        """Do nothing: PostgreSQL syncs each commit, in groups of its own."""

    def use_alone(self) -> bool:
        def lock(tx: Transaction) -> bool:
            deadline = time.monotonic() + LEAVING_SECONDS
            while not tx.value(f"SELECT pg_try_advisory_lock({_IN_USE})"):
                if time.monotonic() > deadline:
                    return False
                time.sleep(LEAVING_SECONDS / 10)
            return True

        return self.transact(lock, write=False)[0]

    def is_missing(self) -> bool:
        return False

    def require_any_script(self, tx: Transaction) -> None:
        # SQL_ASCII keeps whatever bytes it is given.
        if (encoding := tx.value("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise Unavailable(
                f"The database's encoding is {encoding}, which cannot hold every name. Make one"
                " with: createdb --encoding UTF8 --locale C --template template0 NAME"
            )

    def tables(self, tx: Transaction) -> dict[str, set[str]]:
        sql = """SELECT child.relname, parent.relname FROM pg_class child
                 JOIN pg_namespace ON pg_namespace.oid = child.relnamespace
                 LEFT JOIN pg_constraint ON conrelid = child.oid AND contype = 'f'
                 LEFT JOIN pg_class parent ON parent.oid = confrelid
                 WHERE child.relkind = 'r' AND nspname = ANY (current_schemas(false))"""
        found: dict[str, set[str]] = {}
        for name, parent in tx.rows(sql):
            found.setdefault(name, set()).update([parent] if parent else [])
        return found

    def columns(self, tx: Transaction, table: str) -> list[str]:
        sql = """SELECT attname FROM pg_attribute
                 WHERE attrelid = CAST(? AS regclass) AND attnum > 0 AND NOT attisdropped"""
        return [name for (name,) in tx.rows(sql, sql_names(table))]

    def stream(self, table: str, columns: Sequence[str]) -> Generator[Row, None, None]:
        sql = f"SELECT {sql_names(*columns)} FROM {sql_names(table)}"
        try:
            yield from self._open().driver.cursor(binary=True).stream(sql)
        except psycopg.Error as error:
            raise _refusal(error) from error

    def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        sql = f"COPY {sql_names(table)} ({sql_names(*columns)}) FROM STDIN"
        with self._open().driver.cursor().copy(sql) as copy:
            for row in rows:
                copy.write_row(row)

    def listen(self, stop: Event, is_wanted: Callable[[str], bool]) -> Iterator[list[str]]:
        try:
            with closing(Connection(self._url)) as connection:
                for topics in self._hear(connection, stop):
                    yield list(filter(is_wanted, topics))
        except (psycopg.Error, OSError) as error:
            raise Fault(AWAY) from error

    def interrupt(self) -> None:
        if connection := self._connection:
            connection.cut()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _transact(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, Transaction]:
        deadline, conflicts, duplicates = time.monotonic() + PATIENCE_SECONDS, 0, 0
        while True:
            was_connected, self._is_committing = self._connection is not None, False
            try:
                return self._attempt(work, write)
            except _DUPLICATES as error:
                if (duplicates := duplicates + 1) > MOST_DUPLICATES:
                    raise _refusal(error) from error
            except _CONFLICTS as error:
                if (conflicts := conflicts + 1) > 3 and time.monotonic() > deadline:
                    raise Fault(BUSY) from error
                time.sleep(random.uniform(0, 0.001 * min(conflicts, 40)))
            except (psycopg.Error, OSError) as error:
                connection = self._connection
                # A primary that has become a standby is left, for another host in the URL.
                if isinstance(error, errors.ReadOnlySqlTransaction):
                    self._is_committing = False
                elif connection and not connection.driver.closed:
                    raise _refusal(error) from error
                self.close()
                if self._is_committing:
                    # A frozen server may commit long after this, and its notice must then be heard.
                    self._is_in_doubt, self._sender = True, secrets.token_hex(6)
                if connection and connection.is_cut:
                    raise Fault(AWAY) from TimeoutError(_NO_ANSWER)
                # A connection may have died while idle. Only a commit leaves its fate in doubt.
                if self._is_committing or not was_connected:
                    raise Fault(AWAY) from error

    def _attempt(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, Transaction]:
        driver = self._open().driver
        driver.isolation_level = (
            psycopg.IsolationLevel.SERIALIZABLE if write else psycopg.IsolationLevel.REPEATABLE_READ
        )
        with driver.transaction():
            tx: Transaction = _Transaction(
                lambda sql, values: self._note_answer(
                    driver.execute(sql.replace("?", "%s"), values)
                ),
                lambda: float(tx.value("SELECT EXTRACT(EPOCH FROM clock_timestamp())")),
            )
            now = time.monotonic()
            is_heard = self._heard_at > self._echo_sent_at
            if echoes := write and is_heard and now > self._echo_sent_at + ECHO_SECONDS:
                tx.run(f"NOTIFY {CHANNEL}_{self.origin}")
            result = work(tx)
            if tx.signals:
                topics = "\n".join(tx.signals)
                topics = topics if len(topics.encode()) <= NOTICE_BYTES else EVERYTHING
                tx.run("SELECT pg_notify(?, ?)", CHANNEL, f"{self._sender}\n{topics}")
            self._is_committing = True
        if echoes:
            self._echo_committed_at, self._echo_sent_at = time.monotonic(), now
        if self._is_in_doubt:
            self._is_in_doubt = False
            tx.signal(EVERYTHING)
        return result, tx

    def _open(self) -> Connection:
        """Connect, unless that has only just failed: queued work must not each wait in turn."""
        if self._connection:
            return self._connection
        if time.monotonic() < self._retry_at:
            raise psycopg.OperationalError(str(self._refusal))
        try:
            connection = self._connection = self._note_answer(Connection(self._url))
        except psycopg.Error as error:
            self._retry_at, self._refusal = time.monotonic() + RECONNECT_SECONDS, error
            raise
        # A process that freezes in mid-transaction must not hold its locks against the rest, and
        # work that was given up must not go on waiting for a lock.
        connection.driver.execute(
            "SET idle_in_transaction_session_timeout = '5s';"
            f" SET statement_timeout = {PATIENCE_SECONDS * 1000:.0f}"
        )
        try:
            connection.driver.execute(f"SELECT pg_advisory_lock_shared({_IN_USE})")
        except errors.QueryCanceled:
            self.close()
            raise psycopg.OperationalError("it is being copied") from None
        return connection

    def _hear(self, connection: Connection, stop: Event) -> Iterator[list[str]]:
        limit = Timer(PATIENCE_SECONDS, connection.cut)
        limit.daemon = True
        limit.start()
        try:
            connection.driver.execute(f"LISTEN {CHANNEL}; LISTEN {CHANNEL}_{self.origin}")
        except psycopg.Error as error:
            raise TimeoutError(_NO_ANSWER) if connection.is_cut else error from None
        finally:
            limit.cancel()
        self._heard_at = time.monotonic()
        yield [EVERYTHING]
        while not stop.is_set():
            looked_at = time.monotonic()
            for notice in connection.driver.notifies(timeout=RECONNECT_SECONDS):
                self._heard_at = time.monotonic()
                sender, *topics = notice.payload.split("\n")
                yield [] if sender == self._sender else topics
            is_overdue = looked_at > self._echo_committed_at + PATIENCE_SECONDS
            if self._heard_at < self._echo_sent_at and is_overdue:
                raise TimeoutError("notices do not arrive. A pooler must be in session mode")


def _refusal(error: Exception) -> Unavailable:
    """Explain an error that left the connection open."""
    if isinstance(error, errors.UntranslatableCharacter):
        return Unavailable("The database's encoding is not UTF-8, and lacks one of those letters.")
    if isinstance(error, _BAD_VALUES):
        return Unavailable(f"The database refuses: {error.diag.message_primary or error}.")
    if isinstance(error, errors.QueryCanceled | errors.LockNotAvailable):
        return Fault(BUSY)
    if isinstance(error, errors.DiskFull):
        return Fault("The database cannot be used just now: its disk is full.")
    return Fault("The database cannot be used just now.")
