"""The database as the event loop sees it: work goes in, and results and signals come back."""

import asyncio
import re
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from threading import Event, Thread
from typing import Any, Concatenate, ParamSpec

from parlour.store.backend import (
    EVERYTHING,
    PATIENCE_SECONDS,
    Backend,
    Fault,
    T,
    Transaction,
    Unavailable,
    cause_of,
)
from parlour.store.health import Health, Part
from parlour.store.schema import migrate
from parlour.store.sqlite import Sqlite

P = ParamSpec("P")

TROUBLE = "trouble"
"""A signal for this process alone."""
SILENT = "The database is not answering. Try again in a moment."

SILENCE_SECONDS = PATIENCE_SECONDS + 0.5
"""After this long, a database that could still say what is wrong would have said it."""
WATCH_SECONDS = 0.25
RELISTEN_SECONDS = 0.5

# Taken for a path, a mistyped URL would become an empty database with the password in its name.
_MEANT_FOR_A_SERVER = re.compile(r"(?i)^(postgres(ql)?|sqlite):|:.*@|\b(host|dbname|password)=")


class Database:
    """The database, used from the event loop. Transactions and listening have a thread each."""

    def __init__(
        self,
        location: str | Path,
        on_signal: Callable[[str], None],
        metered: Callable[[Any], Any] = lambda work: work,
        is_wanted: Callable[[str], bool] = lambda _: True,
    ) -> None:
        """Prepare to use a SQLite file, or a `sqlite:///` or `postgresql://` URL.

        `metered` wraps each piece of work as it is asked for, so that the asker pays for it.
        `is_wanted` sifts other processes' signals, in the listener's thread.
        """
        self._metered = metered
        self.origin = secrets.token_hex(6)
        """Names this process to the others."""
        self._backend = backend_for(location, self.origin)
        self.name = self._backend.name
        """What the host knows it by. It holds no password."""
        self._on_signal = on_signal
        self._is_wanted = is_wanted
        self._health = Health(self.name, lambda: on_signal(TROUBLE))
        self._worker = ThreadPoolExecutor(1, "database")
        self._jobs: set[Future[Any]] = set()
        self._watch: asyncio.TimerHandle | None = None
        self._stop = Event()
        self._listener: Thread | None = None

    @property
    def trouble(self) -> str | None:
        """What players are told while the database is failing. `TROUBLE` signals each change."""
        return self._health.trouble

    async def open(self, *, creates: bool = True) -> bool:
        """Bring the schema up to date and start listening, or raise `Unavailable`.

        Return whether that made a new hall, which it does only with `creates`.
        """
        backend = self._backend

        def prepare(tx: Transaction) -> bool:
            is_new = not holds_hall(backend, tx)
            if is_new and not creates:
                raise no_hall(backend)
            backend.allow_any_time(tx)
            migrate(tx)
            if is_new:
                backend.require_any_script(tx)
            return is_new

        try:
            if not creates and backend.is_missing():
                raise no_hall(backend)
            is_new = await self.write(prepare)
        except Fault as fault:
            reason = cause_of(fault)
            raise Unavailable(
                f"The database ({backend.name}) cannot be opened: {reason}."
            ) from None
        self._listener = Thread(target=self._listen, args=[asyncio.get_running_loop()], daemon=True)
        self._listener.start()
        return is_new

    async def read(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Return what `work` finds, as of one instant."""
        return await self._transact(lambda tx: work(tx, *args, **kwargs), write=False)

    async def survey(self, work: Callable[[Transaction, Backend], T]) -> T:
        """Return what `work` finds out about the schema."""
        return await self.read(work, self._backend)

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit all that `work` does, or if it raises, none of it. Return once that is on disk."""
        return await self._transact(lambda tx: work(tx, *args, **kwargs), write=True)

    async def close(self) -> None:
        """Let go, after the work that is queued unless the database is failing."""
        self._stop.set()
        if self.trouble:
            self._refuse_queue()
            self._backend.interrupt()
        await asyncio.get_running_loop().run_in_executor(self._worker, self._finish)
        self._worker.shutdown()

    async def _transact(self, work: Callable[[Transaction], T], *, write: bool) -> T:
        if self._stop.is_set():
            raise Unavailable("Parlour is closing.")
        metered: Callable[[Transaction], T] = self._metered(work)
        job = self._worker.submit(self._run, asyncio.get_running_loop(), metered, write)
        result, sync = await self._finished(job)
        if sync:
            await asyncio.wrap_future(sync)
        return result

    async def _finished(self, job: Future[T]) -> T:
        self._jobs.add(job)
        self._keep_watch()
        try:
            if len(self._jobs) == 1 and wait([job], self._backend.usual_seconds).done:
                self._jobs.discard(job)
                await asyncio.sleep(0)  # Its signals come first.
                return job.result()
            return await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if job in self._jobs or (task and task.cancelling()):
                raise
            raise Unavailable(self.trouble or SILENT) from None
        finally:
            self._jobs.discard(job)

    def _run(
        self, loop: asyncio.AbstractEventLoop, work: Callable[[Transaction], T], write: bool
    ) -> tuple[T, Future[None] | None]:
        """Run on the database's thread, and return the result with the sync to wait for, if any.

        News sent from here outlives a cancelled caller.
        """
        try:
            result, tx = self._backend.transact(work, write=write)
        except Fault as fault:
            loop.call_soon_threadsafe(self._note_fault, Part.WORK, fault)
            raise

        def tell() -> None:
            if write and self.trouble:  # A full disk or a lock still lets reads through.
                loop.call_soon_threadsafe(self._health.note_success, Part.WORK)
            if tx.signals:
                loop.call_soon_threadsafe(self._deliver, tx.signals)

        def tell_once_synced(sync: Future[None]) -> None:
            if isinstance(error := sync.exception(), Fault):
                loop.call_soon_threadsafe(self._note_fault, Part.WORK, error)
            tell()  # Even if the disk has failed, reads find the commit.
            told.set_exception(error) if error else told.set_result(None)

        if not (write and tx.must_sync and (sync := self._backend.sync())):
            tell()
            return result, None
        told: Future[None] = Future()
        told.set_running_or_notify_cancel()  # So that a cancelled caller cannot cancel it.
        sync.add_done_callback(tell_once_synced)
        return result, told

    def _keep_watch(self) -> None:
        if not self._watch:
            loop = asyncio.get_running_loop()
            # The caller's context would keep its whole app alive.
            self._watch = loop.call_later(WATCH_SECONDS, self._check_silence, context=Context())

    def _check_silence(self) -> None:
        """Give up on a transaction that gets no answer, and keep others from waiting behind it."""
        self._watch, silence = None, self._backend.silence
        if silence > SILENCE_SECONDS:
            self._note_fault(Part.WORK, Fault(SILENT))
        if silence > (2 * WATCH_SECONDS if self._health.fails(Part.WORK) else SILENCE_SECONDS):
            self._refuse_queue()
        if silence > SILENCE_SECONDS:
            self._backend.interrupt()
        if self._jobs or silence:
            self._keep_watch()

    def _refuse_queue(self) -> None:
        self._jobs = {job for job in self._jobs if not job.cancel()}

    def _note_fault(self, part: Part, fault: Fault) -> None:
        if self._listener and not self._stop.is_set():  # Failing to open is told by `open`.
            self._health.note_fault(part, fault)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop has closed without waiting for this thread.
            while not self._stop.is_set():
                try:
                    for signals in self._backend.listen(self._stop, self._is_wanted):
                        if self._health.fails(Part.LISTENER):
                            loop.call_soon_threadsafe(self._health.note_success, Part.LISTENER)
                        if signals:
                            loop.call_soon_threadsafe(self._deliver, signals)
                except Fault as fault:
                    loop.call_soon_threadsafe(self._note_fault, Part.LISTENER, fault)
                    # Looking again at everything keeps games going, more slowly.
                    if not self._stop.wait(RELISTEN_SECONDS) and not self._health.fails(Part.WORK):
                        loop.call_soon_threadsafe(self._deliver, [EVERYTHING])

    def _deliver(self, signals: list[str]) -> None:
        for signal in signals:
            self._on_signal(signal)

    def _finish(self) -> None:
        if self._listener and not self.trouble:
            self._listener.join(PATIENCE_SECONDS)
        self._backend.close()


def holds_hall(backend: Backend, tx: Transaction) -> bool:
    """Whether Parlour has made its tables there."""
    return "schema_steps" in backend.tables(tx)


def no_hall(backend: Backend) -> Unavailable:
    """Return the refusal of a place that should hold a hall, for the caller to raise."""
    return Unavailable(
        f"The database ({backend.name}) is missing or empty. Check --data or --database,"
        " or restore a backup. `parlour serve` makes a new hall."
    )


def backend_for(location: str | Path, origin: str) -> Backend:
    """Return the way into a SQLite file or a URL, without connecting yet."""
    scheme, is_url, rest = str(location).partition("://")
    if not (is_url or (isinstance(location, str) and _MEANT_FOR_A_SERVER.search(location))):
        return Sqlite(origin, Path(location))
    if scheme == "sqlite" and rest.startswith("/"):
        return Sqlite(origin, Path(rest[1:]))
    if not is_url or scheme not in ("postgres", "postgresql"):
        raise Unavailable("A database is postgresql://..., sqlite:///FILE or a file's path.")
    try:
        from parlour.store.postgres import Postgres
    except ImportError:
        advice = "pip install 'psycopg[binary]', or pipx inject parlour 'psycopg[binary]'"
        raise Unavailable(f"PostgreSQL needs the library psycopg: {advice}") from None
    return Postgres(origin, str(location))
