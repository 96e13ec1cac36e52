"""One player's tables: listing them, and getting and letting go of a hold on one."""

import math
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from parlour.core.match import Match
from parlour.core.text import quoted
from parlour.hall.caller import Caller
from parlour.hall.errors import Cause, Refused, Unreadable
from parlour.hall.events import Unsubscribe
from parlour.hall.limits import try_code
from parlour.hall.services import Services
from parlour.hall.session.handle import TableHandle
from parlour.hall.tables import endings, opening, seating
from parlour.hall.tables.draft import Draft
from parlour.hall.tables.live import LiveTable
from parlour.hall.tables.permissions import Viewer
from parlour.hall.tables.views import TableSummary, TableView, is_known, summarise, unreadable
from parlour.store import members, presence, tables
from parlour.store.backend import Transaction
from parlour.store.members import Membership, TableRole
from parlour.store.records import Status


class OwnTables:
    """One player's list of tables, and their handles on them: `Session.tables`."""

    def __init__(
        self,
        hall: Services,
        caller: Caller,
        reload: Callable[[], object],
        on_view: Callable[[TableView], object],
    ) -> None:
        self.handles: dict[str, TableHandle] = {}
        """Those that this session holds, by code."""
        self._hall = hall
        self._caller = caller
        self._reload = reload
        self._on_view = on_view
        self._memberships: dict[str, tuple[Membership, TableSummary]] = {}
        self._held: dict[str, Unsubscribe] = {}
        self._following = ExitStack()
        self._followed: set[str] = set()

    # The list

    @property
    def all(self) -> list[TableSummary]:
        """Every table that the player sits at, watches or is invited to, oldest first."""
        found: dict[str, TableSummary] = {
            code: unreadable(code) if code in self._hall.tables.unreadable else summary
            for code, (_, summary) in self._memberships.items()
        }
        return list((found | {code: each.view for code, each in self.handles.items()}).values())

    @property
    def calling(self) -> list[TableSummary]:
        """Those that wait for the player, the one with the least time left first."""

        def urgency(table: TableSummary) -> float:
            return min((table.due.get(seat, math.inf) for seat in table.to_play), default=math.inf)

        return sorted((table for table in self.all if table.is_calling), key=urgency)

    def take_in(self, memberships: list[Membership]) -> None:
        """Note what the database lists, and listen for moves at tables that no handle shows."""
        caller, moment = self._caller, self._hall.clock.moment()
        caller.invitations = frozenset(m.code for m in memberships if m.role is TableRole.INVITED)
        self._memberships = {
            each.code: (
                each,
                summarise(each.record, Viewer.of(caller, each.record), moment)
                if each.record and is_known(each.record)
                else unreadable(each.code),
            )
            for each in memberships
        }
        codes = self._memberships.keys() - self.handles.keys() if caller.is_open else set()
        if not codes <= self._followed:
            self._reload()  # One may have changed between reading it and listening.
        self._following.close()
        self._followed = codes
        for code in codes:
            topic, on_signal = tables.table_topic(code), partial(self._on_signal, code)
            self._following.callback(self._hall.signals.subscribe(topic, on_signal))

    # Getting hold of one

    async def restore(self) -> list[TableHandle]:
        """Take hold of every table that had a tab when the player was last here."""
        for code in [code for code, (each, _) in self._memberships.items() if each.has_tab]:
            with suppress(Unreadable):
                if code not in self.handles and (table := await self._hall.tables.find(code)):
                    self.hold(table).is_used = False
        return list(self.handles.values())

    async def look(self, code: str) -> TableHandle:
        """Return a handle without coming to the table. Its code is all that is needed."""
        table = await self._find(code)
        if table.code in self.handles or table.code not in self._memberships:
            return self.handles.get(table.code) or TableHandle(self._hall, self._caller, table)
        handle = self.hold(table)
        handle.is_used = False
        return handle

    async def watch(self, code: str) -> TableHandle:
        """Come to a table, or return to it, without taking a seat."""
        return await self._come_to(await self._find(code))

    async def join(self, code: str) -> TableHandle:
        """Take a seat at a table if one is free, or else return to it or watch it."""
        table, user = await self._find(code), self._caller.user

        def sit(draft: Draft) -> None:
            if seating.free_seat(draft.record, user) is not None:
                seating.sit(draft, user, self._hall.limits)

        await table.change(sit)
        return await self._come_to(table)

    async def go_to(self, code: str, *, sits: bool = False) -> TableHandle:
        """Join a table or watch it. An invitation is only looked at, since coming would accept."""
        handle = await self.look(code)
        return handle if handle.view.is_invited else await (self.join if sits else self.watch)(code)

    async def match_at(self, code: str) -> Match[Any]:
        """Return a copy of the match at a table, without going there."""
        return await TableHandle(self._hall, self._caller, await self._find(code)).match()

    def hold(self, table: LiveTable) -> TableHandle:
        """Return this session's one handle on a table."""
        if table.code not in self.handles:
            handle = self.handles[table.code] = TableHandle(self._hall, self._caller, table)
            self._held[table.code] = handle.subscribe(self._on_view)
            self._on_view(handle.view)
        return self.handles[table.code]

    # Letting go

    async def close(self, code: str) -> None:
        """Put a table's tab away. A player stays in the game, and a result counts as seen."""
        me = self._caller.user.id
        try:
            handle = await self.look(code)
        except Unreadable:
            await self._hall.database.write(members.remove, me, opening.tidy_code(code))
            return
        await handle.look_away()
        view = handle.view
        stays = not view.is_ended and (view.own_seats or view.is_host or view.is_invited)

        def put_away(tx: Transaction) -> None:
            record = tables.find(tx, view.code)
            # Guests' tabs go too, or they would pile up unseen until no more were allowed.
            guests = (s.user for s in (record.seats if record else ()) if s.keyboard == me)
            for user_id in filter(None, (me, *guests)):
                (members.close_tab if stays else members.remove)(tx, user_id, view.code)

        await self._hall.database.write(put_away)
        self.release(view.code)
        if not stays:
            self._memberships.pop(view.code, None)

    async def dismiss(self, code: str) -> None:
        """Close a table, and first turn down any invitation to it."""
        with suppress(Unreadable):
            if (handle := await self.look(code)).view.is_invited:
                await handle.decline()
        await self.close(code)

    async def leave(self, code: str) -> None:
        """Give up the player's part in a table for good."""
        table, limits = await self._find(code), self._hall.limits
        await table.change(lambda draft: endings.leave(draft, self._caller.user, limits))
        self.release(table.code)
        self._memberships.pop(table.code, None)

    def release(self, code: str) -> None:
        """Let go of a handle, which changes nothing at its table."""
        if handle := self.handles.pop(code, None):
            self._held.pop(code)()
            # While it was held, its moves were neither read into the list nor listened for.
            if (listed := self._memberships.get(code)) and self._caller.is_open:
                self._memberships[code] = listed[0], handle.view
                self._reload()

    async def release_all(self) -> None:
        """Let go as the session ends. Live offers end too, if it was the player's last."""
        me, handles = self._caller.user, list(self.handles.values())
        offers = [
            t.code for t in self.all if t.status is Status.WAITING and t.is_live and t.own_seats
        ]
        self._following.close()
        for handle in handles:
            self.release(handle.code)
        for handle in handles:
            await handle.look_away()
        if offers and me not in await self._hall.database.read(presence.online):
            for code in offers:
                if table := await self._hall.tables.find(code):
                    await table.change(partial(endings.withdraw, user=me, limits=self._hall.limits))

    def _on_signal(self, code: str, _: object) -> None:
        if code not in self.handles:
            self._reload()

    async def _come_to(self, table: LiveTable) -> TableHandle:
        user, limits = self._caller.user, self._hall.limits
        is_seated = table.snapshot.record.seat_of(user.id) is not None
        role = TableRole.PLAYER if is_seated else TableRole.WATCHER
        await self._hall.database.write(seating.enrol, user, table.code, role, limits)
        self._caller.invitations -= {table.code}
        return self.hold(table)

    async def _find(self, typed: str) -> LiveTable:
        """Look a code up. Once too many have been wrong, even a right one has to wait."""
        self._caller.require_open()
        code, limits = opening.tidy_code(typed), self._hall.limits
        if code not in self._memberships and code not in self.handles:
            exists = partial(tables.exists, code=code)
            await self._hall.database.write(try_code, self._caller.user.id, limits, exists)
        if (table := await self._hall.tables.find(code)) is None:
            raise Refused(f"No table has the code {quoted(typed)}.", "code", Cause.NOT_FOUND)
        return table
