"""All that is stored of one person: finding it to export it, and changing the name in it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from parlour.store import tables
from parlour.store.backend import Backend, Transaction, sql_names
from parlour.store.records import Seat, Status, TableRecord
from parlour.store.users import User, fold, user_topic

SEARCH_ROWS = 1000
_HAS_KEPT_SEAT = '%"is_kept"%'

# A report's context may hold what its maker was not shown, such as watchers' chat.
_WITHHELD = {
    "password_hash",
    "folded_name",
    "likeness",
    "unaccented",
    "user_id",
    "subject_id",
    "context",
}


def own_columns(tx: Transaction, backend: Backend) -> dict[str, list[str]]:
    """Return each table that holds users' own rows, with the columns that they may see.

    It goes by the column `user_id`, so that a new table is exported without being named here.
    """
    found = {
        table: backend.columns(tx, table)
        for table, parents in sorted(backend.tables(tx).items())
        if "users" in parents or table in ("users", "chat", "reports", "sanctions")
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
    """Search the next tables that may name a user. Return their codes, and the last one searched.

    No index would do: a game that they left, or that was aborted, is on none of their lists.
    """
    sql = """SELECT code, record LIKE ? OR record LIKE ? FROM tables WHERE code > ?
             ORDER BY code LIMIT ?"""
    rows = tx.rows(sql, f'%"{user.id}"%', _HAS_KEPT_SEAT, after, SEARCH_ROWS)
    return [code for code, is_there in rows if is_there], rows[-1][0] if rows else None


def rename_at(tx: Transaction, user: User, name: str, codes: Sequence[str]) -> None:
    """Give another name to a user's seat at these tables, or to the one that is kept for them."""
    for old in filter(None, (tables.find(tx, code) for code in codes)):
        if (new := _renamed(old, user, name)) != old:
            tables.update(tx, old, replace(new, version=old.version + 1), ())
            if old.is_public and not old.is_ended:
                tx.signal(tables.LOBBY)
            for each in filter(None, (seat.user for seat in old.seats if not old.is_ended)):
                tx.signal(user_topic(each))


def kept_for(tx: Transaction, user: User) -> list[str]:
    """Return the codes of the waiting tables at which a seat is kept for a user.

    Their own list would not do: it lacks the invitations of those whom they have muted.
    """
    sql = "SELECT record FROM tables WHERE ended_as IS NULL AND record LIKE ?"
    records = (tables.decode(text) for (text,) in tx.rows(sql, _HAS_KEPT_SEAT))
    return [
        each.code
        for each in records
        if each and each.status is Status.WAITING and any(_is_kept(s, user) for s in each.seats)
    ]


def _is_kept(seat: Seat, user: User) -> bool:
    return seat.is_kept and fold(seat.name) == fold(user.name)


def _renamed(record: TableRecord, user: User, name: str) -> TableRecord:
    seats, news, result = list(record.seats), record.news, record.result
    for number, seat in enumerate(seats):
        if seat.user == user.id or _is_kept(seat, user):
            seats[number] = replace(seat, name=name)
            # A name leads a result or follows a comma or "and", which tells it from other words.
            word = rf"(^|, | and ){re.escape(seat.name)}(?=[ ,:]|$)"
            result = result and re.sub(word, lambda found: found[1] + name, result)
            news = replace(news, name=name) if news and news.name == seat.name else news
    return replace(record, seats=tuple(seats), result=result, news=news)
