"""What a kind of database provides. Everything above this speaks the SQL that they share."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from threading import Event
from typing import Any, TypeAlias, TypeVar

from parlour.core.errors import ParlourError
from parlour.core.text import clean

T = TypeVar("T")
Row: TypeAlias = tuple[Any, ...]

EVERYTHING = "*"
"""The signal that says that others may have been missed."""
PATIENCE_SECONDS = 3.0
"""How long work waits for a lock, for one statement, or for its turn among rivals."""
LEAVING_SECONDS = 0.5
"""How long a process that has just been stopped is given to let go of the database."""


class Unavailable(ParlourError):
    """The error of a database that cannot be reached or written just now."""

    code = "unavailable"


class Fault(Unavailable):
    """An error of the database itself, not of what was asked. Players may read the message."""


def cause_of(error: Unavailable) -> str:
    """Return the driver's own words, which are for the host alone."""
    cause = error.__cause__ or error
    text = str(getattr(cause, "strerror", None) or cause)
    return clean(text.partition("\n")[0]).rstrip(".")


def sql_names(*names: str) -> str:
    """Return the names of tables or columns, quoted for SQL."""
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


class Transaction:
    """One transaction: SQL with `?` placeholders, and the signals to send if it commits."""

    def __init__(
        self, execute: Callable[[str, Sequence[object]], Any], clock: Callable[[], float]
    ) -> None:
        self._execute = execute
        self.now = clock
        """Gives the database's time, on which machines agree even if their own clocks do not."""
        self.signals: list[str] = []
        self.must_sync = True
        """Whether a write counts as done only once it is on the disk.

        Work that a power cut would make worthless anyway, such as a heartbeat, turns this off. It
        then reaches the disk with the next write that does wait.
        """

    def run(self, sql: str, *values: object) -> int:
        """Run a statement, and return how many rows it changed."""
        return int(self._execute(sql, values).rowcount)

    def rows(self, sql: str, *values: object) -> list[Row]:
        """Return every row of a query."""
        return list(self._execute(sql, values).fetchall())

    def row(self, sql: str, *values: object) -> Row | None:
        """Return the first row of a query, if it has one."""
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        """Return the first value of a query, or None if it has no rows."""
        row = self.row(sql, *values)
        return row and row[0]

    def use_read_committed(self) -> None:
        """Let others' commits show meanwhile, rather than be run again for them. Call it first.

        It suits work that changes only rows of this process's own.
        """

    def signal(self, topic: str) -> None:
        """Tell every process to look at `topic` again."""
        if topic not in self.signals:
            self.signals.append(topic)


class Backend(ABC):
    """One process's way into a database. `origin` tells its own signals from the others'."""

    usual_seconds = 0.0
    """If transactions are this short, the event loop stands by for each, but for no longer.

    A busy loop would make the database's thread wait for the interpreter after every statement,
    with the lock held.
    """

    def __init__(self, origin: str, name: str) -> None:
        self.origin = origin
        self.name = name
        """What the host is told. It holds no password."""
        self._answered_at: float | None = None

    @property
    def silence(self) -> float:
        """The seconds for which a transaction has had no answer. Any thread may ask."""
        since = self._answered_at
        return 0.0 if since is None else time.monotonic() - since

    def transact(self, work: Callable[[Transaction], T], *, write: bool) -> tuple[T, Transaction]:
        """Run `work` as if it were alone, and return its result and the committed transaction.

        It may be run more than once, so it must change nothing but the database.
        """
        self._answered_at = time.monotonic()
        try:
            return self._transact(work, write)
        finally:
            self._answered_at = None

    def allow_any_time(self, tx: Transaction) -> None:
        """Lift the time limits from the rest of a transaction."""
        self._answered_at = None

    @abstractmethod
    def sync(self) -> Future[None] | None:
        """Begin to put all commits so far on the disk, or return None if there is no need."""

    @abstractmethod
    def use_alone(self) -> bool:
        """Keep other processes out until `close`, or return False if one is in already."""

    @abstractmethod
    def is_missing(self) -> bool:
        """Whether there is plainly no database, so that connecting would make one."""

    @abstractmethod
    def require_any_script(self, tx: Transaction) -> None:
        """Refuse a database that could not hold every player's name."""

    @abstractmethod
    def tables(self, tx: Transaction) -> dict[str, set[str]]:
        """Return the name of each table, with those that its foreign keys refer to."""

    @abstractmethod
    def columns(self, tx: Transaction, table: str) -> list[str]:
        """Return the names of a table's columns."""

    @abstractmethod
    def stream(self, table: str, columns: Sequence[str]) -> Generator[Row, None, None]:
        """Inside a transaction, yield a table's rows without holding them all."""

    @abstractmethod
    def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        """Inside a transaction, add many rows in the fastest way."""

    @abstractmethod
    def listen(self, stop: Event, is_wanted: Callable[[str], bool]) -> Iterator[list[str]]:
        """Yield other processes' wanted signals until `stop` is set, or raise `Fault`.

        An empty list says that it still hears. One comes at least once a second while this
        process writes.
        """

    @abstractmethod
    def interrupt(self) -> None:
        """From another thread, make the transaction under way fail, if that can be done."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the connection that `transact` uses."""

    @abstractmethod
    def _transact(self, work: Callable[[Transaction], T], write: bool) -> tuple[T, Transaction]: ...

    def _note_answer(self, answer: T) -> T:
        if self._answered_at is not None:
            self._answered_at = time.monotonic()
        return answer
