"""A hall whose luck is fixed, terminals on it, and snapshots of what they show."""

import asyncio
import os
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from pytest_textual_snapshot import SVGImageExtension, normalize_svg

from parlour.hall import ConfigFile
from parlour.hall.errors import Refused
from parlour.hall.hall import Hall
from parlour.store.records import Pace
from parlour_tui.screens.client import Client
from tests.pictures.luck import fix_luck
from tests.pictures.render import draw_screen
from tests.screens.steps import PASSWORD
from tests.screens.terminal import SMALL, running


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    fix_luck(monkeypatch)
    async with Hall.open(
        tmp_path / "parlour.db", config=ConfigFile(tmp_path / "parlour.toml")
    ) as hall:
        yield hall


@pytest.fixture
async def arrive(hall, tmp_path):
    """Open a terminal. With a name, that player is logged in, at instant pace, in the lobby."""

    async def arrive(name=None, size=SMALL, launch=None, settings=(), sign="Lobby", **client):
        user = name and await account(name, dict(settings))
        client = Client(**{"saves_folder": tmp_path / "saves", **client})
        terminal = await stack.enter_async_context(
            running(hall, client, size, user=user, launch=launch)
        )
        await terminal.see(sign if name else "Password")
        return terminal

    async def account(name, settings):
        try:
            return await hall.accounts.find(name)
        except Refused:
            user = await hall.accounts.register(name, PASSWORD)
        session = await hall.enter(user)
        await session.account.remember({"pace": Pace.INSTANT, **settings})
        await session.close()
        return user

    async with AsyncExitStack() as stack:
        yield arrive


@pytest.fixture
def looks_right(snapshot, request):
    """Wait for a terminal to match the snapshot called `name`.

    With `--snapshot-update` it waits for the screen to stand still, and stores that. Set
    PARLOUR_PICTURES to a folder to get each one as a PNG, to look at before accepting it.
    """
    snapshot = snapshot.use_extension(SVGImageExtension)

    async def looks_right(terminal, name):
        path = Path(
            SVGImageExtension.get_location(test_location=snapshot.test_location, index=name)
        )
        stored = path.read_text(encoding="utf-8") if path.exists() else None
        is_updating = request.config.getoption("--snapshot-update") or stored is None
        seen, still = None, 0
        while still < (50 if is_updating else 1500):
            if seen != (seen := len(terminal.sent)):
                still, svg = 0, terminal.svg()
                if not is_updating and normalize_svg(svg) == stored:
                    break
            still += 1
            await asyncio.sleep(0.02)
        if folder := os.environ.get("PARLOUR_PICTURES"):
            await asyncio.sleep(0.2)
            draw_screen(terminal.screen).save(Path(folder) / f"{path.stem}.png")
        assert svg == snapshot(name=name), terminal.text

    return looks_right
