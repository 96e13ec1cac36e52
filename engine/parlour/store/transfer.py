"""Copying a whole hall: to a backup while it is in use, or to a new home while it is not."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from pathlib import Path
from typing import TypeAlias

from parlour.core.parsing import file_error
from parlour.files.disk import sync_folder
from parlour.store import schema
from parlour.store.backend import Backend, Fault, Row, Transaction, Unavailable, cause_of, sql_names
from parlour.store.database import backend_for, holds_hall, no_hall
from parlour.store.sqlite import Sqlite

BATCH_ROWS = 5000
BATCH_CHARACTERS = 4_000_000

Counts: TypeAlias = dict[str, int]
"""The rows in each table."""
OnProgress: TypeAlias = Callable[[int, int], None]
"""Is told how many rows have been copied, and how many there are."""

# A hall that was opened and never used has rows in these.
_BOOKKEEPING = ("schema_steps", "signals", "uptime")


def copy_database(source: str | Path, target: str | Path, progress: OnProgress) -> Counts:
    """Copy all of a hall or none of it to a database that holds nothing, or raise `Unavailable`.

    The source is only read, so the copy has its version of the schema. It must not be in use, since
    what is played meanwhile would be left behind.
    """
    if source == target:
        raise Unavailable("A hall cannot be copied onto itself. Name a new database.")
    with _hall_at(source) as old, closing(backend_for(target, "copy")) as new:
        if not old.use_alone():
            raise Unavailable(
                f"Nothing was copied: the hall ({old.name}) is in use, and what is played meanwhile"
                " would be lost. Stop every Parlour that has it open. To copy a running hall,"
                " use `parlour backup`."
            )
        return _copy(old, new, progress)


def back_up(source: str | Path, file: Path, progress: OnProgress, *, replaces: bool) -> Counts:
    """Copy a hall to a SQLite file, which gets its name only once it is whole."""
    try:
        with _hall_at(source) as old:
            if file.is_dir():
                raise file_error(file, "this is a folder. Name a file in it.")
            # An open database, such as the hall's own, has this beside it.
            if Path(f"{file.resolve()}-wal").exists():
                raise file_error(file, "this database is in use, or was not closed. Name another.")
            if file.exists() and not replaces:
                raise file_error(file, "the file exists. Name another, or add --replace.")
            with tempfile.TemporaryDirectory(prefix=".parlour-", dir=file.parent) as folder:
                counts = _write_file(old, draft := Path(folder, "backup.db"), progress)
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                draft.replace(file)
            sync_folder(file.parent)
    except OSError as error:
        is_lost = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if is_lost else str(error.strerror).lower()
        raise file_error(file, f"cannot be written: {cause}.") from error
    return counts


@contextmanager
def _hall_at(location: str | Path) -> Iterator[Backend]:
    try:
        with closing(backend_for(location, "copy")) as backend:
            if backend.is_missing():
                raise no_hall(backend)
            if not backend.transact(lambda tx: holds_hall(backend, tx), write=False)[0]:
                raise no_hall(backend)
            yield backend
    except Fault as fault:
        raise Unavailable(f"Nothing was copied: {cause_of(fault)}.") from None


def _write_file(old: Backend, path: Path, progress: OnProgress) -> Counts:
    path.touch(mode=0o600)
    with closing(Sqlite("copy", path)) as new:
        if not isinstance(old, Sqlite):
            return _copy(old, new, progress)
        old.copy_to(path)
        return new.transact(lambda tx: _count(tx, new.tables(tx)), write=False)[0]


def _copy(old: Backend, new: Backend, progress: OnProgress) -> Counts:
    def copy(reader: Transaction, writer: Transaction) -> Counts:
        tables = _prepare(new, writer, reader.value("SELECT MAX(number) FROM schema_steps"))
        wanted, done = _count(reader, tables), 0
        for table in tables:
            columns = new.columns(writer, table)
            with closing(old.stream(table, columns)) as rows:
                for batch in _batches(rows):
                    new.load(table, columns, batch)
                    done += len(batch)
                    progress(done, sum(wanted.values()))
        for table, rows_copied in _count(writer, tables).items():
            if rows_copied != wanted[table]:
                raise Unavailable(
                    f"Nothing was copied: {table} got {rows_copied:,} of {wanted[table]:,} rows."
                )
        return wanted

    def read(reader: Transaction) -> Counts:
        old.allow_any_time(reader)
        return new.transact(lambda writer: copy(reader, writer), write=True)[0]

    return old.transact(read, write=False)[0]


def _prepare(new: Backend, tx: Transaction, version: int) -> list[str]:
    """Make a hall's tables with no rows, and return them, each after those that it refers to."""
    new.allow_any_time(tx)
    found = _count(tx, new.tables(tx))
    is_used = any(rows for table, rows in found.items() if table not in _BOOKKEEPING)
    if is_used or (found and found.get("schema_steps") != version):
        raise Unavailable(f"The target ({new.name}) is not empty. Copy into a new database.")
    new.require_any_script(tx)
    if version > len(schema.STEPS):
        raise Unavailable("The hall is from a newer Parlour. Upgrade Parlour to copy it.")
    schema.migrate(tx, version)
    tables = list(TopologicalSorter(new.tables(tx)).static_order())
    for table in reversed(tables):
        tx.run(f"DELETE FROM {sql_names(table)}")
    return tables


def _count(tx: Transaction, tables: Iterable[str]) -> Counts:
    return {table: tx.value(f"SELECT COUNT(*) FROM {sql_names(table)}") for table in tables}


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row if isinstance(value, str))
        if len(batch) == BATCH_ROWS or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
