"""Forgetting what the host does not keep, in steps between which moves get through."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from parlour.core.time_control import DAY
from parlour.hall.config import Retention
from parlour.hall.services import Services
from parlour.store import audit, chat, pruning, removed_users, tournaments
from parlour.store.backend import Transaction
from parlour.store.tables import EndedAs

REST_SECONDS = 0.2
_TABLES_AT_ONCE, _ROWS_AT_ONCE = 20, 200


async def prune(hall: Services) -> None:
    """Go on until nothing is left that is too old. Any number of processes may do it at once."""
    now = await hall.database.read(lambda tx: tx.now())
    for step in _steps(hall.config.retention, now):
        while await hall.database.write(step):  # noqa: ASYNC110
            await asyncio.sleep(REST_SECONDS)


def _steps(keep: Retention, now: float) -> Iterator[Callable[[Transaction], int]]:
    yield partial(pruning.lapsed, before=now - DAY)
    if keep.chat:  # The lines of releases that pruned nothing have a time of 0.
        since, before = 0 if keep.prune_older else 1, now - keep.chat * DAY
        yield partial(chat.erase_old, since=since, before=before, most=_ROWS_AT_ONCE)
        yield partial(audit.forget_reported_words, before=before)
    if keep.removed_names:
        yield partial(pruning.old_names, before=now - keep.removed_names * DAY)
    if keep.removed_sanctions:
        yield partial(removed_users.end_sanctions, before=now - keep.removed_sanctions * DAY)
    yield removed_users.forget_unnamed
    if keep.addresses:
        yield partial(removed_users.forget_addresses, before=now - keep.addresses * DAY)
        yield partial(pruning.old_logins, before=now - keep.addresses * DAY, most=_ROWS_AT_ONCE)
    if keep.cancelled_tables:
        yield partial(tournaments.delete_unplayed, before=now - keep.cancelled_tables * DAY)
    kept = {
        EndedAs.CANCELLED: keep.cancelled_tables,
        EndedAs.BOTS: keep.bot_games,
        EndedAs.PEOPLE: keep.finished_games,
    }
    for kind, days in kept.items():
        for is_older in {False, keep.prune_older} if days else ():
            yield partial(
                pruning.old_tables,
                kind=kind,
                before=now - days * DAY,
                is_older=is_older,
                most=_TABLES_AT_ONCE,
            )
