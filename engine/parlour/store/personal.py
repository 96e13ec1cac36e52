"""All that is stored of one person: finding it to export it, and changing the name in it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from parlour.store import tables
from parlour.store.backend import Backend, Transaction, sql_names
from parlour.store.records import TableRecord
from parlour.store.users import User

SEARCH_ROWS = 1000

# A report's context may hold what its maker was not shown, such as watchers' chat.
_WITHHELD = {"password_hash", "folded_name", "likeness", "user_id", "subject_id", "context"}


def own_columns(tx: Transaction, backend: Backend) -> dict[str, list[str]]:
    """Return each table that holds users' own rows, with the columns that they may see.

    It goes by the column `user_id`, so that a new table is exported without being named here.
    """
    found = {
        table: backend.columns(tx, table)
        for table, parents in sorted(backend.tables(tx).items())
        if "users" in parents or table in ("users", "chat")
    }
    return {
        table: [column for column in columns if column not in _WITHHELD]
        for table, columns in found.items()
        if "user_id" in columns or table == "users"
    }


def own_rows(
    tx: Transaction, user: User, table: str, columns: Sequence[str], most: int, skip: int
) -> list[Mapping[str, Any]]:
    """Return a page of a user's rows in one table."""
    key, order = "id" if table == "users" else "user_id", sql_names(*columns[:3])
    sql = f"""SELECT {sql_names(*columns)} FROM {sql_names(table)} WHERE {key} = ?
              ORDER BY {order} LIMIT ? OFFSET ?"""
    return [dict(zip(columns, row, strict=True)) for row in tx.rows(sql, user.id, most, skip)]


def seated_at(tx: Transaction, user: User, after: str) -> tuple[list[str], str | None]:
    """Search the next tables for a user. Return their codes, and the last one searched.

    No index would do: a game that they left, or that was aborted, is on none of their lists.
    """
    sql = "SELECT code, record LIKE ? FROM tables WHERE code > ? ORDER BY code LIMIT ?"
    rows = tx.rows(sql, f'%"{user.id}"%', after, SEARCH_ROWS)
    return [code for code, is_there in rows if is_there], rows[-1][0] if rows else None


def rename_at(tx: Transaction, user: User, name: str, codes: Sequence[str]) -> None:
    """Give a user's seat at these tables another name."""
    for code in codes:
        if (old := tables.find(tx, code)) and (seat := old.seat_of(user.id)) is not None:
            tables.update(tx, old, _renamed(old, seat, name), ())
            if old.is_public and not old.is_ended:
                tx.signal(tables.LOBBY)


def _renamed(record: TableRecord, seat: int, name: str) -> TableRecord:
    seats, news, old = list(record.seats), record.news, record.seats[seat].name
    seats[seat] = replace(seats[seat], name=name)
    # A name leads a result or follows a comma or "and", which tells it from the other words.
    word = rf"(^|, | and ){re.escape(old)}(?=[ ,:]|$)"
    return replace(
        record,
        version=record.version + 1,
        seats=tuple(seats),
        result=record.result and re.sub(word, lambda found: found[1] + name, record.result),
        news=replace(news, name=name) if news and news.name == old else news,
    )
