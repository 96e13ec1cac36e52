"""Opening the hall for a command that runs no app."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from parlour.core.errors import FileError
from parlour.core.text import clean
from parlour.hall import ConfigFile, Hall, Host
from parlour_tui.cli.places import Places
from parlour_tui.cli.printing import say

T = TypeVar("T")


def in_hall(
    places: Places, work: Callable[[Hall], Awaitable[None]] | None = None, *, creates: bool = False
) -> None:
    """Run `work` in the hall. A missing one is refused, or with `creates`, made and announced."""

    async def run() -> None:
        place, config = places.database, _read_config(places)
        async with Hall.open(place, config=config, runs_tables=False, creates=creates) as hall:
            if hall.is_new:
                say(clean(f"Made a new, empty hall in {hall.database.name}."), err=True)
            if work:
                await work(hall)

    asyncio.run(run())


def _read_config(places: Places) -> ConfigFile:
    """A typo must not keep the host from a ban, while servers go on as they were."""
    try:
        return ConfigFile(places.config)
    except FileError as error:
        say(f"{error} This command goes on without that file.", err=True)
        return ConfigFile()


def as_host(places: Places, work: Callable[[Host], Awaitable[T]], *, creates: bool = False) -> T:
    """Return what `work` does as the hall's host."""
    done: list[T] = []

    async def run(hall: Hall) -> None:
        done.append(await work(Host(hall)))

    in_hall(places, run, creates=creates)
    return done[0]
