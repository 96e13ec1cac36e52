"""Starting a game: at a new table, with whoever fits, against someone by name, or once more."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from parlour.core.match import Match
from parlour.core.text import listed, quoted
from parlour.core.time_control import TimeControl
from parlour.games.catalog import find_preset
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused, Stale, Unreadable
from parlour.hall.limits import throttle
from parlour.hall.ratings import levels
from parlour.hall.ratings.scoring import NEWCOMER
from parlour.hall.services import Services
from parlour.hall.session import talk
from parlour.hall.session.handle import TableHandle
from parlour.hall.session.own_tables import OwnTables
from parlour.hall.tables import opening, seating
from parlour.hall.tables.draft import Draft, seek_key
from parlour.hall.tables.permissions import Action
from parlour.hall.tables.request import EngineName, First, TableRequest
from parlour.store import members, results, tables, users
from parlour.store.backend import Transaction
from parlour.store.members import TableRole
from parlour.store.records import Event, Pace, TableRecord
from parlour.store.users import User

_SEEK_TRIES = 40


class Matchmaker:
    """One player's ways to start a game: `Session.start`. Each returns a handle."""

    def __init__(self, hall: Services, caller: Caller, own: OwnTables) -> None:
        self._hall = hall
        self._caller = caller
        self._own = own

    def engines(self, preset: str) -> list[EngineName]:
        """Return the host's engines that play a preset."""
        engines = self._hall.config.all_engines
        return [EngineName(name) for name, engine in engines.items() if engine.plays(preset)]

    async def table(self, request: TableRequest) -> TableHandle:
        """Open a table for a new game."""
        return await self._add(await self._draft(request))

    async def challenge(self, name: str, request: TableRequest) -> TableHandle:
        """Open a table whose first open seat is kept for one person, online or not."""
        rival, seats = await self._hall.accounts.find(name), list(request.seats)
        if rival == self._caller.user:
            raise Refused("That is you. Name another player.", "name")
        if None not in seats:
            raise Refused(f"That leaves no seat for {rival.name}.", "players")
        seats[seats.index(None)] = rival
        return await self.table(replace(request, seats=seats, is_challenge=True))

    async def seek(
        self, preset: str, clock: TimeControl | None, is_rated: bool, pace: Pace = Pace.NORMAL
    ) -> TableHandle:
        """Take the fitting offer that is nearest in rating, or else leave one."""
        key = seek_key(preset, clock, is_rated)
        request = TableRequest(
            preset=preset,
            seats=[self._caller.user, *[None] * (find_preset(preset).seats_sought - 1)],
            clock=clock,
            is_rated=is_rated,
            first=First.RANDOM,
            is_public=True,
            pace=pace,
        )
        for _ in range(_SEEK_TRIES):
            with suppress(Stale):  # Somebody else took or left an offer meanwhile.
                return await self._seek(key, request)
        raise Refused("Too many are seeking that game just now. Try again.", code=Cause.LIMIT)

    async def from_save(self, match: Match[Any], pace: Pace = Pace.NORMAL) -> TableHandle:
        """Go on from a saved match, at its own table if that would still be saved the same."""
        database = self._hall.database
        for each in await database.read(members.of_user, self._caller.user.id):
            record, is_player = each.record, each.role is TableRole.PLAYER
            if record and is_player and not record.is_ended and record.match_id == match.id:
                may_fit = record.ply == match.ply or match.game.hides_by_the_deal
                table = await self._hall.tables.find(record.code) if may_fit else None
                if table and _is_saved_as(await table.match(), match):
                    return await self._own.join(record.code)
        found = await database.read(lambda tx: [users.find(tx, name) for name in match.names])
        match = await talk.fit_to_show(self._hall, self._caller, match)
        draft = self._opener().loaded(match.branch(), [*filter(None, found)], pace)
        if thousands := match.ply // 1000:
            name, rate = f"loads {self._caller.user.id}", self._hall.limits.long_loads
            await database.write(throttle, name, rate, "long games", goes=thousands)
        return await self._add(draft)

    async def rematch(self, finished: TableHandle) -> TableHandle:
        """Open the next game for the same players, or join it if one of them already has."""
        if (table := await self._hall.tables.find(finished.code)) is None:
            raise Unreadable
        finished.require(Action.REMATCH)
        record = table.snapshot.record
        if record.rematch:
            if not (await self._own.look(record.rematch)).view.is_ended:
                return await self._own.join(record.rematch)
            await self._own.close(record.rematch)
        handle = await self.table(opening.rematch_request(record, table.snapshot.ranks or ()))

        def announce(draft: Draft) -> None:
            if draft.record.rematch == record.rematch:
                draft.set(rematch=handle.code)
                draft.announce(Event.ASKED_REMATCH, self._caller.user.name)

        await table.change(announce)
        if (agreed := table.snapshot.record.rematch) and agreed != handle.code:
            await self._own.leave(handle.code)  # Two asked at once, and the other was first.
            return await self._own.join(agreed)
        return handle

    async def next_level(self, finished: TableHandle) -> TableHandle:
        """Open the same game again, against bots of the next level."""
        if (table := await self._hall.tables.find(finished.code)) is None:
            raise Unreadable
        finished.require(Action.NEXT_LEVEL)
        record = table.snapshot.record
        again = opening.rematch_request(record, table.snapshot.ranks or ())
        seats = [self._caller.user if s.user else levels.next_level(record) for s in record.seats]
        return await self.table(replace(again, seats=seats, first=First.ME, series=()))

    async def _seek(self, key: str, request: TableRequest) -> TableHandle:
        me, hall = self._caller.user, self._hall
        fitting = await hall.database.read(self._fitting, key, request.preset)
        if not fitting:

            def require_still_none(tx: Transaction) -> None:
                if any(each.code != draft.record.code for each in self._fitting(tx, key, "")):
                    raise Stale

            draft = await self._draft(request)
            draft.effects.append(require_still_none)
            return await self._add(draft)

        def sit(draft: Draft) -> None:
            if draft.record.fits_seek != key:
                raise Stale
            seating.sit(draft, me, hall.limits)

        try:
            table = await hall.tables.find(fitting[0].code)
        except Unreadable:
            table = None
        if table is None:
            raise Stale
        await table.change(sit)
        return self._own.hold(table)

    def _fitting(self, tx: Transaction, key: str, preset: str) -> Sequence[TableRecord]:
        """Return the offers that the player could take, the best first, and then their own."""
        me, unreadable = self._caller.user.id, self._hall.tables.unreadable
        points = (results.rating(tx, preset, me) or NEWCOMER).points
        shunned = users.shunned(tx, me)

        def distance(record: TableRecord) -> tuple[bool, int]:
            rating = next(seat.rating for seat in record.seats if seat.user)
            return record.seat_of(me) is not None, abs((rating or NEWCOMER.points) - points)

        def is_open_to_me(record: TableRecord) -> bool:
            people = record.host, *(seat.user for seat in record.seats)
            return record.code not in unreadable and shunned.isdisjoint(people)

        return sorted(filter(is_open_to_me, tables.fitting(tx, key)), key=distance)

    def _opener(self) -> opening.Opener:
        self._caller.require_open()
        return opening.Opener(self._caller, self._hall.limits, self._hall.clock.moment())

    async def _draft(self, request: TableRequest) -> Draft:
        me, seats = self._caller.user, request.seats
        people = (each for each in seats if isinstance(each, User | None))
        is_offer = any(each not in (me, *self._caller.guests) for each in people)
        await self._hall.database.read(
            self._opener().require_room, is_offer=is_offer, is_for_bots=me not in seats
        )
        match = await request.prepare_match(self._hall.compute, me.id)
        for name in (each.name for each in request.seats if isinstance(each, EngineName)):
            engine = self._hall.config.all_engines.get(name)
            if not (engine and engine.plays(request.preset, match.game)):
                others = (each.name for each in self.engines(request.preset) if each.name != name)
                choices = listed(["1 to 8", *others], "or")
                raise Refused(f"No bot {quoted(name)} plays this. Choose {choices}.", "players")
        return self._opener().new(request, await talk.fit_to_show(self._hall, self._caller, match))

    async def _add(self, draft: Draft) -> TableHandle:
        return self._own.hold(await self._hall.tables.add(draft))


def _is_saved_as(live: Match[Any], saved: Match[Any]) -> bool:
    """A table's save holds only the deals that have ended, though loading it may deal again."""
    return live.moves == saved.moves or (
        live.game.hides_by_the_deal and live.moves[: live.open_ply] == saved.moves[: saved.open_ply]
    )
