"""The positions of unfinished rated games, on which the hall gives their players no help.

A tournament's game between two people counts as rated here, even if it is casual.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from parlour.core.game import Game
from parlour.core.grid import Grid
from parlour.core.match import Match
from parlour.core.turn import SeatTurn, movers
from parlour.games.catalog import presets
from parlour.hall.errors import Cause, Refused, Unreadable
from parlour.hall.tables.live import LiveTable
from parlour.store import members
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.records import TableRecord

OPENING_PLIES = 8
"""Positions before this ply come up in too many games to belong to one."""
LINE_PLIES = 8
"""So many moves on from such a position, a line still tells its player about that game."""
_TABLES_REMEMBERED = 500
_VIEWS = tuple(product((1, -1), (1, -1), (False, True)))
"""The eight ways to lay a board down: the direction of each axis, and whether the two swap."""


class RatedPositions:
    """The check that a hint, a review, a forecast or a bot's move is no help in a rated game.

    Positions are compared as a watcher sees them, so it makes no difference how one was copied.
    Nor does it if the copy is mirrored, turned, shifted, or has its colours swapped.
    """

    def __init__(
        self, database: Database, find: Callable[[str], Awaitable[LiveTable | None]]
    ) -> None:
        self._database = database
        self._find = find
        self._known: dict[str, tuple[int, frozenset[int]]] = {}

    async def include(self, users: Collection[str], game: Game[Any], states: Iterable[Any]) -> bool:
        """Whether any of `states` is in a rated game of any of `users`, or one move on from it."""
        if game.timed or game.is_pure_luck():
            return False
        records = await self._database.read(_rated_games, users, game.key)
        if not records:
            return False
        asked = await asyncio.to_thread(_in_every_way, game, states)
        return any([not asked.isdisjoint(await self._positions(each)) for each in records])

    async def refuse(self, users: Collection[str], game: Game[Any], states: Iterable[Any]) -> None:
        """Raise `Refused` if they `include` any of `states`."""
        if await self.include(users, game, states):
            message = "That position is from a rated game that you are still playing."
            raise Refused(message, code=Cause.RATED)

    async def _positions(self, record: TableRecord) -> frozenset[int]:
        ply, positions = self._known.pop(record.code, (0, frozenset()))
        with suppress(Unreadable):
            if ply != record.ply and (table := await self._find(record.code)):
                match = await table.match()
                ply, positions = match.ply, positions | await asyncio.to_thread(_since, match, ply)
        self._known[record.code] = ply, positions
        if len(self._known) > _TABLES_REMEMBERED:
            del self._known[next(iter(self._known))]
        return positions


def states_of(match: Match[Any], plies: int | None = LINE_PLIES) -> Iterator[Any]:
    """Yield the states of a match's last so many plies, or with None of all."""
    start = 0 if plies is None else max(match.ply - plies, 0)
    yield match.state_at(start)
    yield from (state for _, state in match.history(start))


def _rated_games(tx: Transaction, users: Collection[str], key: str) -> list[TableRecord]:
    names = {preset.name for preset in presets() if preset.game.key == key}
    return [
        record
        for user in users
        for record in (each.record for each in members.of_user(tx, user))
        if record and record.bars_help and record.seat_of(user) is not None
        if record.preset in names and record.ply >= OPENING_PLIES
    ]


def _since(match: Match[Any], ply: int) -> set[int]:
    game, states = match.game, list(states_of(match, match.ply - max(ply, OPENING_PLIES)))
    if isinstance(match.turn, SeatTurn):
        states += (game.play(match.state, move) for move in match.legal_moves())
    return {position for state in states for position in _positions(game, state, _VIEWS[:1])}


def _in_every_way(game: Game[Any], states: Iterable[Any]) -> set[int]:
    return {position for state in states for position in _positions(game, state, _VIEWS)}


def _positions(game: Game[Any], state: Any, views: Iterable[tuple[int, int, bool]]) -> list[int]:
    seen, names = game.redact(state, None), [str(seat) for seat in range(game.players)]
    if grids := game.grids(seen, names):
        return [hash(frozenset(_shape(grid, *view) for grid in grids)) for view in views]
    return [hash((movers(game.turn(seen)), tuple(game.diagram(seen, names)) or repr(seen)))]


def _shape(grid: Grid, down: int, across: int, is_swapped: bool) -> frozenset[object]:
    """Return which cells hold like things, whatever those are, counting from the first of them."""
    cells = {
        (x * across, y * down) if is_swapped else (y * down, x * across): square.sign
        for y, row in enumerate(grid.squares)
        for x, square in enumerate(row)
        if square.words
    }
    top, left = min(cells, default=(0, 0))
    alike = defaultdict(set)
    for (y, x), sign in cells.items():
        alike[sign].add((y - top, x - left))
    return frozenset(map(frozenset, alike.values()))
