"""Putting SQLite's commits on the disk, many with one sync."""

import os
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Condition

from parlour.store.backend import Fault

STUCK_SECONDS = 0.5

_sync = getattr(os, "fdatasync", os.fsync)  # macOS and Windows have only the second.


class LogSyncer:
    """A thread that syncs a database's write-ahead log.

    That sync is all that SQLite's `synchronous = FULL` adds to a commit. But SQLite makes it with
    the file locked, so every process's commits would wait for the disk one after another. Here the
    lock is free meanwhile, and all that is committed during one sync shares the next.
    """

    def __init__(self, database: Path) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "sync")
        self._descriptor: int | None = None
        self._state = Condition()
        self._next: Future[None] | None = None
        self._began_at: float | None = None

    def ask(self) -> Future[None]:
        """Return a sync that begins after this moment. Others share it, so never cancel it."""
        with self._state:
            self._next = self._next or self._thread.submit(self._run)
            return self._next

    def wait_while_stuck(self) -> None:
        """Hold up the caller while the disk does not answer, as a write to the disk would."""
        with self._state:
            self._state.wait_for(
                lambda: self._began_at is None or time.monotonic() < self._began_at + STUCK_SECONDS
            )

    def close(self) -> None:
        """Finish the syncs that were asked for, and stop."""
        self._thread.shutdown()
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _run(self) -> None:
        with self._state:
            self._next, self._began_at = None, time.monotonic()
        try:
            if self._descriptor is None:  # The log stays for as long as any connection is open.
                self._descriptor = os.open(f"{self._database.resolve()}-wal", os.O_RDWR)
            _sync(self._descriptor)
        except OSError as error:
            raise Fault(f"The database cannot be written to disk: {error.strerror}.") from error
        finally:
            with self._state:
                self._began_at = None
                self._state.notify_all()
