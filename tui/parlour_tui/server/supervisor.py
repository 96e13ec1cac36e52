"""The process that owns the ports, deals connections to workers, and replaces those that die.

It has no thread, event loop or database, so it is safe to fork, and a new worker is up at once.
Dealing sockets out keeps workers even, and SO_REUSEPORT would let a second server share the port
unnoticed.
"""

import logging
import os
import resource
import select
import signal
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import NoReturn, TypeAlias

from parlour_tui.server.settings import ServerError

BEAT_SECONDS = 1.0
STUCK_AFTER_BEATS = 30
STOP_SECONDS = 8.0

Work: TypeAlias = Callable[[socket.socket], None]
"""All that a worker does, given its end of the line to the supervisor."""

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)

log = logging.getLogger(__name__)


class Report(bytes, Enum):
    """What a worker says on its line."""

    ALIVE = b"."
    CLOSED = b"-"
    """One of its connections has ended."""
    LEAVING = b"/"
    FAILED = b"!"
    """It cannot start, and the rest of the line says why."""


@dataclass(eq=False)
class _Child:
    pid: int
    line: socket.socket
    core: int | None
    connections: int = 0
    is_ready: bool = False
    is_leaving: bool = False
    missed_beats: int = 0
    failure: bytes | None = None


class Supervisor:
    """The process that keeps `count` workers serving a listening socket for each door."""

    def __init__(
        self,
        listeners: Sequence[socket.socket],
        count: int,
        work: Work,
        *,
        allots_cores: bool = False,
    ) -> None:
        self._allots_cores = allots_cores
        self._listeners = listeners
        self._count = count
        self._work = work
        self._children: list[_Child] = []
        self._alarm, self._bell = socket.socketpair()
        self._has_opened = self._is_stopping = False

    def run(self, announce: Callable[[], None]) -> None:
        """Serve until a signal says to stop. `announce` is called once every worker is ready."""
        _allow_many_files()
        for each in (*self._listeners, self._bell):
            each.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno())
        for number in _STOP_SIGNALS:
            if (
                number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN
            ):  # As by nohup.
                signal.signal(number, self._note_stop)
        try:
            beat_at = 0.0
            while not self._is_stopping:
                if time.monotonic() >= beat_at:
                    beat_at = time.monotonic() + BEAT_SECONDS
                    self._beat()
                self._wait(max(0.0, beat_at - time.monotonic()))
                if not self._has_opened and all(child.is_ready for child in self._children):
                    self._has_opened = True
                    announce()
        finally:
            self._stop()

    def _note_stop(self, *_: object) -> None:
        self._is_stopping = True

    def _beat(self) -> None:
        # Beats are counted, not timed, so that a server that was suspended kills nobody on waking.
        for child in self._children:
            child.missed_beats += 1
            if child.missed_beats == STUCK_AFTER_BEATS:
                log.error("Worker %d is stuck", child.pid)
                os.kill(child.pid, signal.SIGKILL)
        while len(self._children) < self._count:
            try:
                self._children.append(self._fork())
            except OSError as error:
                self._report_failure(f"A worker cannot be started: {error.strerror}.")
                break

    def _wait(self, seconds: float) -> None:
        lines = {child.line: child for child in self._children}
        sockets = [self._alarm, *lines]
        # While no worker is ready, clients wait in the listener's queue.
        if self._available():
            sockets += self._listeners
        for ready in select.select(sockets, [], [], seconds)[0]:
            if ready in self._listeners:
                self._deal(ready)
            elif ready is self._alarm:
                ready.recv(64)
            else:
                self._hear(lines[ready])

    def _available(self) -> list[_Child]:
        """Return the workers that take connections, the best first."""
        found = [each for each in self._children if each.is_ready and not each.is_leaving]
        found.sort(key=lambda each: (each.missed_beats > 3, each.connections))
        return [] if self._is_stopping else found

    def _deal(self, listener: socket.socket) -> None:
        door = bytes([self._listeners.index(listener)])
        with suppress(OSError), listener.accept()[0] as client:
            for child in self._available():
                with suppress(OSError):  # It has just died, or is far behind.
                    socket.send_fds(child.line, [door], [client.fileno()])
                    child.connections += 1
                    return

    def _hear(self, child: _Child) -> None:
        try:
            said = child.line.recv(4096)
        except ConnectionError:
            said = b""
        if not said:
            self._reap(child)
        elif child.failure is not None:
            child.failure += said
        else:
            reports, has_failed, reason = said.partition(Report.FAILED)
            child.failure = reason if has_failed else None
            child.connections -= reports.count(Report.CLOSED)
            child.is_ready |= Report.ALIVE.value in reports
            child.is_leaving |= Report.LEAVING.value in reports
            child.missed_beats = 0

    def _reap(self, child: _Child) -> None:
        self._children.remove(child)
        child.line.close()
        status = os.waitstatus_to_exitcode(os.waitpid(child.pid, 0)[1])
        if self._is_stopping:
            return
        how = f"signal {-status}" if status < 0 else f"status {status}"
        reason = (child.failure or b"").decode(errors="replace")
        self._report_failure(reason or f"Worker {child.pid} ended with {how}.")

    def _report_failure(self, reason: str) -> None:
        if not self._has_opened:
            raise ServerError(reason)
        log.error("%s Starting another worker.", reason)

    def _fork(self) -> _Child:
        ours, theirs = socket.socketpair()
        core = self._free_core()
        with theirs:
            # Until the child has its own handlers, a signal to it would stop the supervisor.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
            try:
                if (pid := os.fork()) == 0:
                    ours.close()
                    self._become_worker(theirs, core)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        ours.setblocking(False)
        return _Child(pid, ours, core)

    def _free_core(self) -> int | None:
        """With a worker for each core, each keeps to one, or two would often share the same."""
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
        free = cores - {child.core for child in self._children}
        return min(free, default=None) if self._allots_cores and len(cores) == self._count else None

    def _become_worker(self, line: socket.socket, core: int | None) -> NoReturn:
        try:
            if core is not None:
                with suppress(OSError):  # A sandbox may forbid it.
                    os.sched_setaffinity(0, {core})
            signal.set_wakeup_fd(-1)
            # A terminal sends its signals to all of us, and the supervisor acts on them.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
            for each in (*self._listeners, self._alarm, self._bell):
                each.close()
            for child in self._children:
                child.line.close()
            self._work(line)
            os._exit(0)
        finally:
            os._exit(1)

    def _stop(self) -> None:
        self._is_stopping = True
        for listener in self._listeners:
            listener.close()
        for child in self._children:
            with suppress(OSError):
                child.line.shutdown(socket.SHUT_WR)
        deadline = time.monotonic() + STOP_SECONDS
        while self._children and (left := deadline - time.monotonic()) > 0:
            self._wait(left)
        for child in list(self._children):
            log.error("Worker %d did not stop in time", child.pid)
            os.kill(child.pid, signal.SIGKILL)
            self._reap(child)


def _allow_many_files() -> None:
    """Raise the usual limit of 256 or 1,024 open files as far as it goes."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
