"""What everyone sees in the lobby, read only while someone looks, and once for all who do."""

import asyncio
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from parlour.hall.accounts.presence import Presence
from parlour.hall.clock import HallClock
from parlour.hall.events import Listeners, Signals
from parlour.hall.tables.permissions import Viewer
from parlour.hall.tables.views import TableSummary, is_known, summarise
from parlour.hall.tasks import BackgroundTasks, Refresher
from parlour.store import chat, tables, tournaments
from parlour.store.backend import Transaction
from parlour.store.chat import LOBBY_ROOM, ChatLine
from parlour.store.database import Database
from parlour.store.records import Status, TableRecord
from parlour.store.tournament_records import Tournament
from parlour.store.users import User

MOST_LISTED = {Status.WAITING: 1000, Status.PLAYING: 200}
MOST_PLIES_BEHIND = 20
MOST_TOURNAMENTS = 100
PODIUM_SECONDS = 3600.0
"""How long a tournament stays in the lobby once it is over."""
GATHER_SECONDS = 0.25
BETWEEN_READERS_SECONDS = 0.015
"""Readers repaint one at a time, so that a player's key never waits behind all of them."""

_Listed = tuple[TableRecord, TableSummary]


@dataclass(frozen=True, eq=False)
class LobbyView:
    """The lobby at one moment. All who have muted nobody share one."""

    open: tuple[TableSummary, ...] = ()
    """Public tables with a seat for anyone, newest first."""
    playing: tuple[TableSummary, ...] = ()
    """Public games, those most worth watching first."""
    chat: tuple[ChatLine, ...] = ()
    online: tuple[str, ...] = ()
    hosts: dict[str, tuple[str | None, ...]] = field(default_factory=dict)
    """By each table's code, the id of its host, and that of whoever brought its board."""

    @cached_property
    def waiting(self) -> Counter[str]:
        """How many tables are open for each preset."""
        return Counter(table.preset for table in self.open)

    @cached_property
    def games_by_player(self) -> dict[str, list[TableSummary]]:
        """The public games that each person is playing, by name."""
        found: dict[str, list[TableSummary]] = {}
        for table in self.playing:
            for seat in (each for each in table.seats if each.is_person):
                found.setdefault(seat.name, []).append(table)
        return found

    def without(self, muted: Collection[User]) -> "LobbyView":
        """Leave out the tables and the chat of some users."""
        ids = {user.id for user in muted}
        return LobbyView(
            tuple(table for table in self.open if ids.isdisjoint(self.hosts[table.code])),
            tuple(table for table in self.playing if ids.isdisjoint(self.hosts[table.code])),
            tuple(line for line in self.chat if line.user.id not in ids),
            self.online,
            self.hosts,
        )


class Noticeboard:
    """One process's copy of the lobby, which all its sessions share."""

    def __init__(
        self,
        database: Database,
        signals: Signals,
        tasks: BackgroundTasks,
        clock: HallClock,
        presence: Presence,
    ) -> None:
        self.latest = LobbyView()
        """As it was last read."""
        self.tournaments: list[Tournament] = []
        """Those that are current, private ones too, without their pairings."""
        self.changed: Listeners[[]] = Listeners()
        """Told of any change: one after another, and less often the more of them there are."""
        self.spoken: Listeners[[]] = Listeners()
        """Told at once of chat."""
        self._database = database
        self._tasks = tasks
        self._clock = clock
        self._presence = presence
        self._known: dict[str, _Listed] = {}
        self._reading: asyncio.Task[LobbyView] | None = None
        self._one_read = asyncio.Lock()
        self._readers = Refresher(tasks, self._tell_readers, gap=GATHER_SECONDS)
        self._talkers = Refresher(tasks, self._tell_talkers, gap=GATHER_SECONDS / 5)
        signals.subscribe(tables.LOBBY, self._on_change)
        signals.subscribe(chat.chat_topic(LOBBY_ROOM), self._on_chat)
        presence.changed.add(self._on_change)

    async def read(self) -> LobbyView:
        """Return what is on it now."""
        reading = self._reading
        if reading is None or (reading.done() and (reading.cancelled() or reading.exception())):
            reading = self._reading = self._tasks.start(self._read())
        return await asyncio.shield(reading)

    async def _read(self) -> LobbyView:
        async with self._one_read:
            (self._known, lines), self.tournaments = await self._database.read(
                lambda tx: (self._fetch(tx), self._fetch_tournaments(tx))
            )
        online = self._presence.online
        shown = [each for each in self._known.values() if _is_attended(each[0], online)]
        offers = (table for _, table in shown if table.status is Status.WAITING)
        games = (table for _, table in reversed(shown) if table.status is not Status.WAITING)
        self.latest = LobbyView(
            open=tuple(t for t in offers if any(s.is_open and not s.is_kept for s in t.seats)),
            playing=tuple(sorted(games, key=_interest, reverse=True)),
            chat=tuple(lines),
            online=tuple(user.name for user in online.values()),
            hosts={record.code: (record.host, record.board_by) for record, _ in shown},
        )
        return self.latest

    def _fetch(self, tx: Transaction) -> tuple[dict[str, _Listed], list[ChatLine]]:
        """Sum up only the tables that have changed by more than a few moves."""
        found, moment = {}, self._clock.moment()
        for status, most in MOST_LISTED.items():
            for code, version, text in tables.listed(tx, status, most):
                known = self._known.get(code)
                if known and known[0].version == version:
                    found[code] = known
                elif (record := tables.decode(text)) and is_known(record):
                    kept = known[1] if known and _is_listed_alike(known[1], record) else None
                    found[code] = record, kept or summarise(record, Viewer(), moment)
        return found, chat.after(tx, LOBBY_ROOM)

    def _fetch_tournaments(self, tx: Transaction) -> list[Tournament]:
        known = {(each.code, each.version): each for each in self.tournaments}
        current = tournaments.current(tx, tx.now() - PODIUM_SECONDS, MOST_TOURNAMENTS)
        found = (
            known.get((code, version)) or tournaments.find(tx, code, with_pairings=False)
            for code, version in current.items()
        )
        return list(filter(None, found))

    def _on_change(self, *_: object) -> None:
        self._reading = None
        if self.changed:
            self._readers.ask()

    def _on_chat(self, words: list[str]) -> None:
        self._on_change()
        if chat.AFRESH in words:  # Or whoever looks next would first be shown the erased lines.
            self._reading = self._tasks.start(self._read())
        if self.spoken:
            self._talkers.ask()

    async def _tell_readers(self) -> None:
        await self.read()
        await self.changed.tell_in_turn(BETWEEN_READERS_SECONDS)

    async def _tell_talkers(self) -> None:
        await self.read()
        self.spoken.tell()


def _is_listed_alike(old: TableSummary, new: TableRecord) -> bool:
    is_same_game = old.status is new.status is Status.PLAYING and old.names == new.names
    return is_same_game and 0 < new.ply - old.ply < MOST_PLIES_BEHIND


def _is_attended(record: TableRecord, online: Collection[str]) -> bool:
    """Leave out a table whose people have all gone, unless it is played by the day."""
    if record.host is None or (record.clock and not record.is_live):
        return True
    return record.host in online or any(seat.user in online for seat in record.seats)


def _interest(table: TableSummary) -> tuple[bool, bool, int]:
    """People before bots, one sitting before days, and then the best rated."""
    ratings = [seat.rating or 0 for seat in table.seats if seat.is_person]
    return len(ratings) > 1, table.is_live or not table.clock, min(ratings, default=0)
