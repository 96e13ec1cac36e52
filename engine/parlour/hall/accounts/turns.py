"""Slowing those who guess passwords, without locking out whoever knows one.

A limit that refused would be used up by the guesser at every moment, and the owner would never get
in. So a try that is over the limit takes a place in a line instead, and is checked in its turn.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from math import ceil
from typing import TypeAlias

from parlour.core.text import counted
from parlour.hall.limits import throttle, too_many
from parlour.store import throttles
from parlour.store.backend import Transaction, Unavailable
from parlour.store.database import Database
from parlour.store.throttles import Rate

LONGEST_WAIT_SECONDS = 120.0

OnWait: TypeAlias = Callable[[str], Awaitable[object]]
"""Is given a sentence for the player when their password has to wait for its turn."""


async def take_turns(
    database: Database, limits: Mapping[str, Rate], on_wait: OnWait | None = None
) -> None:
    """Use a go of each limit, waiting for one after another. A try that gives up uses none."""
    taken = {}
    try:
        for name, rate in limits.items():
            wait = await database.write(_join_line, name, rate)
            taken[name] = rate
            if wait >= 1 and on_wait:
                seconds = counted(ceil(wait), "second")
                await on_wait(f"There have been many tries. Yours is checked in {seconds}.")
            await asyncio.sleep(wait)
    except BaseException:
        with suppress(Unavailable):  # An app that ends may cancel its work more than once.
            await asyncio.shield(database.write(give_back, taken))
        raise


def give_back(tx: Transaction, limits: Mapping[str, Rate]) -> None:
    """Return the goes of a try that does not count."""
    tx.must_sync = False
    for name, rate in limits.items():
        throttles.give_back(tx, name, rate)


def _join_line(tx: Transaction, name: str, rate: Rate) -> float:
    tx.must_sync = False
    if (wait := throttles.wait_for(tx, name, rate)) > LONGEST_WAIT_SECONDS:
        raise too_many("wrong tries", wait - LONGEST_WAIT_SECONDS, "password")
    with_line = Rate(rate.burst + ceil(wait / rate.seconds), rate.seconds)
    throttle(tx, name, with_line, "wrong tries", "password")
    return wait
