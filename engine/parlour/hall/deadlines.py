"""Meeting deadlines, and holding them off for players whose server has stopped answering.

This goes on whether or not anybody is connected. A table costs nothing until it is due.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from parlour.hall import clock
from parlour.hall.errors import Unreadable
from parlour.hall.services import Services
from parlour.hall.tables import endings, stranding
from parlour.store import members, presence, tables, uptime
from parlour.store.backend import Transaction
from parlour.store.records import Status


async def meet_deadlines(hall: Services, ahead: float) -> None:
    """Meet each that falls due in the next so many seconds, at its instant.

    Every process does this, and the version check lets only one of them change a table.
    """
    due = await hall.database.read(tables.due_by, hall.clock.now() + ahead)
    reachable = await hall.database.read(_reachable) if due else ()
    for code, deadline in due:
        if code not in hall.tables.unreadable:
            await asyncio.sleep(max(deadline - hall.clock.now(), 0))
            with suppress(Unreadable):
                if table := await hall.tables.find(code):
                    await table.change(lambda d: endings.meet_deadline(d, reachable, hall.limits))


async def hold_clocks(hall: Services, stranded: Mapping[str, float]) -> None:
    """Stop some users' live clocks, each as of a moment of hall time, until they are back."""
    for user_id, since in stranded.items():
        for each in await hall.database.read(members.of_user, user_id):
            if each.record and each.record.is_live and each.record.status is Status.PLAYING:
                with suppress(Unreadable):
                    if table := await hall.tables.find(each.code):
                        await table.change(partial(stranding.strand, user_id=user_id, since=since))


def _reachable(tx: Transaction) -> set[str]:
    online = {user.id for user in presence.online(tx)}
    return online - uptime.stranded(tx, clock.SILENCE_SECONDS).keys()
