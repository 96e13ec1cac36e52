"""One player's hold on one table. Every command is checked here against who they are."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from parlour.bots.strategy import Advice, Forecast
from parlour.core.match import Match, new_match_id
from parlour.core.options import layouts
from parlour.core.player import Level
from parlour.hall.caller import Caller
from parlour.hall.compute.pools import ComputeFailed
from parlour.hall.errors import Cause, Refused, Stale
from parlour.hall.events import Unsubscribe
from parlour.hall.services import Services
from parlour.hall.session import talk
from parlour.hall.tables import endings, invitations, logs, offers, playing, premoves, seating
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.permissions import Action, Situation, Viewer
from parlour.hall.tables.rated_positions import states_of
from parlour.hall.tables.request import TableRequest
from parlour.hall.tables.views import TableView
from parlour.store.backend import Unavailable
from parlour.store.records import Aid, Ending, Event, OfferKind, Revision, Status
from parlour.store.users import User

_TOO_LATE = "Your time ran out before that move."


class TableHandle:
    """One player's hold on a table. Commands raise `Refused`, `IllegalMove` or `Unavailable`."""

    def __init__(self, hall: Services, caller: Caller, table: LiveTable) -> None:
        self.code = table.code
        self.is_used = True
        """False while it has only been restored, and the game may be another terminal's."""
        self._hall = hall
        self._caller = caller
        self._user = caller.user
        self._table = table
        self._hint: tuple[Revision, asyncio.Task[Advice]] | None = None

    # Looking

    @property
    def view(self) -> TableView:
        """The table as last stored, and as this player may know it."""
        table, caller = self._table, self._caller
        return table.view(Viewer.of(caller, table.snapshot.record), caller.muted)

    @property
    def moves(self) -> Sequence[str]:
        """The log that leads to `view`, as this player may know it."""
        return self._table.log(next(iter(self.view.own_seats), None))

    def subscribe(self, function: Callable[[TableView], object]) -> Unsubscribe:
        """Call `function` with each new view."""

        def on_premove(seats: Collection[int]) -> None:
            if any(seat in seats for seat in self.view.own_seats):
                function(self.view)

        stops = (
            self._table.changed.add(lambda _: function(self.view)),
            self._table.premoved.add(on_premove),
        )
        return lambda: [stop() for stop in stops]

    async def match(self) -> Match[Any]:
        """Return a copy of the match, to save or replay. Any secrets in it count as help.

        In a game of deals it has none, since it stops where the last deal ended.
        """
        now = self._require(Action.EXPORT)
        if now.game.hides_by_the_deal:
            return logs.open_part(await self._table.match())
        if now.game.has_secrets and not now.record.is_ended:
            await self._do(Action.EXPORT, lambda d, _: d.set(aids=d.record.aids | {Aid.EXPORT}))
        return await self._table.match()

    async def forecast(self) -> Forecast | None:
        """Return each seat's chance of winning, in a game that can say."""
        tables, now = self._hall.tables, self._table.snapshot
        forecast = await tables.forecasts.of(self._table)
        users = self._caller.user_ids
        if forecast and await tables.rated_positions.include(users, now.game, [now.state]):
            return None
        return forecast

    async def say(self, text: str) -> None:
        """Speak to everyone at the table."""
        hall, ply = self._hall, self._table.snapshot.record.ply
        await hall.database.write(talk.say, hall, self._caller, text, self.code, ply)

    # Before the game

    async def seat_guest(self, guest: User) -> None:
        """Let someone who has logged in at this keyboard take a seat, or play theirs from here."""
        if guest not in self._caller.guests:
            raise Refused(f"{guest.name} has not logged in at this keyboard.")
        limits = self._hall.limits
        await self._do(Action.SEAT_GUEST, lambda d, _: seating.sit(d, guest, limits, self._user))

    async def add_bot(self, level: Level) -> None:
        """Give an open seat to a bot."""
        await self._do(Action.ADD_BOT, lambda draft, _: seating.add_bot(draft, level))

    async def start(self, revision: Revision | None = None) -> None:
        """Begin the game, if its board is still the one of `revision`."""
        await self._do(Action.START, lambda draft, _: seating.start(draft), revision)

    async def invite(self, name: str) -> User:
        """Put the table in another player's lobby, to sit at or to watch."""
        self._require(Action.INVITE)
        hall, user = self._hall, await self._hall.accounts.find(name)
        await hall.database.write(invitations.invite, self._user, user, self.code, hall.limits)
        return user

    async def partner(self, name: str) -> None:
        """Join another player's team. One who is not at the table is invited into this one's."""
        self._require(Action.PARTNER)
        other, limits = await self._hall.accounts.find(name), self._hall.limits
        await self._do(Action.PARTNER, lambda d, _: seating.partner(d, self._user, other, limits))

    async def propose(self, board: object) -> None:
        """Put a board on the table for all to see: a built-in one's name, or one's own."""
        now = self._require(Action.PROPOSE)
        layout = layouts(now.game.options)[0]
        replaced = () if board == layout.default else layout.shaped_by
        kept = {key: value for key, value in now.record.asked.items() if key not in replaced}
        rules: Mapping[str, Any] = {**kept, layout.key: board}
        request = TableRequest(
            preset=now.record.preset, seats=[None] * now.game.players, rules=rules
        )
        match = await request.prepare_match(self._hall.compute, self._user.id)
        match = await talk.fit_to_show(self._hall, self._caller, match)
        await self._do(Action.PROPOSE, lambda d, _: seating.propose(d, self._user, rules, match))

    # Moves

    async def play(self, seat: int, move: str, revision: Revision, note: str = "") -> None:
        """Make a move, if the match is still at the `revision` that the player was looking at.

        A `note` is said to the table with it.
        """
        is_late = False

        def play(draft: Draft, now: Situation) -> None:
            nonlocal is_late
            if seat not in now.to_play or now.game.timed:
                raise Refused("That is not your seat's move.", code=Cause.NOT_YOUR_TURN)
            is_late = not self._move(draft, seat, move)
            if note:
                said = self._hall, self._caller, note, self.code, draft.match.ply
                draft.effects.append(lambda tx: talk.say(tx, *said))

        await self._do(Action.MOVE, play, revision)
        if is_late:
            raise Refused(_TOO_LATE, code=Cause.NOT_NOW)

    async def premove(self, text: str | None) -> None:
        """Hold a move, as it was typed, for this keyboard's next turn, or with None drop it.

        If that turn has come meanwhile, it is an ordinary move.
        """
        is_late = False

        def premove(draft: Draft) -> None:
            nonlocal is_late
            now, is_late = self._situation(draft), False
            if text is None:
                premoves.drop(draft, now.viewer.seats)
            elif now.allows(Action.MOVE) and not now.game.timed:
                is_late = not self._move(draft, now.to_play[0], text)
            else:
                now.require(Action.PREMOVE)
                premoves.hold(draft, now.own, text)

        await self._table.change(premove)
        self.is_used = True
        if is_late:
            raise Refused(_TOO_LATE, code=Cause.NOT_NOW)

    def steer(self, seat: int, move: str) -> None:
        """Ask for a move on one of the coming ticks."""
        now = self._require(Action.MOVE)
        if seat not in now.viewer.seats:
            raise Refused("That is not your seat.", code=Cause.NOT_ALLOWED)
        if seat in now.to_play:
            now.game.check_move(now.state, seat, move)
            self._hall.tables.steer(self._table, seat, move)

    async def set_autopilot(self, seat: int, level: Level | None) -> None:
        """Hand a seat to a bot, or with None take it back."""
        if seat not in self._require(Action.AUTOPILOT).viewer.seats:
            raise Refused("That is not your seat.", code=Cause.NOT_ALLOWED)
        await self._do(Action.AUTOPILOT, lambda d, _: playing.set_autopilot(d, seat, level))

    async def switch_auto_move(self) -> None:
        """Have the player's move made without asking whenever there is only one, or stop that."""
        await self._do(Action.AUTO_MOVE, lambda d, now: playing.switch_auto_move(d, now.own[0]))

    async def hint(self) -> Advice:
        """Return the expert's move for this keyboard's turn, and tell the table of it."""
        now, users = self._require(Action.HINT), self._caller.user_ids
        states = states_of(await self._table.match())
        await self._hall.tables.rated_positions.refuse(users, now.game, states)
        await self._do(
            Action.HINT,
            lambda d, now: d.announce(Event.HINTED, now.record.names[now.to_play[0]], Aid.HINT),
            now.record.revision,
        )
        # A held key must not queue up searches in front of everybody's bots.
        if self._hint is None or self._hint[0] != now.record.revision:
            seat, game = now.to_play[0], now.game
            state = game.redact(now.state, seat)
            search = self._hall.compute.advise(
                game, state, seat, Level.EXPERT, self._user.id, is_hint=True
            )
            self._hint = now.record.revision, self._hall.tasks.start(search)
        try:
            return await asyncio.shield(self._hint[1])
        except ComputeFailed:
            self._hint = None
            raise

    # Offers

    async def undo(self) -> None:
        """Take back this keyboard's last move, once other people agree, or agree to theirs."""
        await self._do(Action.UNDO, lambda draft, now: offers.undo(draft, now.own))

    async def draw(self) -> None:
        """Offer a draw, accept one, or call one against a player who has gone."""

        def draw(draft: Draft, now: Situation) -> None:
            if now.forfeited and not now.is_asked(OfferKind.DRAW):
                endings.draw(draft, Ending.ABANDONED)
            else:
                offers.draw(draft, now.own)

        await self._do(Action.DRAW, draw)

    async def accept(self, revision: Revision) -> None:
        """Agree to the offer that stood at `revision`."""
        await self._do(Action.ANSWER, lambda draft, now: offers.accept(draft, now.own), revision)

    async def decline(self) -> None:
        """Turn down an invitation to this table, or else the offer that stands."""
        if self.view.is_invited:
            await self._table.change(lambda draft: seating.decline(draft, self._user))
        else:
            await self._do(Action.ANSWER, lambda draft, now: offers.decline(draft, now.own))

    # Stopping

    async def pause(self) -> None:
        """Stop the game until anyone who is still playing resumes it."""
        await self._do(Action.PAUSE, lambda d, _: playing.pause(d, Event.PAUSED, self._user.name))

    async def resume(self) -> None:
        """Go on with a paused game."""
        await self._do(Action.RESUME, lambda draft, _: playing.resume(draft))

    async def look_away(self) -> None:
        """Pause a game that cannot be left alone, if nobody at another keyboard is playing it."""
        if self.is_used and self._table.snapshot.game.pauses_unattended:
            with suppress(Refused, Unavailable):
                await self._table.change(lambda draft: playing.look_away(draft, self._user))

    async def stand_up(self) -> None:
        """Give up a seat, unless the game has begun."""
        limits = self._hall.limits
        await self._do(Action.LEAVE, lambda draft, _: endings.leave(draft, self._user, limits))

    async def abort(self) -> None:
        """End the game with no result, or withdraw from one that has not begun."""

        def abort(draft: Draft, now: Situation) -> None:
            if now.record.status is Status.WAITING:
                endings.leave(draft, self._user, self._hall.limits)
            else:
                endings.abort(draft, next(iter(now.own), None), self._hall.limits)

        await self._do(Action.ABORT, abort)

    async def resign(self) -> None:
        """Give up the player's own seat, or else a guest's."""

        def resign(draft: Draft, now: Situation) -> None:
            mine = now.record.seat_of(self._user.id)
            endings.resign(draft, mine if mine in now.own else now.own[0], self._hall.limits)

        await self._do(Action.RESIGN, resign)

    async def claim(self) -> None:
        """Take out of the game whoever has been gone too long."""
        await self._do(Action.CLAIM, lambda draft, now: endings.claim(draft, now.forfeited))

    async def before_last_move(self) -> Match[Any]:
        """Return a finished game against bots as it stood before this keyboard's last move.

        A result stands once it is stored, so taking that move back means a new table.
        """
        seats, match = self._require(Action.TRY_AGAIN).viewer.seats, await self._table.match()
        match.rewind(offers.undo_point(match, seats)[1])
        match.id = new_match_id()
        return match

    # Who may do what

    def require(self, action: Action) -> None:
        """Raise `Refused`, with the cause, unless the player may do this now."""
        self._require(action)

    def _situation(self, draft: Draft | None = None) -> Situation:
        self._caller.require_open()
        snapshot = self._table.snapshot
        record = draft.record if draft else snapshot.record
        viewer, now = Viewer.of(self._caller, record), self._hall.clock.now()
        return Situation(record, snapshot.game, snapshot.state, snapshot.attendance, viewer, now)

    def _require(self, action: Action, draft: Draft | None = None) -> Situation:
        situation = self._situation(draft)
        situation.require(action)
        self.is_used = self.is_used or action is not Action.EXPORT
        return situation

    async def _do(
        self,
        action: Action,
        edit: Callable[[Draft, Situation], object],
        revision: Revision | None = None,
    ) -> None:
        def checked(draft: Draft) -> None:
            if revision not in (None, draft.record.revision) and not draft.record.is_ended:
                raise Stale
            edit(draft, self._require(action, draft))

        await self._table.change(checked)

    def _move(self, draft: Draft, seat: int, text: str) -> bool:
        stalled = self._hall.stalls.between(draft.record.turn_began_at, draft.moment.now)
        return playing.move(draft, seat, text, lag=self._caller.lag, stalled=stalled)
