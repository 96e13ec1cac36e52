"""The database as the event loop sees it: work goes in, and results and signals come back."""

import asyncio
import re
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event, Thread
from typing import Concatenate, ParamSpec

from parlour.core.text import clean
from parlour.store.backend import Backend, T, Transaction, Unavailable
from parlour.store.schema import migrate
from parlour.store.sqlite import Sqlite

P = ParamSpec("P")

TROUBLE = "trouble"
"""A signal for this process alone."""

# Taken for a path, a mistyped URL would become an empty database with the password in its name.
_MEANT_FOR_A_SERVER = re.compile(r"(?i)^(postgres(ql)?|sqlite):|:.*@|\b(host|dbname|password)=")


class Database:
    """Runs transactions on one thread and listens on another, so that the loop never waits."""

    def __init__(self, location: str | Path, on_signal: Callable[[str], None]) -> None:
        """Prepare to use a SQLite file, or a `sqlite:///` or `postgresql://` URL."""
        self.origin = secrets.token_hex(6)
        """Names this process to the others."""
        self.trouble: str | None = None
        """What players are told while the database is failing. `TROUBLE` signals each change."""
        self._backend = _backend_for(location, self.origin)
        self._name = "PostgreSQL" if str(location).startswith("postgres") else str(location)
        self._on_signal = on_signal
        self._worker = ThreadPoolExecutor(1, "database")
        self._stop = Event()
        self._listener: Thread | None = None

    async def open(self, *, creates: bool = True) -> bool:
        """Bring the schema up to date and start listening, or raise `Unavailable`."""
        try:
            await self.write(migrate)
        except Unavailable as error:
            if error.__cause__ is None:
                raise
            cause = getattr(error.__cause__, "strerror", None) or error.__cause__
            reason = clean(str(cause).partition("\n")[0]).rstrip(".")
            raise Unavailable(f"The database ({self._name}) cannot be opened: {reason}.") from None
        self._listener = Thread(target=self._listen, args=[asyncio.get_running_loop()], daemon=True)
        self._listener.start()
        return False

    async def read(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Return what `work` finds, as of one instant."""
        return await self._transact(lambda tx: work(tx, *args, **kwargs), write=False)

    async def write(
        self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Commit all that `work` does, or if it raises, none of it."""
        return await self._transact(lambda tx: work(tx, *args, **kwargs), write=True)

    async def close(self) -> None:
        """Finish the work that is queued, and let go."""
        self._stop.set()
        await asyncio.get_running_loop().run_in_executor(self._worker, self._finish)
        self._worker.shutdown()

    async def _transact(self, work: Callable[[Transaction], T], *, write: bool) -> T:
        if self._stop.is_set():
            raise Unavailable("Parlour is closing.")
        loop = asyncio.get_running_loop()

        def run() -> T:
            result, signals = self._backend.transact(work, write=write)
            if signals:  # Sent from here, they arrive even if the caller has been cancelled.
                loop.call_soon_threadsafe(self._deliver, signals)
            return result

        return await loop.run_in_executor(self._worker, run)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        for signals in self._backend.listen(self._stop):
            loop.call_soon_threadsafe(self._deliver, signals)

    def _deliver(self, signals: list[str]) -> None:
        for signal in signals:
            self._on_signal(signal)

    def _finish(self) -> None:
        if self._listener:
            self._listener.join()
        self._backend.close()


def _backend_for(location: str | Path, origin: str) -> Backend:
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
        raise Unavailable("PostgreSQL needs an extra: pip install 'parlour[postgres]'") from None
    return Postgres(origin, str(location))
