"""Storing tournaments, with their entrants and pairings."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec

from parlour.core.player import Level
from parlour.store import tables
from parlour.store.backend import Row, Transaction
from parlour.store.records import Status, TableRecord
from parlour.store.tournament_records import (
    Entrant,
    EntrantState,
    Pairing,
    Score,
    Tournament,
    TournamentTerms,
)
from parlour.store.users import User

_DECODER = msgspec.json.Decoder(TournamentTerms)
_ROWS_AT_ONCE = 90  # Old builds of SQLite take 999 values at once.
_IS_DUE = "ended_at IS NULL AND (due_at <= ? OR starts_at <= ?)"
_OWN = "(user_id = ? OR code IN (SELECT code FROM entrants WHERE user_id = ?))"


class Cup(NamedTuple):
    """A tournament that somebody has won, alone or with others."""

    terms: TournamentTerms
    entrants: int
    won_at: float


def tournament_topic(code: str) -> str:
    """Name the signal that a tournament has changed."""
    return f"tournament {code}"


def exists(tx: Transaction, code: str) -> bool:
    """Whether a tournament has this code, readable or not."""
    return version(tx, code) is not None


def version(tx: Transaction, code: str) -> int | None:
    """Return how often a tournament has changed, if there is one with this code."""
    found: int | None = tx.value("SELECT version FROM tournaments WHERE code = ?", code)
    return found


def find(tx: Transaction, code: str, *, with_pairings: bool = True) -> Tournament | None:
    """Return the tournament with this code, if there is one and it can be read."""
    sql = """SELECT user_id, users.name, tournaments.name, terms, opened_at, status, round,
                 starts_at, waits_until, ends_at, version
             FROM tournaments LEFT JOIN users ON id = user_id WHERE code = ?"""
    if (row := tx.row(sql, code)) is None or (terms := _decode(row[3])) is None:
        return None
    user_id, by, name, _, opened_at, status, round, starts_at, waits_until, ends_at, version = row
    return Tournament(
        code=code,
        organiser=User(user_id, by) if user_id else None,
        name=name,
        terms=terms,
        opened_at=opened_at,
        status=Status(status),
        round=round,
        starts_at=starts_at,
        waits_until=waits_until,
        ends_at=ends_at,
        version=version,
        entrants=_entrants(tx, code),
        pairings=_pairings(tx, code) if with_pairings else (),
    )


def add(tx: Transaction, new: Tournament) -> None:
    """Store a new tournament."""
    sql = """INSERT INTO tournaments (code, user_id, name, terms, opened_at, status, round, version)
             VALUES (?, ?, ?, ?, ?, ?, 0, ?)"""
    organiser, terms = new.organiser and new.organiser.id, msgspec.json.encode(new.terms).decode()
    tx.run(sql, new.code, organiser, new.name, terms, new.opened_at, new.status.value, new.version)
    _update(tx, new, new.version)
    _replace_rows(tx, "entrants", new.code, (), [_entrant_row(each) for each in new.entrants])
    tx.signal(tables.LOBBY)


def save(tx: Transaction, old: Tournament, new: Tournament) -> bool:
    """Store what differs from `old`, if that is still the latest. The tournament falls due."""
    if not _update(tx, new, old.version):
        return False
    if new.entrants != old.entrants:
        before, after = ([*map(_entrant_row, each.entrants)] for each in (old, new))
        _replace_rows(tx, "entrants", new.code, before, after)
    _replace_rows(tx, "pairings", new.code, old.pairings, new.pairings)
    if (old.status, old.round, old.entrants) != (new.status, new.round, new.entrants):
        tx.signal(tables.LOBBY)
    return True


# One pairing. These take a few rows' work, however large its tournament is.


def states_before_seating(tx: Transaction, code: str, number: int) -> list[EntrantState] | None:
    """Return its entrants' states by seat, or None unless a pairing still needs its table."""
    sql = """SELECT a.state, b.state FROM pairings p JOIN tournaments t ON t.code = p.code
             JOIN entrants a ON a.code = p.code AND a.number = first_entrant
             JOIN entrants b ON b.code = p.code AND b.number = second_entrant
             WHERE p.code = ? AND p.number = ? AND table_code IS NULL AND score IS NULL
             AND t.ended_at IS NULL"""
    row = tx.row(sql, code, number)
    return None if row is None else [EntrantState(each) for each in row]


def seat(tx: Transaction, code: str, number: int, table: str) -> None:
    """Note the table at which a pairing is played."""
    tx.run("UPDATE pairings SET table_code = ? WHERE code = ? AND number = ?", table, code, number)
    _note_change(tx, code)


