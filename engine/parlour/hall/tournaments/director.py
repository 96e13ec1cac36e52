"""Running tournaments: calling rounds as they fall due, and seating those who are paired.

Every step is stored before the next begins, and only if the tournament is as it was read. So any
process can take over from one that was killed, and no round is paired twice.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from parlour.core.errors import RuleError
from parlour.games.catalog import find_preset
from parlour.hall.clock import HallClock
from parlour.hall.compute.pools import Compute, ComputeFailed
from parlour.hall.errors import Refused, Stale
from parlour.hall.limits import Limits
from parlour.hall.tables import seating
from parlour.hall.tables.arranging import arrange
from parlour.hall.tables.clocks import OUTAGE_CREDIT_SECONDS
from parlour.hall.tables.registry import TableRegistry
from parlour.hall.tables.request import TableRequest
from parlour.hall.tasks import BackgroundTasks
from parlour.hall.tournaments import progress, swiss
from parlour.hall.tournaments.standings import names
from parlour.store import members, presence, tournaments, uptime, users
from parlour.store.backend import Transaction
from parlour.store.database import Database
from parlour.store.records import Pace, Policy, Purpose
from parlour.store.tables import LOBBY
from parlour.store.tournament_records import Entrant, EntrantState, Score, Tournament

CLAIM_SECONDS = 5.0
"""For so long, other processes leave a tournament to the one that found it due."""
SEATING_GAP_SECONDS = 0.03
"""Tables open one at a time, so that others' moves get through between them."""
_NO_LIMIT = 10**6


class _Forfeit(Exception):
    """The finding that some seats of a pairing cannot play."""

    def __init__(self, seats: tuple[int, ...], no_shows: tuple[int, ...]) -> None:
        self.seats, self.no_shows = seats, no_shows


class Director:
    """One process's part in running the hall's tournaments."""

    def __init__(
        self,
        database: Database,
        tasks: BackgroundTasks,
        clock: HallClock,
        compute: Compute,
        tables: TableRegistry,
        limits: Limits,
    ) -> None:
        self._database = database
        self._tasks = tasks
        self._clock = clock
        self._compute = compute
        self._tables = tables
        # Whoever has entered gets their game, however many others they have open.
        self._limits = replace(limits, open_games=_NO_LIMIT)
        self._running: set[str] = set()

    def attend(self, code: str) -> None:
        """Begin to take a tournament's next steps, unless that is being done."""
        if code not in self._running:
            self._running.add(code)
            task = self._tasks.start(self._run(code))
            task.add_done_callback(lambda _: self._running.discard(code))

    async def _run(self, code: str) -> None:
        now, write = self._clock.now(), self._database.write
        if not await write(tournaments.claim, code, now, now + CLAIM_SECONDS):
            return
        while True:
            old, mutes, wall_time = await self._database.read(_read, code)
            if old is None or not _can_run(old):
                return
            now = self._clock.now()
            new = await asyncio.to_thread(progress.advance, old, now, wall_time, mutes)
            if new is not old:
                await write(tournaments.save, old, new)
            elif progress.needs_swiss_pairs(old):
                try:
                    await self._pair_swiss(old)
                except ComputeFailed:  # That is logged, and it falls due again as the claim lapses.
                    return
            elif waiting := progress.unseated(old):
                await self._seat_all(old, waiting)
            elif await write(tournaments.rest, old, progress.next_due(old, now)):
                return

    async def _pair_swiss(self, called: Tournament) -> None:
        """Pair a round. Those who come or go meanwhile must not make it start again."""
        owner = called.organiser and called.organiser.id
        pairs = await self._compute.pairings.run(swiss.pair_round, called, owner=owner)

        def store(tx: Transaction) -> None:
            old = tournaments.find(tx, called.code)
            if old and old.round == called.round and progress.needs_swiss_pairs(old):
                tournaments.save(tx, old, progress.with_swiss_pairs(old, pairs))

        await self._database.write(store)

    async def _seat_all(self, tournament: Tournament, waiting: Sequence[int]) -> None:
        called = names(tournament)
        for number in waiting:
            try:
                with suppress(Stale):  # Another process has seated them.
                    await self._seat(tournament, number, called)
            except _Forfeit as forfeit:
                score, now = Score.of_forfeits(forfeit.seats), self._clock.now()
                await self._database.write(
                    _settle_unseated, tournament.code, number, score, now, forfeit.no_shows
                )
            await asyncio.sleep(SEATING_GAP_SECONDS)
        await self._database.write(Transaction.signal, LOBBY)

    async def _seat(self, tournament: Tournament, number: int, called: Sequence[str]) -> None:
        terms, numbers = tournament.terms, tournament.pairings[number].entrants
        entrants = [tournament.entrants[each] for each in numbers]
        check = partial(_require_players, tournament=tournament, number=number, entrants=entrants)
        await self._database.read(check)
        request = TableRequest(
            preset=terms.preset,
            seats=[each.user or each.bot for each in entrants],
            clock=terms.clock,
            is_rated=terms.is_rated and all(each.user for each in entrants),
            is_public=terms.is_public,
            pace=Pace.FAST,
        )
        match = await asyncio.to_thread(request.build_match)
        policy = Policy(Purpose.TOURNAMENT, tournament.code, number)
        draft = arrange(request, match, policy, self._clock.moment())
        for seat, each in enumerate(numbers):
            draft.set_seat(seat, name=called[each])

        def seat_pairing(tx: Transaction) -> None:
            check(tx)
            tournaments.seat(tx, tournament.code, number, draft.record.code)
            for seat, user in enumerate(each.user for each in entrants):
                if user:
                    _put_away_finished(tx, user.id, tournament.code)
                    try:
                        seating.take_seat(tx, user, draft.record, self._limits)
                    except Refused:
                        raise _Forfeit((seat,), (seat,)) from None

        draft.effects.append(seat_pairing)
        await self._tables.add(draft)


