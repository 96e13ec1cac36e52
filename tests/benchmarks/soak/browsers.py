"""People in browsers, who follow the link of each challenge and then go by the screen alone."""

import asyncio
import re
from contextlib import suppress

import aiohttp

from tests.scale.players import Regular
from tests.ssh.rig import PASSWORD
from tests.ssh.steps import LOGIN
from tests.web.rig import REMEMBER, Tab

PRESETS = ("tic-tac-toe", "connect-four")
ARRIVAL_SECONDS = 15
_CLOSED = re.compile("This table has|Aborted|has lapsed")


class Browser:
    """One browser tab. Like the real page, it comes back with its ticket when it is cut off."""

    def __init__(self, club, member, server):
        self.member = member
        self.links = {}
        """The preset of each table to which it is challenged, by code."""
        self._club, self._server, self._tab = club, server, None

    @property
    def is_done(self):
        return not self.links

    async def keep_visiting(self):
        async with aiohttp.ClientSession() as self._http:
            while not self._club.is_over:
                await asyncio.sleep(0.2)
                for code, preset in list(self.links.items()):
                    await self._play(code, preset)
                    del self.links[code]

    async def arrive(self, code):
        """Return a tab at a table, or raise `OSError`."""
        ticket = self._tab.told.get("ticket", {}).get("ticket", "") if self._tab else ""
        try:
            tab = await Tab.open(self._http, self._server.web_address, code=code, ticket=ticket)
        except aiohttp.ClientError as error:
            raise OSError from error
        try:
            async with asyncio.timeout(ARRIVAL_SECONDS):
                await self._log_in(tab)
        except (AssertionError, TimeoutError) as error:  # It was cut off, or the database is away.
            tab.drop()
            raise OSError from error
        self._tab = tab
        return tab

    async def _log_in(self, tab):
        await tab.until(lambda: "ticket" in tab.told or LOGIN in tab.text)
        if "ticket" in tab.told:
            self._club.replies["browsers let in by ticket"] += 1
            return
        tab.type(f"{self.member.name}\r{PASSWORD}\r")
        await tab.see(REMEMBER)
        tab.type("\r")
        await tab.until(lambda: REMEMBER not in tab.text)
        self._club.replies["browsers let in by password"] += 1

    async def _play(self, code, preset):
        regular = _InBrowser(self, preset, code)
        self._club.ledger.browsed.append(regular)
        playing = asyncio.create_task(regular.play(lambda: True))
        try:
            while not (playing.done() or _CLOSED.search(regular.screen)):
                await asyncio.wait([playing], timeout=1)
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing


class _InBrowser(Regular):
    def __init__(self, browser, preset, code):
        super().__init__(browser.member, preset, code, None)
        self._browser = browser

    async def _arrive(self):
        return await self._browser.arrive(self.code)
