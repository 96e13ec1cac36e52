"""Homework, and each pupil's tries at it.

A piece of homework has *items*, each of which is done or not: its puzzles, or its one position.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from parlour.core.player import Level
from parlour.store import users
from parlour.store.backend import Row, Transaction
from parlour.store.users import Role, User, agenda_topic

HOMEWORK = "homework"
"""The signal that homework has been set or taken back."""
_COLUMNS = "id, task, is_for_all, set_at, due_at"


class PuzzleTask(Struct, frozen=True, tag="puzzles"):
    """Puzzles or lessons to solve, by their names."""

    preset: str
    names: tuple[str, ...]


class PositionTask(Struct, frozen=True, tag="position"):
    """A position that the side to move has to win against a bot."""

    preset: str
    rules: dict[str, Any]
    moves: tuple[str, ...]
    level: Level


class Homework(NamedTuple):
    """One piece of homework. Its times go by the wall clock."""

    id: str
    task: PuzzleTask | PositionTask
    is_for_all: bool
    set_at: float
    due_at: float

    @property
    def size(self) -> int:
        """How many items it has."""
        return len(self.task.names) if isinstance(self.task, PuzzleTask) else 1


class PupilEffort(NamedTuple):
    """How far one pupil has come with one piece of homework."""

    done: int = 0
    tries: int = 0
    last_done_at: float | None = None


def add(tx: Transaction, new: Homework, items: Sequence[str], pupils: Collection[User]) -> None:
    """Store homework, for some pupils unless it is for all."""
    task = msgspec.json.encode(new.task).decode()
    sql = "INSERT INTO homework VALUES (?, ?, ?, ?, ?)"
    tx.run(sql, new.id, task, int(new.is_for_all), new.set_at, new.due_at)
    for item in items:
        tx.run("INSERT INTO homework_items VALUES (?, ?)", item, new.id)
    for pupil in pupils:
        tx.run("INSERT INTO homework_pupils VALUES (?, ?)", pupil.id, new.id)
    tx.signal(HOMEWORK)


def remove(tx: Transaction, id: str) -> bool:
    """Delete homework with all its tries, and return whether there was any with this id."""
    tx.signal(HOMEWORK)
    return bool(tx.run("DELETE FROM homework WHERE id = ?", id))


def latest(tx: Transaction, most: int) -> list[Homework]:
    """Return the homework that was set last, newest first."""
    return _read(tx.rows(f"SELECT {_COLUMNS} FROM homework ORDER BY set_at DESC LIMIT ?", most))


def of_pupil(tx: Transaction, user_id: str, due_after: float) -> list[tuple[Homework, PupilEffort]]:
    """Return a user's homework, by its date. What is for all is not for bots or moderators."""
    sql = f"""SELECT {_COLUMNS} FROM homework WHERE due_at > ? AND (
                  id IN (SELECT homework FROM homework_pupils WHERE user_id = ?)
                  OR is_for_all = 1 AND EXISTS (
                      SELECT 1 FROM users WHERE users.id = ? AND role = 'player'))
              ORDER BY due_at, set_at"""
    found = _read(tx.rows(sql, due_after, user_id, user_id))
    efforts = _efforts(tx, "homework", "user_id", user_id) if found else {}
    return [(each, efforts.get(each.id, PupilEffort())) for each in found]


def pupils(tx: Transaction, homework: Homework) -> list[tuple[User, PupilEffort]]:
    """Return all for whom some homework is meant, by name."""
    sql = """SELECT id, name FROM users JOIN homework_pupils ON user_id = id
             WHERE homework = ? ORDER BY folded_name"""
    if homework.is_for_all:
        people = users.everyone(tx, Role.PLAYER)
    else:
        people = [User(*row) for row in tx.rows(sql, homework.id)]
    efforts = _efforts(tx, "user_id", "homework", homework.id)
    return [(each, efforts.get(each.id, PupilEffort())) for each in people]


def done_items(tx: Transaction, user_id: str, id: str) -> set[str]:
    """Return the items of some homework that a user has done."""
    sql = """SELECT item FROM homework_tries
             WHERE user_id = ? AND homework = ? AND done_at IS NOT NULL"""
    return {item for (item,) in tx.rows(sql, user_id, id)}


def note(tx: Transaction, user_id: str, item: str, *, tries: int = 1, is_done: bool) -> None:
    """Count a user's tries at an item in any homework that has it, until they have done it."""
    sql = """INSERT INTO homework_tries
             SELECT id, homework, item, CAST(? AS INTEGER), CAST(? AS DOUBLE PRECISION)
             FROM homework_items, users WHERE item = ? AND id = ?
             ON CONFLICT (user_id, homework, item) DO UPDATE
             SET tries = homework_tries.tries + excluded.tries, done_at = excluded.done_at
             WHERE homework_tries.done_at IS NULL"""
    if tx.run(sql, tries, tx.now() if is_done else None, item, user_id):
        tx.signal(agenda_topic(user_id))


def _efforts(tx: Transaction, each: str, column: str, key: str) -> dict[str, PupilEffort]:
    sql = f"""SELECT {each}, COUNT(done_at), SUM(tries), MAX(done_at) FROM homework_tries
              WHERE {column} = ? GROUP BY {each}"""
    return {found: PupilEffort(*rest) for found, *rest in tx.rows(sql, key)}


def _read(rows: Sequence[Row]) -> list[Homework]:
    return [
        Homework(id, msgspec.json.decode(task, type=PuzzleTask | PositionTask), bool(all), *times)
        for id, task, all, *times in rows
    ]
