"""Meeting deadlines, whether or not anybody is connected. A table costs nothing until it is due."""

import asyncio
from contextlib import suppress

from parlour.hall.errors import Unreadable
from parlour.hall.services import Services
from parlour.hall.tables import endings
from parlour.store import presence, tables
from parlour.store.records import Status


async def meet_deadlines(hall: Services, ahead: float) -> None:
    """Meet each that falls due in the next so many seconds, at its instant.

    Every process does this, and the version check lets only one of them change a table.
    """
    for code, deadline in await hall.database.read(tables.due_by, hall.clock.now() + ahead):
        if code not in hall.tables.unreadable:
            await asyncio.sleep(max(deadline - hall.clock.now(), 0))
            with suppress(Unreadable):
                await _meet(hall, code)


async def _meet(hall: Services, code: str) -> None:
    if table := await hall.tables.find(code):
        is_offer = table.snapshot.record.status is Status.WAITING
        online = {user.id for user in await hall.database.read(presence.online)} if is_offer else ()
        await table.change(lambda draft: endings.meet_deadline(draft, online, hall.limits))
