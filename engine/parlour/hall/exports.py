"""Results and games in bulk: a tournament's, or all that a hall has seen."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from parlour.core.errors import FileError, ParlourError
from parlour.core.movetext_writing import with_tags
from parlour.core.text import counted, quoted
from parlour.files.records import Written, write_match
from parlour.files.sheets import write_sheet
from parlour.hall.errors import Refused
from parlour.hall.services import Services
from parlour.hall.tables import wording
from parlour.hall.tables.logs import as_played, rebuild
from parlour.hall.tournaments.standings import Place
from parlour.hall.tournaments.trf import write_trf
from parlour.hall.tournaments.views import PublicTournament
from parlour.store import tables, tournaments
from parlour.store.backend import Transaction
from parlour.store.records import Ending, Status, TableRecord
from parlour.store.tables import Log
from parlour.store.tournament_records import Score

_GAMES_AT_ONCE = 20
_ROWS_AT_ONCE = 200
_GAME_COLUMNS = ("date", "code", "game", "clock", "rated", "first", "second", "others", "result")


class _Game(NamedTuple):
    record: TableRecord
    log: Log
    ruling: Score | None
    tags: Mapping[str, str]


async def export_tournament(
    hall: Services, shown: PublicTournament, name: str, form: str, owner: str
) -> Written:
    """Return its standings as csv, FIDE's report as trf, or its games in a format such as pgn."""
    if form == "csv":
        return Written(await asyncio.to_thread(write_sheet, _standings_rows(shown.standings)))
    if form == "trf":
        return Written(await asyncio.to_thread(write_trf, shown.tournament, name))
    tags = {g.code: {"Event": name, "Round": str(g.round)} for g in shown.games if g.code}
    return await export_games(hall, tags, form, owner)


async def export_games(
    hall: Services, tags: Mapping[str, Mapping[str, str]], form: str, owner: str
) -> Written:
    """Return some finished games in one format. `tags` has each code, with its game's headings."""
    texts: list[str] = []
    problems: list[str] = []
    async for games in _read_games(hall, tags):
        for each in await hall.compute.replays.run(_write_games, games, form, owner=owner):
            (texts if isinstance(each, str) else problems).append(str(each))
    if problems and not texts:
        raise Refused(problems[0], "to")
    left_out = counted(len(problems), "game")
    note = f"This leaves out {left_out} that cannot be written as {quoted(form)}."
    return Written("\n".join(texts), (note,) if problems else ())


async def list_games(hall: Services, codes: Sequence[str]) -> Written:
    """Return a row of CSV for each of some finished games."""

    def read(tx: Transaction, some: Sequence[str]) -> list[Sequence[object]]:
        records = filter(None, (tables.find(tx, code) for code in some))
        return [_game_row(each, tournaments.ruling(tx, each)) for each in records]

    rows: list[Sequence[object]] = [_GAME_COLUMNS]
    for start in range(0, len(codes), _ROWS_AT_ONCE):
        rows += await hall.database.read(read, codes[start : start + _ROWS_AT_ONCE])
    return Written(write_sheet(rows))


async def _read_games(
    hall: Services, tags: Mapping[str, Mapping[str, str]]
) -> AsyncIterator[list[_Game]]:
    def read(tx: Transaction, some: Sequence[str]) -> list[_Game]:
        records = filter(None, (tables.find(tx, code) for code in some))
        return [
            _Game(r, tables.log(tx, r.code, 0, r.ply), tournaments.ruling(tx, r), tags[r.code])
            for r in records
            if r.status is Status.OVER or (r.ending is Ending.RULED and r.ply)
        ]

    codes = list(tags)
    for start in range(0, len(codes), _GAMES_AT_ONCE):
        yield await hall.database.read(read, codes[start : start + _GAMES_AT_ONCE])


def _write_games(games: Sequence[_Game], form: str) -> list[str | FileError]:
    def write(game: _Game) -> str | FileError:
        try:
            match = as_played(rebuild(game.record, *game.log), game.record, game.ruling)
            return with_tags(write_match(match, form).text, game.tags)
        except ParlourError as error:
            return FileError(str(error))

    return [write(each) for each in games]


def _standings_rows(standings: Sequence[Place]) -> Iterator[Sequence[object]]:
    yield "rank", "name", "points", "tiebreak", "rating", "won", "drawn", "lost", "byes"
    for each in standings:
        met = [meeting for meeting in each.meetings if meeting.pairing.score]
        shares = [meeting.share for meeting in met if meeting.opponent is not None]
        counts = *map(shares.count, (1, 0.5, 0)), len(met) - len(shares)
        yield each.rank, each.name, each.points, each.tiebreak, each.rating, *counts


def _game_row(record: TableRecord, ruling: Score | None) -> Sequence[object]:
    opened = datetime.fromtimestamp(record.opened_at, UTC)
    day = (datetime.fromisoformat(record.date) if record.date else opened).date()
    first, second, *others = (*record.names, "")
    result = wording.verdict(wording.result(record), record.ending)
    if ruling:
        result = wording.verdict(wording.ruled(ruling, record.names), Ending.RULED)
    rated = "yes" if record.is_rated else "no"
    return (
        day,
        record.code,
        record.preset,
        record.clock,
        rated,
        first,
        second,
        " ".join(others).strip(),
        result,
    )
