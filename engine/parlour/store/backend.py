"""What a kind of database provides. Everything above this speaks the SQL that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from threading import Event
from typing import Any, TypeAlias, TypeVar

from parlour.core.errors import ParlourError

T = TypeVar("T")
Row: TypeAlias = tuple[Any, ...]

EVERYTHING = "*"
"""The signal that says that others may have been missed."""


class Unavailable(ParlourError):
    """The database cannot be reached or written just now."""


class Transaction:
    """Runs SQL with `?` placeholders, and gathers the signals to send if it commits."""

    def __init__(
        self, execute: Callable[[str, Sequence[object]], Any], clock: Callable[[], float]
    ) -> None:
        self._execute = execute
        self.now = clock
        """Gives the database's time, on which machines agree even if their own clocks do not."""
        self.signals: list[str] = []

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

    def signal(self, topic: str) -> None:
        """Tell every process to look at `topic` again."""
        if topic not in self.signals:
            self.signals.append(topic)


class Backend(ABC):
    """One process's way into a database. `origin` tells its own signals from the others'."""

    def __init__(self, origin: str) -> None:
        self.origin = origin

    @abstractmethod
    def transact(self, work: Callable[[Transaction], T], *, write: bool) -> tuple[T, list[str]]:
        """Run `work` as if it were alone, and return its result and signals.

        It may be run more than once, so it must change nothing but the database.
        """

    @abstractmethod
    def listen(self, stop: Event) -> Iterator[list[str]]:
        """Yield other processes' signals until `stop` is set, outlasting any outage."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the connection that `transact` uses."""
