"""Opening, entering and running tournaments, as one player asks."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from parlour.core.text import quoted
from parlour.files.records import Written
from parlour.hall.accounts.names import named
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused, Unreadable
from parlour.hall.events import Unsubscribe
from parlour.hall.exports import export_tournament
from parlour.hall.limits import throttle, try_code
from parlour.hall.moderation.standing import require_member
from parlour.hall.ratings.scoring import NEWCOMER
from parlour.hall.services import Services
from parlour.hall.session import talk
from parlour.hall.session.handle import TableHandle
from parlour.hall.tables import endings
from parlour.hall.tournaments import changes
from parlour.hall.tournaments.request import TournamentRequest, tournament_code
from parlour.hall.tournaments.standings import names
from parlour.hall.tournaments.views import (
    PublicTournament,
    TournamentSummary,
    TournamentView,
    summary_fields,
)
from parlour.store import audit, members, results, tournaments, users
from parlour.store.audit import Deed
from parlour.store.backend import Transaction
from parlour.store.tournament_records import EntrantState, Score, Tournament
from parlour.store.users import Role, fold

TOURNAMENTS_LISTED = 30


class Tournaments:
    """One player's way to tournaments: `Session.tournaments`. A code is all that one needs."""

    def __init__(self, hall: Services, caller: Caller, subscriptions: ExitStack) -> None:
        self._hall = hall
        self._caller = caller
        self._stop_following: Unsubscribe = lambda: None
        self._known: set[str] = set()
        subscriptions.callback(lambda: self._stop_following())

    # Looking

    @property
    def current(self) -> list[TournamentSummary]:
        """Those that the lobby shows, the player's own first. They are as fresh as the lobby is."""
        found = [
            self._summary(each)
            for each in self._hall.noticeboard.tournaments
            if self._is_listed(each)
        ]
        return sorted(found, key=lambda each: (each.is_ended, each.own_state is None))

    async def latest(self) -> list[TournamentSummary]:
        """Return the newest that are public or the player's own, with those that have ended."""

        def read(tx: Transaction) -> list[Tournament | None]:
            codes = tournaments.latest(tx, self._caller.user.id, TOURNAMENTS_LISTED)
            return [tournaments.find(tx, code, with_pairings=False) for code in codes]

        found = filter(None, await self._hall.database.read(read))
        listed = [self._summary(each) for each in found if self._is_listed(each)]
        return sorted(listed, key=lambda each: each.is_ended)

    async def view(self, code: str) -> TournamentView:
        """Return a tournament as it stands."""
        return self._view(await self._read(code))

    def follow(
        self, view: TournamentView, function: Callable[[TournamentView], object]
    ) -> Unsubscribe:
        """Call `function` with each new view of a tournament, and no more for any other."""
        self._stop_following()
        if self._caller.is_open:
            views = self._hall.tournament_views
            self._stop_following = views.subscribe(view.code, lambda s: function(self._view(s)))
        return self._stop_following

    async def board(self, view: TournamentView, code: str) -> TableHandle | None:
        """Return a handle on one of a tournament's tables, without coming to it."""
        with suppress(Unreadable):
            table = await self._hall.tables.find(code)
            if table and table.snapshot.record.tournament == view.code:
                return TableHandle(self._hall, self._caller, table)
        return None

    async def export(self, code: str, form: str) -> Written:
        """Return its standings as csv, FIDE's report as trf, or its games as pgn or the like."""
        hall, me, shown = self._hall, self._caller.user.id, await self._read(code)
        if form not in ("csv", "trf"):
            await hall.database.write(throttle, f"games {me}", hall.limits.game_exports, "exports")
        return await export_tournament(hall, shown, self._view(shown).name, form, me)

    # Taking part

    async def open(self, request: TournamentRequest) -> TournamentView:
        """Open a tournament, without entering it."""
        hall, caller, me = self._hall, self._caller, self._caller.user
        caller.require_open()

        def add(tx: Transaction) -> str:
            new, limits = request.build(me, hall.clock.now(), tx.now()), hall.limits
            require_member(tx, me)
            if new.name:
                talk.require_voice(tx, hall, caller)
            is_moderator = users.role(tx, me.id) is Role.MODERATOR
            most = limits.moderators_tournaments if is_moderator else limits.own_tournaments
            if tournaments.count_organised(tx, me.id) >= most:
                message = f"You have {most} tournaments open, the most allowed. Cancel one."
                raise Refused(message, code=Cause.LIMIT)
            throttle(tx, f"tournaments {me.id}", limits.new_tournaments, "new tournaments")
            tournaments.add(tx, new)
            return new.code

        self._known.add(code := await hall.database.write(add))
        return await self.view(code)

    async def join(self, code: str) -> TournamentView:
        """Enter a tournament, or come back to it."""
        me, most = self._caller.user, self._hall.limits.entered_tournaments

        def join(tx: Transaction, old: Tournament) -> Tournament:
            if old.organiser and me in users.muted(tx, old.organiser):
                raise Refused(
                    "There is no place for you in that tournament.", code=Cause.NOT_ALLOWED
                )
            if len({*tournaments.entered(tx, me.id), old.code}) > most:
                message = f"You are in {most} tournaments, the most allowed. Leave one."
                raise Refused(message, code=Cause.LIMIT)
            rating = results.rating(tx, old.terms.preset, me.id) or NEWCOMER
            return changes.enter(old, me, rating.points)

        return await self._change(code, join)

    async def leave(self, code: str) -> TournamentView:
        """Be paired no more. In a round robin by the day, that resigns the games that are left."""
        hall, me = self._hall, self._caller.user

        def leave(_: Transaction, old: Tournament) -> Tournament:
            if (number := old.number_of(me.id)) is None:
                raise Refused("You are not in that tournament.", code=Cause.NOT_NOW)
            return changes.withdraw(old, number, EntrantState.LEFT)

        view = await self._change(code, leave)
        own = await hall.database.read(members.of_user, me.id) if view.terms.is_all_at_once else ()
        for each in own:
            if each.record and each.record.tournament == view.code and not each.record.is_ended:
                with suppress(Unreadable):
                    if table := await hall.tables.find(each.code):
                        await table.change(partial(endings.leave, user=me, limits=hall.limits))
        return view

    async def say(self, code: str, text: str) -> None:
        """Speak to everyone who looks at a tournament."""
        hall, code = self._hall, await self._find(code)
        await hall.database.write(talk.say, hall, self._caller, text, code, 0)

    # What its organiser or a moderator can do

    async def start(self, code: str) -> TournamentView:
        """Start a tournament, or its next round, now."""

        def start(tx: Transaction, old: Tournament) -> Tournament:
            self._require_manager(tx, old)
            return changes.start(old, self._hall.clock.now())

        view = await self._change(code, start)
        self._hall.director.attend(view.code)
        return view

    async def cancel(self, code: str) -> TournamentView:
        """End a tournament with no winner."""

        def cancel(tx: Transaction, old: Tournament) -> Tournament:
            self._require_manager(tx, old)
            audit.add(tx, self._caller.user.name, Deed.CANCEL, old.code)
            return changes.cancel(old)

        return await self._change(code, cancel)

    async def remove(self, code: str, name: str) -> TournamentView:
        """Take a player or a bot out for good."""

        def remove(tx: Transaction, old: Tournament) -> Tournament:
            self._require_manager(tx, old)
            number = _number_of(tx, old, name)
            audit.add(tx, self._caller.user.name, Deed.WITHDRAW, names(old)[number], old.code)
            return changes.withdraw(old, number, EntrantState.REMOVED)

        return await self._change(code, remove)

    async def correct(self, code: str, game: int, score: Score) -> TournamentView:
        """Put a score on the game with this number. If it goes on, stop it. No rating changes."""
        me = self._caller.user

        def correct(tx: Transaction, old: Tournament) -> Tournament:
            is_moderator = self._require_manager(tx, old)
            if not (0 <= game < len(old.pairings) and old.pairings[game].round <= old.round):
                raise Refused("That tournament has no such game.", "game", Cause.NOT_FOUND)
            pairing, called = old.pairings[game], names(old)
            if old.number_of(me.id) in pairing.entrants and not is_moderator:
                message = "Only a moderator can correct a game of your own."
                raise Refused(message, code=Cause.NOT_ALLOWED)
            players = " and ".join(called[each] for each in pairing.entrants)
            note = f"{old.code}, round {pairing.round}: {pairing.score or 'unfinished'} to {score}"
            audit.add(tx, me.name, Deed.CORRECT, players, note)
            return changes.correct(old, game, score, self._hall.clock.now())

        view = await self._change(code, correct)
        table_code = next(each.code for each in view.games if each.number == game)
        with suppress(Unreadable):
            if table_code and (table := await self._hall.tables.find(table_code)):
                await table.change(partial(endings.stop_by_ruling, score=score))
        return view

    def _require_manager(self, tx: Transaction, tournament: Tournament) -> bool:
        """Refuse all but its organiser and moderators, and return whether this is a moderator."""
        is_moderator = users.role(tx, self._caller.user.id) is Role.MODERATOR
        if not (is_moderator or tournament.organiser == self._caller.user):
            raise Refused("Only its organiser can do that.", code=Cause.NOT_ALLOWED)
        return is_moderator

    async def _change(
        self, code: str, edit: Callable[[Transaction, Tournament], Tournament]
    ) -> TournamentView:
        hall, me, code = self._hall, self._caller.user, await self._find(code)

        def change(tx: Transaction) -> None:
            require_member(tx, me)
            if (old := tournaments.find(tx, code)) is None:
                raise Refused("That tournament cannot be read.", code=Cause.UNREADABLE)
            if (new := edit(tx, old)) != old:
                throttle(tx, f"entries {me.id}", hall.limits.tournament_changes, "changes at once")
                tournaments.save(tx, old, new)

        await hall.database.write(change)
        return await self.view(code)

    async def _read(self, code: str) -> PublicTournament:
        if (shown := await self._hall.tournament_views.read(await self._find(code))) is None:
            raise Refused("That tournament cannot be read.", code=Cause.UNREADABLE)
        return shown

    async def _find(self, typed: str) -> str:
        """Return a code as it is stored. Wrong ones count as they do for tables."""
        self._caller.require_open()
        code, hall, me = tournament_code(typed), self._hall, self._caller.user.id
        exists = partial(tournaments.exists, code=code)
        if not (
            code in self._known or await hall.database.write(try_code, me, hall.limits, exists)
        ):
            raise Refused(f"No tournament has the code {quoted(typed)}.", "code", Cause.NOT_FOUND)
        self._known.add(code)
        return code

    def _has_muted_organiser(self, tournament: Tournament) -> bool:
        organiser = tournament.organiser
        return bool(organiser and any(each.id == organiser.id for each in self._caller.muted))

    def _is_listed(self, tournament: Tournament) -> bool:
        me = self._caller.user
        if tournament.organiser == me or tournament.number_of(me.id) is not None:
            return True
        return tournament.terms.is_public and not self._has_muted_organiser(tournament)

    def _fields(self, tournament: Tournament) -> dict[str, Any]:
        shown = (
            replace(tournament, name="") if self._has_muted_organiser(tournament) else tournament
        )
        return summary_fields(shown, self._caller.user)

    def _summary(self, tournament: Tournament) -> TournamentSummary:
        return TournamentSummary(**self._fields(tournament))

    def _view(self, shown: PublicTournament) -> TournamentView:
        tournament, caller = shown.tournament, self._caller
        number, muted = tournament.number_of(caller.user.id), {each.id for each in caller.muted}
        own = None if number is None else tournament.entrants[number]
        is_in = own is not None and own.state is EntrantState.IN
        return TournamentView(
            **self._fields(tournament),
            standings=shown.standings,
            games=shown.games,
            chat=[line for line in shown.chat if line.user.id not in muted],
            may_enter=not (is_in or changes.why_closed(tournament, own)),
            may_manage=caller.role is Role.MODERATOR or tournament.organiser == caller.user,
        )


def _number_of(tx: Transaction, tournament: Tournament, name: str) -> int:
    called = [fold(each) for each in names(tournament)]
    if fold(name) not in called:
        raise Refused(f"{named(tx, name).name} is not in that tournament.", "name", Cause.NOT_FOUND)
    return called.index(fold(name))
