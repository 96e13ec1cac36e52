"""A tournament as it is shown, worked out once for all who look at it in one process."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from parlour.games.catalog import presets
from parlour.hall.events import Listeners, Signals, Unsubscribe
from parlour.hall.tasks import BackgroundTasks, Refresher
from parlour.hall.tournaments import progress
from parlour.hall.tournaments.standings import Place, names, standings
from parlour.store import chat, tournaments
from parlour.store.chat import ChatLine
from parlour.store.database import Database
from parlour.store.records import Status
from parlour.store.tournament_records import EntrantState, Score, Tournament, TournamentTerms
from parlour.store.users import User

GATHER_SECONDS = 0.5
BETWEEN_READERS_SECONDS = 0.015
_KEPT = 16
_LAST_BOARDS = 12


@dataclass(frozen=True, slots=True)
class TournamentGame:
    """One pairing of a round that has been called."""

    number: int
    round: int
    names: tuple[str, ...]
    """By seat. A bye has one."""
    code: str | None
    """Its table's, if it has had one."""
    score: Score | None
    is_corrected: bool

    @property
    def ranks(self) -> tuple[int, ...] | None:
        """Each seat's place, once there is a score."""
        return self.score.ranks[: len(self.names)] if self.score else None


@dataclass(frozen=True, kw_only=True, eq=False)
class TournamentSummary:
    """As much as a list of tournaments needs, as one viewer may know it."""

    code: str
    name: str
    organiser: User | None
    terms: TournamentTerms
    opened_at: float
    status: Status
    round: int
    last_round: int
    size: int
    """How many take part."""
    starts_at: float | None
    """By the wall clock, if it has a set time."""
    next_round_at: float | None
    """In hall time, during a pause."""
    ends_at: float | None
    """In hall time, for an arena."""
    own_state: EntrantState | None = None
    """How the viewer stands, if they have entered."""

    @property
    def is_ended(self) -> bool:
        """Whether nobody will be paired again."""
        return self.status in (Status.OVER, Status.CANCELLED)


@dataclass(frozen=True, kw_only=True, eq=False)
class TournamentView(TournamentSummary):
    """A whole tournament, with what its viewer may do."""

    standings: Sequence[Place]
    games: Sequence[TournamentGame]
    chat: Sequence[ChatLine] = ()
    may_enter: bool = False
    may_manage: bool = False

    @property
    def boards(self) -> list[TournamentGame]:
        """The games for a wall of boards: this round's, or with no rounds, those under way."""
        seated = [each for each in self.games if each.code]
        if self.ends_at is None and not self.terms.is_all_at_once:
            return [each for each in seated if each.round == seated[-1].round]
        return [each for each in seated if not each.score] or seated[-_LAST_BOARDS:]

    @property
    def podium(self) -> list[Place]:
        """Those in the first three places, once it is over."""
        placed = self.standings if self.status is Status.OVER else ()
        return [each for each in placed if each.rank <= 3 and any(each.earned)]


@dataclass(frozen=True)
class PublicTournament:
    """A stored tournament, with what every viewer sees of it alike."""

    tournament: Tournament
    standings: Sequence[Place]
    games: Sequence[TournamentGame]
    chat: Sequence[ChatLine] = ()


def plain_name(terms: TournamentTerms) -> str:
    """Return what a tournament is called if it has no name."""
    title = next((each.title for each in presets() if each.name == terms.preset), terms.preset)
    return f"{title} {terms.format.label}"


def summary_fields(tournament: Tournament, viewer: User | None = None) -> dict[str, Any]:
    """Return the fields of a `TournamentSummary` for one viewer."""
    number = tournament.number_of(viewer.id) if viewer else None
    own = None if number is None else tournament.entrants[number]
    return {
        "code": tournament.code,
        "name": tournament.name or plain_name(tournament.terms),
        "organiser": tournament.organiser,
        "terms": tournament.terms,
        "opened_at": tournament.opened_at,
        "status": tournament.status,
        "round": tournament.round,
        "last_round": progress.last_round(tournament),
        "size": len(tournament.field),
        "starts_at": tournament.starts_at,
        "next_round_at": tournament.waits_until if tournament.status is Status.PLAYING else None,
        "ends_at": tournament.ends_at,
        "own_state": own.state if own and own.first_round else None,
    }


def show(tournament: Tournament) -> PublicTournament:
    """Work out a tournament's standings and games."""
    called = names(tournament)
    games = [
        TournamentGame(
            number, p.round, tuple(called[n] for n in p.entrants), p.table, p.score, p.is_corrected
        )
        for number, p in enumerate(tournament.pairings)
        if p.round <= tournament.round
    ]
    return PublicTournament(tournament, standings(tournament), games)


class TournamentViews:
    """One process's copies of the tournaments that were last looked at."""

    def __init__(self, database: Database, signals: Signals, tasks: BackgroundTasks) -> None:
        self._database = database
        self._signals = signals
        self._tasks = tasks
        self._kept: dict[str, PublicTournament] = {}
        self._reading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._followed: dict[str, tuple[Listeners[[PublicTournament]], list[Unsubscribe]]] = {}

    async def read(self, code: str) -> PublicTournament | None:
        """Return a tournament as it is now, if there is one."""
        async with self._reading.setdefault(code, asyncio.Lock()):
            version, said = await self._database.read(
                lambda tx: (tournaments.version(tx, code), chat.after(tx, code))
            )
            shown = self._kept.pop(code, None)
            if shown is None or shown.tournament.version != version:
                if (found := await self._database.read(tournaments.find, code)) is None:
                    return None
                shown = await asyncio.to_thread(show, found)
            self._kept[code] = shown
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
            return PublicTournament(shown.tournament, shown.standings, shown.games, said)

    def subscribe(self, code: str, function: Callable[[PublicTournament], object]) -> Unsubscribe:
        """Call `function` soon after a tournament or its chat changes."""
        if code not in self._followed:
            ask = Refresher(self._tasks, partial(self._tell, code), GATHER_SECONDS).ask
            topics = tournaments.tournament_topic(code), chat.chat_topic(code)
            self._followed[code] = Listeners(), [self._signals.subscribe(t, ask) for t in topics]
        listeners, stops = self._followed[code]
        remove = listeners.add(function)

        def unsubscribe() -> None:
            if remove() and not listeners:
                del self._followed[code]
                for stop in stops:
                    stop()

        return unsubscribe

    async def _tell(self, code: str) -> None:
        if (shown := await self.read(code)) and code in self._followed:
            await self._followed[code][0].tell_in_turn(BETWEEN_READERS_SECONDS, shown)