def settle(
    tx: Transaction,
    code: str,
    number: int,
    score: Score,
    now: float,
    plies: int = 0,
    no_shows: Collection[int] = (),
) -> None:
    """Store a pairing's score, unless it has one or is too late to count. `no_shows` are seats."""
    sql = """SELECT terms FROM tournaments
             WHERE code = ? AND ended_at IS NULL AND (ends_at IS NULL OR ends_at >= ?)"""
    terms = _decode(tx.value(sql, code, now) or "")
    sql = """UPDATE pairings SET score = ?, plies = ?, ended_at = ?
             WHERE code = ? AND number = ? AND score IS NULL"""
    if not (terms and tx.run(sql, score.value, plies, now, code, number)):
        return
    for seat in () if terms.is_all_at_once else no_shows:
        sql = f"""UPDATE entrants SET state = 'absent' WHERE code = ? AND state = 'in'
                  AND number = (SELECT {("first", "second")[seat]}_entrant FROM pairings
                                WHERE code = ? AND number = ?)"""
        tx.run(sql, code, code, number)
        tx.signal(tables.LOBBY)
    tx.run("UPDATE tournaments SET due_at = 0 WHERE code = ?", code)
    _note_change(tx, code)


# Falling due


def ruling(tx: Transaction, record: TableRecord) -> Score | None:
    """Return the score that an organiser has put on a table's game, if one has."""
    if not (record.policy and record.tournament):
        return None
    sql = "SELECT score FROM pairings WHERE code = ? AND number = ? AND is_corrected = 1"
    score = tx.value(sql, record.tournament, record.policy.number)
    return Score(score) if score else None


def due_by(tx: Transaction, now: float) -> list[str]:
    """Return the codes of the tournaments that need attention at a moment of hall time."""
    return _codes(tx.rows(f"SELECT code FROM tournaments WHERE {_IS_DUE}", now, tx.now()))


def claim(tx: Transaction, code: str, now: float, until: float) -> bool:
    """Put off a tournament that is due, so that other processes leave it to this one."""
    tx.must_sync = False
    sql = f"UPDATE tournaments SET due_at = ? WHERE code = ? AND {_IS_DUE}"
    return bool(tx.run(sql, until, code, now, tx.now()))


def rest(tx: Transaction, seen: Tournament, until: float | None) -> bool:
    """Say when a tournament is next due, unless it has changed since it was `seen`."""
    tx.must_sync = False
    sql = "UPDATE tournaments SET due_at = ? WHERE code = ? AND version = ?"
    return bool(tx.run(sql, until, seen.code, seen.version))


# Lists


def current(tx: Transaction, since: float, most: int) -> dict[str, int]:
    """Return the version of each of the newest that go on, or have been won since a time."""
    sql = """SELECT code, version FROM tournaments
             WHERE ended_at IS NULL OR (ended_at > ? AND status = 'over')
             ORDER BY opened_at DESC LIMIT ?"""
    return dict(tx.rows(sql, since, most))


def latest(tx: Transaction, user_id: str | None, most: int) -> list[str]:
    """Return the newest that are public or a user's own, or with None, the newest of all."""
    where = f"(round > 0 OR ended_at IS NULL) AND (terms LIKE ? OR {_OWN})" if user_id else "TRUE"
    keys = ['%"is_public":true%', user_id, user_id] if user_id else []
    sql = f"SELECT code FROM tournaments WHERE {where} ORDER BY opened_at DESC LIMIT ?"
    return _codes(tx.rows(sql, *keys, most))


def entered(tx: Transaction, user_id: str) -> list[str]:
    """Return the unfinished tournaments in which a user may yet be paired."""
    sql = """SELECT code FROM entrants JOIN tournaments USING (code)
             WHERE entrants.user_id = ? AND state IN ('in', 'absent') AND ended_at IS NULL"""
    return _codes(tx.rows(sql, user_id))


def count_organised(tx: Transaction, user_id: str) -> int:
    """Count the unfinished tournaments that a user has opened."""
    sql = "SELECT COUNT(*) FROM tournaments WHERE user_id = ? AND ended_at IS NULL"
    return int(tx.value(sql, user_id))


def mutes_among(tx: Transaction, code: str) -> set[tuple[int, int]]:
    """Return the number of each entrant who has muted another, with that of the other."""
    sql = """SELECT a.number, b.number FROM entrants a JOIN mutes ON mutes.user_id = a.user_id
             JOIN entrants b ON b.user_id = muted_id AND b.code = a.code WHERE a.code = ?"""
    return set(tx.rows(sql, code))


