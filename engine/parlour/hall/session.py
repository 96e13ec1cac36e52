"""One user's stay in the hall, from logging in to logging out."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from parlour.core.errors import IllegalMove, RuleError
from parlour.core.match import Match
from parlour.core.text import quoted
from parlour.hall.errors import Refused
from parlour.hall.events import Listeners
from parlour.hall.library.library import Library
from parlour.hall.limits import throttle
from parlour.hall.tables import opening, seating
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.handle import TableHandle
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.opening import Party, TableRequest
from parlour.hall.tasks import Refresher
from parlour.store import members, tables, throttles, users
from parlour.store.backend import Transaction
from parlour.store.members import Membership, TableRole
from parlour.store.records import Pace
from parlour.store.users import User, fold

if TYPE_CHECKING:
    from parlour.hall.hall import Hall

log = logging.getLogger(__name__)


class Session:
    """Got from `Hall.enter`. All that it does is done as its user, or as their guests."""

    def __init__(self, hall: "Hall", user: User, address: str | None) -> None:
        self.hall = hall
        self.user = user
        self.guests: list[User] = []
        """Others who have logged in at this keyboard. That lasts only as long as the session."""
        self.tabs: dict[str, TableHandle] = {}
        self.library = Library(hall.database, hall.limits, hall.compute, user)
        self.tables: list[Membership] = []
        self.muted: frozenset[User] = frozenset()
        self.settings: Mapping[str, object] = {}
        self.is_open = True
        """False once the user has logged out, or their account has been removed."""
        self.changed: Listeners[[]] = Listeners()
        """Told when `tables`, `muted` or `is_open` may have changed."""
        self._address = address
        self._ticket = ""
        self._refresher = Refresher(hall.tasks, self.refresh, gap=0.2)
        self._subscriptions = ExitStack()
        self._followed: set[str] = set()

    async def begin(self) -> None:
        """Show the user as online, and read what is theirs."""
        self._follow()
        await self.refresh()
        self.require_open()
        self._ticket = await self.hall.presence.arrive(self.user)

    async def refresh(self) -> None:
        """Read the user's tables, mutes and settings again."""
        user = self.user
        settings, self.tables, self.muted = await self.hall.database.read(
            lambda tx: (
                users.settings(tx, user),
                members.of_user(tx, user.id),
                users.muted(tx, user),
            )
        )
        self.settings = settings or {}
        self.is_open = self.is_open and settings is not None
        self._follow()
        self.changed.tell()

    async def close(self) -> None:
        """Log out. Seats and tabs stay as they are, for the next session."""
        await self.hall.tasks.finish(self._close())

    def require_open(self) -> None:
        """Refuse once the session has ended."""
        if not self.is_open:
            raise Refused("You are no longer logged in.")

    # Tables

    async def restore(self) -> list[TableHandle]:
        """Open every tab that was open before."""
        for code in [each.record.code for each in self.tables if each.has_tab]:
            try:
                if code not in self.tabs and (table := await self.hall.tables.find(code)):
                    self._open(table).is_used = False
            except (RuleError, IllegalMove):
                log.exception("A table cannot be restored")
        return list(self.tabs.values())

    async def host(self, plan: TableRequest) -> TableHandle:
        """Open a table for a new game."""
        match = await asyncio.to_thread(
            opening.build_match, plan.preset, len(plan.seats), plan.rules
        )
        return await self._add(opening.draft_new(self._party(), plan, match))

    async def load(self, match: Match[Any], pace: Pace = Pace.NORMAL) -> TableHandle:
        """Go on from a saved match, at its own table if that still stands at the same move."""
        await self.refresh()
        for record in [each.record for each in self.tables if each.role is TableRole.PLAYER]:
            if (record.match_id, record.ply) == (match.id, match.ply) and not record.is_ended:
                table = await self.hall.tables.find(record.code)
                if table and (await table.match()).moves == match.moves:
                    return await self.join(record.code)
        found = await self.hall.database.read(lambda tx: [users.find(tx, n) for n in match.names])
        known = [user for user in found if user]
        return await self._add(opening.draft_loaded(self._party(), match.branch(), known, pace))

    async def join(self, code: str) -> TableHandle:
        """Take a seat at a table, return to it, or watch it. Its code is all that is needed."""
        table, user, limits = await self._find(code), self.user, self.hall.limits

        def sit(draft: Draft) -> None:
            if seating.free_seat(draft.record, user) is not None:
                seating.sit(draft, user, limits)

        await table.change(sit)
        role = (
            TableRole.WATCHER
            if table.snapshot.record.seat_of(user.id) is None
            else TableRole.PLAYER
        )
        await self.hall.database.write(seating.enrol, user, table.code, role, limits)
        return self._open(table)

    async def match_at(self, code: str) -> Match[Any]:
        """Return a copy of the match at a public table, or at one of the user's own."""
        table = await self._find(code)
        await self.refresh()
        record = table.snapshot.record
        is_member = any(each.record.code == record.code for each in self.tables)
        if not (record.is_public or is_member or record.seat_of(self.user.id) is not None):
            raise Refused("That table is private. Join it first.")
        return await table.match()

    async def dismiss(self, code: str) -> None:
        """Turn down an invitation, or take a result off the user's list."""
        await self.refresh()
        for each in [each for each in self.tables if each.record.code == code]:
            if each.record.is_ended:
                await self.hall.database.write(members.remove, self.user.id, code)
            elif each.role is TableRole.INVITED and (table := await self.hall.tables.find(code)):
                await table.change(lambda draft: seating.decline(draft, self.user))

    # The account

    async def add_guest(self, name: str, password: str, *, is_new: bool = False) -> User:
        """Log another person in at this keyboard, first registering them if they are new."""
        if fold(name.strip()) == fold(self.user.name):
            raise Refused("That is you. The other player needs a name of their own.", "name")
        accounts = self.hall.accounts
        guest = await (accounts.register if is_new else accounts.log_in)(
            name, password, self._address
        )
        if guest not in self.guests:
            self.guests.append(guest)
        return guest

    async def change_password(self, old: str, new: str) -> None:
        """Replace the user's password, given the one that they have."""
        try:
            await self.hall.accounts.log_in(self.user.name, old, self._address)
        except Refused as refusal:
            raise Refused(str(refusal), "old") from None
        await self.hall.accounts.set_password(self.user, new)

    async def remember(self, settings: Mapping[str, object]) -> None:
        """Keep the user's settings, which mean nothing to the hall."""
        await self.hall.database.write(users.set_settings, self.user, settings)
        self.settings = settings

    async def set_muted(self, name: str, muted: bool) -> User:
        """Hide another user's chat and invitations, or show them again."""
        other = await self.hall.accounts.find(name)
        if other == self.user:
            raise Refused("You cannot mute yourself.", "name")
        await self.hall.database.write(users.set_muted, self.user, other, muted)
        await self.refresh()
        return other

    def _follow(self) -> None:
        """Listen for changes to the account, and to those of its tables that no tab shows."""
        self._subscriptions.close()
        topics = {tables.table_topic(each.record.code) for each in self.tables if not each.has_tab}
        if self.is_open and not topics <= self._followed:
            self._refresher.ask()  # One may have changed between reading it and listening.
        self._followed = topics
        for topic in (users.user_topic(self.user.id), *topics) if self.is_open else ():
            self._subscriptions.callback(self.hall.signals.subscribe(topic, self._refresher.ask))

    def _party(self) -> Party:
        self.require_open()
        return Party(self.user, self.guests, self.hall.limits)

    def _open(self, table: LiveTable) -> TableHandle:
        return self.tabs.setdefault(table.code, TableHandle(self, table))

    async def _add(self, draft: Draft) -> TableHandle:
        return self._open(await self.hall.tables.add(draft))

    async def _find(self, typed: str) -> LiveTable:
        """Look a code up. Once too many have been wrong, even a right one has to wait."""
        self.require_open()
        code, rate = opening.tidy_code(typed), self.hall.limits.wrong_codes
        limit = f"codes {self.user.id}"

        def charge(tx: Transaction) -> None:
            throttle(tx, limit, rate, "wrong codes", "code")
            if tables.find(tx, code):
                throttles.give_back(tx, limit, rate)

        if not any(each.record.code == code for each in self.tables):
            await self.hall.database.write(charge)
        table = await self.hall.tables.find(code)
        if table is None:
            raise Refused(f"No table has the code {quoted(typed)}.", "code")
        return table

    async def _close(self) -> None:
        for tab in list(self.tabs.values()):
            await tab.look_away()
        self.is_open = False
        self._follow()
        self.tabs.clear()
        await self.hall.presence.release(self._ticket)
