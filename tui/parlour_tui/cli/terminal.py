"""Running the app in this terminal."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import TYPE_CHECKING

import click

from parlour.core.errors import ParlourError
from parlour.core.text import clean
from parlour.hall import ConfigFile, Hall
from parlour_tui.cli.places import Places
from parlour_tui.cli.printing import ascii_only, say
from parlour_tui.screens.client import Client, guess_depth, guess_zone
from parlour_tui.terminal import kinds

if TYPE_CHECKING:
    from textual.driver import Driver

    from parlour_tui.launch import Launch

_START_SECONDS = 2.0


def open_app(places: Places, launch: "Launch | None" = None) -> None:
    """Run the app until the player quits, or plain mode if that is asked for or all that fits."""
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    is_dumb = is_terminal and os.environ.get("TERM") == "dumb"
    is_plain = is_dumb or click.get_current_context().find_root().params.get("plain")
    if not (is_terminal or is_plain):
        raise ParlourError("Parlour needs a terminal to play in. For scripts, see parlour --help.")
    client = Client(
        term=kinds.name_of(os.environ),
        depth=guess_depth(os.environ),
        ascii=ascii_only(),
        zone=guess_zone(os.environ) or datetime.now().astimezone().tzinfo,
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
    if is_plain:
        with suppress(KeyboardInterrupt):
            asyncio.run(_converse(places, launch))
        return
    gc.disable()  # A tenth of starting up would go on searching for garbage.
    if asyncio.run(_run(places, client, launch)):
        raise ParlourError(f"Parlour crashed. Your games are safe, and {errors} has the details.")


async def _run(places: Places, client: Client, launch: "Launch | None") -> int:
    from parlour_tui.app import ParlourApp

    async with _open_hall(places) as hall:
        app = ParlourApp(hall, client, launch=launch, driver_class=_driver_class())
        asyncio.get_running_loop().call_later(_START_SECONDS, _begin_collecting)
        await app.run_async()
    return app.return_code or 0


async def _converse(places: Places, launch: "Launch | None") -> None:
    from parlour_tui.plain.conversation import Conversation
    from parlour_tui.plain.local import LocalConsole
    from parlour_tui.plain.login import log_in

    async with _open_hall(places) as hall:
        if user := await log_in(hall, console := LocalConsole()):
            await Conversation(await hall.enter(user), console).run(launch)


@asynccontextmanager
async def _open_hall(places: Places) -> AsyncIterator[Hall]:
    async with Hall.open(places.database, config=ConfigFile(places.config)) as hall:
        if hall.is_new:
            say(clean(f"Made a new, empty hall in {hall.database.name}."), err=True)
        yield hall


def _begin_collecting() -> None:
    gc.freeze()  # What is loaded by now stays, so no pass need look at it.
    gc.enable()


def _driver_class() -> "type[Driver] | None":
    if os.name != "posix":
        return None  # The console of Windows gives records and not bytes, and Textual reads those.
    from parlour_tui.terminal.posix import LocalTerminal

    return LocalTerminal().driver_class
