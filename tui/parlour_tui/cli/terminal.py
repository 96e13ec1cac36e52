"""Running the app in this terminal."""

import asyncio
import gc
import logging
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from parlour.core.errors import ParlourError
from parlour.core.text import clean
from parlour.hall import ConfigFile, Hall
from parlour_tui.cli.places import Places
from parlour_tui.cli.printing import ascii_only, say
from parlour_tui.screens.client import Client, guess_depth

if TYPE_CHECKING:
    from textual.driver import Driver

    from parlour_tui.launch import Launch

_START_SECONDS = 2.0


def open_app(places: Places, launch: "Launch | None" = None) -> None:
    """Run the app until the player quits."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ParlourError("Parlour needs a terminal to play in. For scripts, see parlour --help.")
    client = Client(
        term=os.environ.get("TERM", ""),
        depth=guess_depth(os.environ),
        ascii=ascii_only(),
        saves_folder=places.saves,
        themes_folder=places.themes,
    )
    # The screen belongs to the app, so what goes wrong behind it is written to a file.
    errors = places.data / "errors.log"
    with suppress(OSError):  # If the database is there too, opening it will say what is wrong.
        places.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    logging.basicConfig(
        handlers=[logging.FileHandler(errors, encoding="utf-8", delay=True)],
        format="%(asctime)s %(name)s %(message)s",
    )
    logging.captureWarnings(True)
    gc.disable()  # A tenth of starting up would go on searching for garbage.
    if asyncio.run(_run(places, client, launch)):
        raise ParlourError(f"Parlour crashed. Your games are safe, and {errors} has the details.")


async def _run(places: Places, client: Client, launch: "Launch | None") -> int:
    from parlour_tui.app import ParlourApp

    async with Hall.open(places.database, config=ConfigFile(places.config)) as hall:
        if hall.is_new:
            say(clean(f"Made a new, empty hall in {hall.database.name}."), err=True)
        app = ParlourApp(hall, client, launch=launch, driver_class=_driver_class())
        asyncio.get_running_loop().call_later(_START_SECONDS, _begin_collecting)
        await app.run_async()
    return app.return_code or 0


def _begin_collecting() -> None:
    gc.freeze()  # What is loaded by now stays, so no pass need look at it.
    gc.set_threshold(50_000)
    gc.enable()


def _driver_class() -> "type[Driver] | None":
    if os.name != "posix":
        return None  # The console of Windows gives records and not bytes, and Textual reads those.
    from parlour_tui.terminal.posix import LocalTerminal

    return LocalTerminal().driver_class