def cups(tx: Transaction, user_id: str, asker_id: str) -> list[Cup]:
    """Return what a user has won, newest first, but for private ones that the asker was not in."""
    sql = f"""SELECT terms, ended_at, {_OWN},
                  (SELECT COUNT(*) FROM entrants WHERE code = t.code AND first_round > 0)
              FROM tournaments t
              WHERE code IN (SELECT code FROM entrants WHERE user_id = ? AND has_won = 1)
              ORDER BY ended_at DESC"""
    return [
        Cup(terms, entrants, won_at)
        for text, won_at, is_own, entrants in tx.rows(sql, asker_id, asker_id, user_id)
        if (terms := _decode(text)) and (terms.is_public or is_own)
    ]


# Changes to an account


def show_afresh(tx: Transaction, user: User) -> None:
    """Have the tournaments that name a user read again, since that name is changing."""
    for code in _codes(tx.rows(f"SELECT code FROM tournaments WHERE {_OWN}", user.id, user.id)):
        _note_change(tx, code)
        tx.signal(tables.LOBBY)


def erase_names(tx: Transaction, user: User) -> None:
    """Erase what a user has called their tournaments."""
    tx.run("UPDATE tournaments SET name = '' WHERE user_id = ?", user.id)
    show_afresh(tx, user)


def delete_unplayed(tx: Transaction, before: float) -> int:
    """Delete those that were cancelled before a time, with nobody paired."""
    sql = "DELETE FROM tournaments WHERE ended_at < ? AND status = 'cancelled' AND round = 0"
    return tx.run(sql, before)


def _update(tx: Transaction, new: Tournament, version: int) -> bool:
    sql = """UPDATE tournaments SET status = ?, round = ?, starts_at = ?, waits_until = ?,
                 ends_at = ?, ended_at = COALESCE(ended_at, ?), due_at = 0, version = version + 1
             WHERE code = ? AND version = ?"""
    times = new.starts_at, new.waits_until, new.ends_at, tx.now() if new.is_ended else None
    tx.signal(tournament_topic(new.code))
    return bool(tx.run(sql, new.status.value, new.round, *times, new.code, version))


def _note_change(tx: Transaction, code: str) -> None:
    tx.run("UPDATE tournaments SET version = version + 1 WHERE code = ?", code)
    tx.signal(tournament_topic(code))


def _replace_rows(
    tx: Transaction, table: str, code: str, old: Sequence[Row], new: Sequence[Row]
) -> None:
    """Write the rows that have changed or been added. None is ever taken away."""
    changed = [n for n, row in enumerate(new) if n >= len(old) or row != old[n]]
    for number in (each for each in changed if each < len(old)):
        tx.run(f"DELETE FROM {table} WHERE code = ? AND number = ?", code, number)
    for start in range(0, len(changed), _ROWS_AT_ONCE):
        rows = [(code, n, *map(_plain, new[n])) for n in changed[start : start + _ROWS_AT_ONCE]]
        marks = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
        tx.run(f"INSERT INTO {table} VALUES {marks}", *(value for row in rows for value in row))


def _plain(value: object) -> object:
    return int(value) if isinstance(value, bool) else msgspec.to_builtins(value)


def _entrant_row(entrant: Entrant) -> Row:
    return entrant.user and entrant.user.id, *entrant[1:]


def _entrants(tx: Transaction, code: str) -> tuple[Entrant, ...]:
    sql = """SELECT user_id, name, bot, rating, first_round, state, has_won
             FROM entrants LEFT JOIN users ON id = user_id WHERE code = ? ORDER BY number"""
    return tuple(
        Entrant(id and User(id, name), bot and Level(bot), rating, first, EntrantState(state), won)
        for id, name, bot, rating, first, state, won in tx.rows(sql, code)
    )


def _pairings(tx: Transaction, code: str) -> tuple[Pairing, ...]:
    sql = """SELECT round, first_entrant, second_entrant, table_code, score, plies, ended_at,
                 is_corrected FROM pairings WHERE code = ? ORDER BY number"""
    return tuple(
        Pairing(round, first, second, table, score and Score(score), plies, at, bool(corrected))
        for round, first, second, table, score, plies, at, corrected in tx.rows(sql, code)
    )


def _decode(text: str) -> TournamentTerms | None:
    try:
        return _DECODER.decode(text)
    except msgspec.DecodeError:
        return None


def _codes(rows: Sequence[Row]) -> list[str]:
    return [code for (code,) in rows]
