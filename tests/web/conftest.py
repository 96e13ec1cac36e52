from contextlib import AsyncExitStack
from functools import partial

import aiohttp
import pytest

from parlour.hall import ConfigFile, TableRequest
from parlour_tui.web.door import WebDoor
from parlour_tui.web.settings import WebSettings
from tests.ssh.rig import HOST, PASSWORD, serving
from tests.web.rig import Tab


class Site:
    """The browser's door in this process, with a client of it."""

    def __init__(self, door, http):
        self.door, self.hall, self.http = door, door.shared.hall, http
        self.address = f"http://{HOST}:{door.port}"

    async def fetch(self, path, method="GET", **headers):
        """Return an answer, with its body as `content_text`. In a header's name, _ stands for -."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        async with self.http.request(method, self.address + path, headers=headers) as response:
            response.content_text = await response.text(errors="replace")
        return response

    async def tab(self, headers=None, **hello):
        return await Tab.open(self.http, self.address, headers, **hello)

    async def member(self, name):
        """Return the session of an account, which is made if need be."""
        if await self.hall.is_free(name):
            await self.hall.register(name, PASSWORD)
        return await self.hall.enter(await self.hall.accounts.find(name))

    async def game(self, preset, moves, **terms):
        """Have alice and bob make some moves, and return their handles."""
        alice, bob = await self.member("alice"), await self.member("bob")
        request = TableRequest(preset=preset, seats=[alice.user, None], **terms)
        first = await alice.start.table(request)
        handles = first, await bob.tables.join(first.code)
        for move in moves:
            seat = first.view.to_move[0]
            await handles[seat].play(seat, move, handles[seat].view.revision)
        return handles


@pytest.fixture
async def open_site(tmp_path, caplog):
    """Opens a `Site`, given `Settings`. `config` has what parlour.toml would say."""

    async def open_site(*, is_behind_proxy=False, config=None, **choices):
        settings = WebSettings(secret=b"a secret", is_behind_proxy=is_behind_proxy)
        config, door = ConfigFile(**config or {}), partial(WebDoor, settings=settings)
        door = await stack.enter_async_context(serving(door, tmp_path, config=config, **choices))
        http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        return Site(door, await stack.enter_async_context(http))

    async with AsyncExitStack() as stack:
        yield open_site
    records = [*caplog.get_records("call"), *caplog.get_records("teardown")]
    assert [record.getMessage() for record in records if record.levelname == "ERROR"] == []


@pytest.fixture
async def site(open_site):
    return await open_site()
