"""Meeting deadlines, and holding them off for players whose server has stopped answering.

This goes on whether or not anybody is connected. A table costs nothing until it is due.
"""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial

from parlour.hall import clock
from parlour.hall.errors import Refused, Unreadable
from parlour.hall.services import Services
from parlour.hall.tables import clocks, endings, stranding
from parlour.hall.tables.draft import Draft
from parlour.store import members, presence, tables, uptime
from parlour.store.backend import Transaction, Unavailable
from parlour.store.records import Status

_NEAR_SECONDS = 3.0
"""A flag that is further off than this cannot fall before the next heartbeat."""


class _Unheard(Unavailable):
    """The finding that a worker which has stopped may still hold a move that was sent in time."""


async def meet_deadlines(hall: Services, ahead: float) -> None:
    """Meet each that falls due in the next so many seconds, at its instant.

    Every process does this, and the version check lets only one of them change a table.
    """
    due = await hall.database.read(tables.due_by, hall.clock.now() + ahead)
    reachable = await hall.database.read(_reachable) if due else ()
    for code, deadline in due:
        if code not in hall.tables.unreadable:
            await asyncio.sleep(max(deadline - hall.clock.now(), 0))
            with suppress(Unreadable, _Unheard):
                if table := await hall.tables.find(code):
                    await table.change(partial(_meet, hall=hall, reachable=reachable))


async def refund_stalls(hall: Services) -> None:
    """Give this worker's players back the time of its stalls, wherever a flag is about to fall.

    Elsewhere their next move does that, so that a busy worker has nothing more to store.
    """
    here = hall.presence.visitors

    def refund(draft: Draft) -> None:
        record, now = draft.record, draft.moment.now
        at_keyboards = {n: seat.keyboard or seat.user for n, seat in enumerate(record.seats)}
        seats = [seat for seat in clocks.running(record) if at_keyboards[seat] in here]
        if record.is_live and seats and (lost := hall.stalls.between(record.turn_began_at, now)):
            draft.record = clocks.charge_until(clocks.add(record, dict.fromkeys(seats, lost)), now)

    for code, _ in await hall.database.read(tables.due_by, hall.clock.now() + _NEAR_SECONDS):
        with suppress(Refused):
            if table := hall.tables.held(code):
                await table.change(refund)


async def hold_clocks(hall: Services, stranded: Mapping[str, float]) -> None:
    """Stop some users' live clocks, each as of a moment of hall time, until they are back."""
    for user_id, since in stranded.items():
        for each in await hall.database.read(members.of_user, user_id):
            if each.record and each.record.is_live and each.record.status is Status.PLAYING:
                with suppress(Unreadable):
                    if table := await hall.tables.find(each.code):
                        await table.change(partial(stranding.strand, user_id=user_id, since=since))


def _meet(draft: Draft, hall: Services, reachable: Collection[str]) -> None:
    record = draft.record
    if record.is_live and (late := clocks.overdue(record, draft.moment.now)) is not None:
        user = record.seats[late].keyboard or record.seats[late].user
        seconds = draft.moment.now - clocks.due(record)[late]

        def require_heard(tx: Transaction) -> None:
            if user in uptime.silent(tx, seconds):
                raise _Unheard("That player's worker has not answered since their time was up.")

        draft.effects.append(require_heard)
    endings.meet_deadline(draft, reachable, hall.limits)


def _reachable(tx: Transaction) -> set[str]:
    online = {user.id for user in presence.online(tx)}
    return online - uptime.stranded(tx, clock.SILENCE_SECONDS).keys()