def _read(tx: Transaction, code: str) -> tuple[Tournament | None, set[tuple[int, int]], float]:
    return tournaments.find(tx, code), tournaments.mutes_among(tx, code), tx.now()


def _can_run(tournament: Tournament) -> bool:
    """Whether this process has what it needs. If not, another may, or the host may install it."""
    try:
        is_playable = not find_preset(tournament.terms.preset).obstacle
    except RuleError:
        return False
    return is_playable and (swiss.is_installed() or not progress.needs_swiss_pairs(tournament))


def _require_players(
    tx: Transaction, tournament: Tournament, number: int, entrants: Sequence[Entrant]
) -> None:
    """Raise `Stale` if a pairing needs no table any more, and `_Forfeit` if it cannot have one."""
    if (states := tournaments.states_before_seating(tx, tournament.code, number)) is None:
        raise Stale
    people = {seat: each.user for seat, each in enumerate(entrants) if each.user}
    gone = {seat for seat, state in enumerate(states) if state is not EntrantState.IN}
    no_shows: set[int] = set()
    # A game of ticks has no first move to wait for. Just after an outage, nobody is online yet.
    if not tournament.terms.clock and tx.now() > uptime.read(tx).outage_at + OUTAGE_CREDIT_SECONDS:
        online = presence.online(tx)
        no_shows = {seat for seat, user in people.items() if user not in online}
    if not (gone or no_shows) and len(people) == 2:
        # Nobody sits with someone whom they have muted. Nor may muting avoid a strong opponent.
        gone = {seat for seat in people if people[1 - seat] in users.muted(tx, people[seat])}
    if gone or no_shows:
        raise _Forfeit(tuple(gone | no_shows), tuple(no_shows))


def _settle_unseated(
    tx: Transaction, code: str, number: int, score: Score, now: float, no_shows: tuple[int, ...]
) -> None:
    if tournaments.states_before_seating(tx, code, number):
        tournaments.settle(tx, code, number, score, now, no_shows=no_shows)


def _put_away_finished(tx: Transaction, user_id: str, code: str) -> None:
    for each in members.of_user(tx, user_id):
        if each.record and each.record.is_ended and each.record.tournament == code:
            members.remove(tx, user_id, each.code)
