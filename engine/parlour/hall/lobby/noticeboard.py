"""What everyone sees in common: public tables, the lobby's chat, and the leaderboards."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from parlour.core.text import clean
from parlour.hall.errors import Refused
from parlour.hall.events import Listeners, Signals
from parlour.hall.limits import CHAT_LENGTH, Limits, throttle
from parlour.hall.tasks import BackgroundTasks
from parlour.store import chat, results, tables
from parlour.store.backend import Transaction
from parlour.store.chat import LOBBY_ROOM, ChatLine
from parlour.store.database import Database
from parlour.store.records import Status, TableRecord
from parlour.store.results import PlayerOutcome, Rating, Result
from parlour.store.users import User

TABLES_LISTED = 40
LEADERS_LISTED = 20


@dataclass(frozen=True, slots=True)
class Noticeboard:
    """The lobby at one moment."""

    waiting: list[TableRecord]
    playing: list[TableRecord]
    chat: list[ChatLine]


@dataclass(frozen=True, slots=True)
class Standings:
    """One preset's best players, and one player's own record at it."""

    leaders: list[tuple[str, Rating]]
    high_scores: dict[str, list[tuple[str, int]]]
    rating: Rating | None
    tally: Counter[PlayerOutcome]


class Lobby:
    """Reads the noticeboard only when someone looks, and then once for all who do."""

    def __init__(
        self, database: Database, signals: Signals, tasks: BackgroundTasks, limits: Limits
    ) -> None:
        self.changed: Listeners[[]] = Listeners()
        self._database = database
        self._tasks = tasks
        self._limits = limits
        self._reading: asyncio.Task[Noticeboard] | None = None
        signals.subscribe(tables.LOBBY, self._on_change)
        signals.subscribe(chat.chat_topic(LOBBY_ROOM), self._on_change)

    async def noticeboard(self) -> Noticeboard:
        """Return the public tables and the lobby's chat."""
        reading = self._reading
        if reading is None or (reading.done() and (reading.cancelled() or reading.exception())):
            reading = self._reading = self._tasks.start(self._database.read(_noticeboard))
        return await asyncio.shield(reading)

    async def say(self, user: User, text: str, room: str = LOBBY_ROOM, ply: int = 0) -> None:
        """Add a line to a room's chat, as plain text."""
        if len(text) > CHAT_LENGTH:
            raise Refused(f"A line of chat has at most {CHAT_LENGTH} characters.")

        def say(tx: Transaction, line: str) -> None:
            throttle(tx, f"chat {user.id}", self._limits.chat, "lines at once")
            chat.add(tx, room, user, line, ply)

        if line := clean(text).strip():
            await self._database.write(say, line)

    async def history(self, user: User, most: int, skip: int = 0) -> list[Result]:
        """Return a user's finished games, newest first."""
        return await self._database.read(results.history, user.id, most, skip)

    async def standings(self, preset: str, user: User) -> Standings:
        """Return a preset's leaderboard, and how `user` has done."""
        return await self._database.read(
            lambda tx: Standings(
                results.leaders(tx, preset, LEADERS_LISTED),
                results.high_scores(tx, preset, LEADERS_LISTED // 4),
                results.rating(tx, preset, user.id),
                results.tally(tx, preset, user.id),
            )
        )

    def _on_change(self, _: object) -> None:
        self._reading = None
        self.changed.tell()


def _noticeboard(tx: Transaction) -> Noticeboard:
    return Noticeboard(
        tables.listed(tx, Status.WAITING, TABLES_LISTED),
        tables.listed(tx, Status.PLAYING, TABLES_LISTED),
        chat.after(tx, LOBBY_ROOM),
    )
