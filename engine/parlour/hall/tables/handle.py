"""One visitor's place at one table. Every command is checked here against who they are."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from parlour.bots.strategy import Advice, Forecast
from parlour.core.game import TimedGame
from parlour.core.match import Match, new_match_id
from parlour.core.options import Layout
from parlour.core.player import Level
from parlour.hall.compute.pools import ComputeFailed
from parlour.hall.errors import Refused
from parlour.hall.events import Unsubscribe
from parlour.hall.limits import throttle
from parlour.hall.tables import opening, playing, seating
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.snapshot import Snapshot
from parlour.store import members
from parlour.store.backend import Transaction, Unavailable
from parlour.store.records import Revision, Status, TableRecord
from parlour.store.users import User

if TYPE_CHECKING:
    from parlour.hall.session import Session


class TableHandle:
    """Got from a `Session`. Commands raise `Refused`, `IllegalMove` or `Unavailable`."""

    def __init__(self, session: "Session", table: LiveTable) -> None:
        self.code = table.code
        self._session = session
        self._hall = session.hall
        self._user = session.user
        self._table = table
        self._hint: tuple[Revision, asyncio.Task[Advice]] | None = None
        self._seats: tuple[int, ...] = ()
        self._seats_for: object = None
        self.is_used = True
        """False while it has only been restored, and the game may be another terminal's."""

    # Looking

    @property
    def snapshot(self) -> Snapshot:
        """The table as last stored."""
        return self._table.snapshot

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that this keyboard plays: its user's, and its guests'."""
        # A screen asks dozens of times for each frame.
        record, guests = self._table.snapshot.record, self._session.guests
        if self._seats_for != (record.seats, guests):
            self._seats_for, self._seats = (record.seats, list(guests)), self._own_seats(record)
        return self._seats

    @property
    def may_start(self) -> bool:
        """Whether this visitor is the host, or is seated and stands in for an absent one."""
        host = self.snapshot.record.host
        is_absent = host not in self._hall.presence.online
        return host == self._user.id or (is_absent and bool(self.seats))

    def subscribe(self, function: Callable[[Snapshot], object]) -> Unsubscribe:
        """Call `function` with each new snapshot."""
        return self._table.changed.add(function)

    async def match(self) -> Match[Any]:
        """Return a copy of the match, to save or replay."""
        return await self._table.match()

    async def forecast(self) -> Forecast | None:
        """Return each seat's chance of winning, in a game that can say."""
        return await self._hall.tables.forecast(self._table)

    # Before the game

    async def seat_guest(self, guest: User) -> None:
        """Let someone who has logged in at this keyboard take a seat, or play theirs from here."""
        if guest not in self._session.guests:
            raise Refused(f"{guest.name} has not logged in at this keyboard.")
        await self._change(lambda d: seating.sit(d, guest, self._hall.limits, self._user))

    async def add_bot(self, level: Level) -> None:
        """Give an open seat to a bot."""
        self._require_host()
        await self._change(lambda draft: seating.add_bot(draft, level))

    async def start(self, epoch: int) -> None:
        """Begin the game, if its board is still the one of `epoch`."""
        self._require_host()
        await self._change(lambda draft: seating.start(draft, epoch))

    async def invite(self, name: str) -> User:
        """Put the table in another player's lobby, to sit at or to watch."""
        if not self._require_part(self.snapshot.record).is_ended:
            user = await self._hall.accounts.find(name)

            def invite(tx: Transaction) -> None:
                me = self._user.id
                throttle(tx, f"invite {me}", self._hall.limits.invitations, "invitations", "name")
                members.invite(tx, user.id, self.code, by=me)

            await self._hall.database.write(invite)
            return user
        raise Refused("The game is over.")

    async def propose(self, board: object) -> None:
        """Put a board on the table for all to see: a built-in one's name, or one's own."""
        record, game = self._require_part(self.snapshot.record), self.snapshot.game
        layout = next((option for option in game.options if isinstance(option, Layout)), None)
        if layout is None:
            raise Refused("This game has no boards to choose from.")
        replaced = () if board == layout.default else layout.shaped_by
        kept = {key: value for key, value in record.asked.items() if key not in replaced}
        rules: Mapping[str, Any] = {**kept, layout.key: board}
        match = await asyncio.to_thread(opening.build_match, record.preset, game.players, rules)
        await self._change(lambda draft: seating.propose(draft, self._user, rules, match))

    # During the game

    async def play(self, seat: int, move: str, mark: Revision) -> None:
        """Make a move, if the match is still at the `mark` that the player was looking at."""
        await self._change(lambda draft: playing.move(draft, seat, move, mark), seat)

    def steer(self, seat: int, move: str) -> None:
        """Ask for a move on one of the coming ticks."""
        now = self.snapshot
        self._require_seat(now.record, seat)
        if seat in now.record.to_move and move in now.game.moves(now.state, seat):
            self._hall.tables.steer(self._table, seat, move)

    async def set_autopilot(self, seat: int, level: Level | None) -> None:
        """Hand a seat to a bot, or with None take it back."""
        await self._change(lambda draft: playing.set_autopilot(draft, seat, level), seat)

    async def pause(self) -> None:
        """Stop the game until any seated player resumes it."""
        news = f"{self._user.name} paused the game"
        await self._change(lambda d: playing.pause(d, self._own_seats(d.record), news))

    async def resume(self) -> None:
        """Go on with a paused game."""
        await self._change(playing.resume)

    async def look_away(self) -> None:
        """Pause a game on a clock, if nobody at another keyboard is playing it."""
        if self.is_used and isinstance(self.snapshot.game, TimedGame):
            with suppress(Refused, Unavailable):
                await self._change(lambda d: playing.look_away(d, self._user))

    async def hint(self) -> Advice:
        """Return the expert's move for this keyboard's turn. The game is then unrated."""
        now = self.snapshot
        seat = next((each for each in now.record.to_move if each in self.seats), None)
        if isinstance(now.game, TimedGame) or seat is None:
            raise Refused("A hint is for your own turn, in a game with turns.")
        if len(now.game.moves(now.state, seat)) == 1:
            raise Refused("There is nothing to decide just now.")
        await self._change(lambda draft: playing.note_hint(draft, seat, now.record.revision), seat)
        # A held key must not queue up searches in front of everybody's bots.
        if self._hint is None or self._hint[0] != now.record.revision:
            compute = self._hall.compute
            search = compute.advise(now.game, now.state, seat, Level.EXPERT, self.code)
            self._hint = now.record.revision, self._hall.tasks.start(search)
        try:
            return await asyncio.shield(self._hint[1])
        except ComputeFailed:
            self._hint = None
            raise

    async def undo(self) -> None:
        """Take back this keyboard's last move: at once against bots, and else with consent."""
        await self._change(lambda draft: playing.ask_undo(draft, self._own_seats(draft.record)))

    async def answer_undo(self, agree: bool, mark: Revision) -> None:
        """Answer another player's request for an undo."""
        await self._change(lambda d: playing.answer_undo(d, self._own_seats(d.record), agree, mark))

    async def say(self, text: str) -> None:
        """Speak to everyone at the table."""
        self._session.require_open()
        await self._hall.lobby.say(self._user, text, self.code, self.snapshot.record.ply)

    # Afterwards

    async def before_last_move(self) -> Match[Any]:
        """Return a finished game against bots as it stood before this keyboard's last move.

        A result stands once it is stored, so taking that move back means a new table.
        """
        record, match = self.snapshot.record, await self.match()
        if any(seat.user for n, seat in enumerate(record.seats) if n not in self.seats):
            raise Refused("The result stands. Replay the game to go on from an earlier move.")
        match.rewind(playing.undo_point(match, self.seats)[1])
        match.id = new_match_id()
        return match

    async def rematch(self) -> "TableHandle":
        """Open the next game for the same players, or join it if one of them already has."""
        record = self._require_part(self.snapshot.record)
        if record.status is not Status.OVER:
            raise Refused("Finish this game first.")
        if record.rematch:
            tab = await self._session.join(record.rematch)
            if not tab.snapshot.record.is_ended:
                return tab
            await tab.close()
        tab = await self._session.host(opening.rematch_plan(record))

        def announce(draft: Draft) -> None:
            if draft.record.rematch == record.rematch:
                draft.set(rematch=tab.code, news=f"{self._user.name} wants a rematch")

        await self._change(announce)
        if (agreed := self.snapshot.record.rematch) and agreed != tab.code:
            await tab.leave()  # Two asked at the same instant, and the other was first.
            return await self._session.join(agreed)
        return tab

    async def close(self) -> None:
        """Put the tab away. A player stays in the game, and a result counts as seen."""
        await self.look_away()
        await self._put_away()

    async def leave(self) -> None:
        """Give up this user's seat for good, and put the tab away."""
        self._session.require_open()
        await self._table.change(lambda draft: playing.leave(draft, self._user))
        await self._put_away()

    async def _put_away(self) -> None:
        record, me = self.snapshot.record, self._user.id
        stays = not record.is_ended and self._has_part(record)
        close = members.close_tab if stays else members.remove

        def put_away(tx: Transaction) -> None:
            # Guests' tabs go too, or they would pile up unseen until no more were allowed.
            for user_id in (me, *(s.user for s in record.seats if s.user and s.keyboard == me)):
                close(tx, user_id, self.code)

        await self._hall.database.write(put_away)
        self._session.tabs.pop(self.code, None)

    # Who may do what

    def _own_seats(self, record: TableRecord) -> tuple[int, ...]:
        me, guests = self._user.id, {guest.id for guest in self._session.guests}
        return tuple(
            number
            for number, seat in enumerate(record.seats)
            if seat.user == me or (seat.user in guests and seat.keyboard == me)
        )

    def _has_part(self, record: TableRecord) -> bool:
        return bool(self._own_seats(record)) or record.host == self._user.id

    def _require_part(self, record: TableRecord) -> TableRecord:
        self._session.require_open()
        if not self._has_part(record):
            raise Refused("You are only watching this game.")
        self.is_used = True
        return record

    def _require_seat(self, record: TableRecord, seat: int) -> None:
        if seat not in self._own_seats(self._require_part(record)):
            raise Refused("That is not your seat.")

    def _require_host(self) -> None:
        if not self.may_start:
            raise Refused("Only the host can do that.")

    async def _change(self, edit: Callable[[Draft], object], seat: int | None = None) -> None:
        def checked(draft: Draft) -> None:
            self._require_part(draft.record)
            if seat is not None:
                self._require_seat(draft.record, seat)
            edit(draft)

        await self._table.change(checked)
