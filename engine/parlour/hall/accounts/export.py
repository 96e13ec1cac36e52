"""All that the hall holds of one person, as lines of JSON, read a little at a time."""

from collections.abc import AsyncIterator, Mapping
from itertools import count

import msgspec

from parlour.store import personal, results, tables
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.users import User

_ROWS_AT_ONCE = 200
_GAMES_AT_ONCE = 20
_LONG_ROWS = {"shelves": 2}


async def export(database: Database, user: User) -> AsyncIterator[bytes]:
    """Yield each of their rows under the name of its table, and then each finished game.

    A game under way is only named, since its moves may hold somebody else's secrets.
    """
    for table, columns in (await database.survey(personal.own_columns)).items():
        most = _LONG_ROWS.get(table, _ROWS_AT_ONCE)
        for skip in count(0, most):
            rows = await database.read(personal.own_rows, user, table, columns, most, skip)
            yield b"".join(_line(table, row) for row in rows)
            if len(rows) < most:
                break
    for skip in count(0, _GAMES_AT_ONCE):
        if (lines := await database.read(_games, user, skip)) is None:
            return
        yield lines


def _games(tx: Transaction, user: User, skip: int) -> bytes | None:
    found, lines = results.history(tx, user.id, _GAMES_AT_ONCE, skip), []
    for record in filter(None, (each.record for each in found)):
        game = {
            "code": record.code,
            "preset": record.preset,
            "rules": record.rules,
            "players": record.names,
            "result": record.result,
            "moves": tables.moves(tx, record.code),
        }
        lines.append(_line("games", game))
    return b"".join(lines) if found else None


def _line(source: str, row: Mapping[str, object]) -> bytes:
    return msgspec.json.encode({"from": source, **row}) + b"\n"
