"""One page's session: the app on the terminal in a browser."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import web

from parlour.core.errors import ParlourError
from parlour.hall import User
from parlour_tui.launch import Join
from parlour_tui.screens.client import Client, guess_zone
from parlour_tui.server.app import farewell_after
from parlour_tui.server.door import PARTING_SECONDS
from parlour_tui.server.shared import CLOSING
from parlour_tui.server.terminal import RemoteTerminal
from parlour_tui.web import connection
from parlour_tui.web.app import BrowserApp, PageState
from parlour_tui.web.browser import WiredBrowser
from parlour_tui.web.credentials import login_of, ticket_for
from parlour_tui.web.guard import is_loopback
from parlour_tui.web.site import VISITOR, Site, browser_key
from parlour_tui.web.wire import FilePart, Hello, Message, Resize, Wire

TICKET_EVERY_SECONDS = 20.0
"""The page takes a silence of two of these for a broken link."""
LEFT = "You have left. Your games wait for you."


class BrowserSession:
    """One socket's app, from the page's first message until either side ends it."""

    def __init__(self, site: Site, request: web.Request, wire: Wire) -> None:
        self._site = site
        self._request = request
        self._visitor = request[VISITOR]
        self._wire = wire
        self._browser = WiredBrowser(wire, browser_key(request))
        self._terminal = RemoteTerminal(self._send, 0, 0)
        self._terminal.when_stuck = lambda: self._end(LEFT)
        self._app: BrowserApp | None = None
        self._playing: asyncio.Task[None] | None = None
        self._state, self._login_id = PageState(), ""
        self._is_ended = False

    async def run(self) -> None:
        """Serve the page, tell it why that is over, and hang up."""
        wire, messages = self._wire, self._wire.read()
        tasks = [asyncio.create_task(wire.write())]
        stop_listening = (
            self._site.closing.add(lambda: self._end(CLOSING, retries=True)),
            wire.connection.stall_changed.add(self._report_stall),
        )
        try:
            with suppress(TimeoutError):
                hello = await asyncio.wait_for(anext(messages, None), connection.IDLE_SECONDS)
                if isinstance(hello, Hello) and not self._is_ended:
                    self._terminal.resize(hello.columns, hello.rows)
                    self._playing = asyncio.create_task(self._admit(hello))
                    tasks += map(asyncio.create_task, (self._listen(messages), self._renew()))
                    await asyncio.wait([self._playing])
                await asyncio.wait_for(wire.sent(), PARTING_SECONDS)
        finally:
            for stop in stop_listening:
                stop()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self._terminal.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(wire.socket.close(), PARTING_SECONDS)
            wire.connection.abort()

    def _end(self, farewell: str, *, retries: bool = False) -> None:
        """Close the app. With `retries`, the page comes back by itself."""
        if self._is_ended:
            return
        self._is_ended = True
        self._wire.tell("end", text=farewell, retries=retries)
        self._terminal.close()
        if self._app:
            self._app.leave()
        elif self._playing and self._playing is not asyncio.current_task():
            self._playing.cancel()

    async def _listen(self, messages: AsyncIterator[bytes | Message]) -> None:
        async for message in messages:
            if isinstance(message, bytes):
                self._terminal.receive(message)
            elif isinstance(message, Resize):
                self._terminal.resize(message.columns, message.rows)
            elif isinstance(message, FilePart):
                self._browser.receive(message)
        self._end("", retries=True)

    async def _admit(self, hello: Hello) -> None:
        address = self._visitor.address
        try:
            async with self._site.shared.admission(address):
                await self._play(hello)
        except Exception as error:  # The hall is full, or away, and either may soon be over.
            self._end(farewell_after(error, address), retries=isinstance(error, ParlourError))

    async def _play(self, hello: Hello) -> None:
        shared, terminal = self._site.shared, self._terminal
        self._wire.connection.meter = terminal.meter
        terminal.meter.begin()
        await shared.wait_turn(self._visitor.address)
        user = await self._recognise(hello.ticket)
        self._browser.was_recognised = user is not None
        client = Client(
            address=self._visitor.address,
            browser=self._browser,
            ping=self._wire.ping,
            term="xterm-direct",
            zone=guess_zone({"TZ": hello.zone}),
            hall_address=shared.hall_address,
            web_address=self._web_address(),
            themes_folder=shared.settings.themes,
        )
        terminal.lane.begin()
        launch = Join(hello.code) if hello.code else None
        app = self._app = BrowserApp(shared.hall, client, terminal, user, launch)
        app.on_logging_out = self._forget
        try:
            await app.serve(shared.settings.login_seconds, self._end)
            if not self._is_ended:  # The player has quit, which spends their ticket.
                self._end(LEFT)
                await shared.hall.replace_login(self._login_id)
        finally:
            self._app = self._playing = None
            await app.dismantle()

    async def _recognise(self, ticket: str) -> User | None:
        login_id = login_of(ticket, self._site.settings.secret)
        user = await self._site.hall.replace_login(login_id) if login_id else None
        return user or await self._site.remembered(self._request)

    async def _forget(self, user: User) -> None:
        """Leave nothing that would let the next person at this browser in."""
        hall, browser = self._site.hall, self._browser
        login_id, self._login_id = self._login_id, ""
        self._wire.tell("ticket", ticket="")
        browser.was_recognised = False
        if browser.key:
            await hall.forget_key(user, browser.key)
        await hall.replace_login(login_id)

    def _web_address(self) -> str:
        """Return where links lead. What has brought this player here will bring their friends."""
        site, origin = self._site, self._visitor.origin
        is_known = site.hall.config.web_address or is_loopback(origin.host or "")
        return site.shared.web_address if is_known else str(origin)

    def _send(self, frame: bytes) -> None:
        if self._is_ended:
            return
        self._wire.send(frame)
        if app := self._app:  # Whatever the page has to hear of comes with a change on screen.
            if (state := app.page_state) != self._state:
                self._state = state
                self._wire.tell("state", **state._asdict())
            session = app.session
            if session and session.is_open and session.account.login_id != self._login_id:
                self._login_id = session.account.login_id
                self._send_ticket()

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(TICKET_EVERY_SECONDS)
            if self._login_id:
                self._send_ticket()
            else:
                self._wire.tell("alive")

    def _send_ticket(self) -> None:
        self._wire.tell("ticket", ticket=ticket_for(self._login_id, self._site.settings.secret))

    def _report_stall(self) -> None:
        self._terminal.set_stalled(self._wire.connection.is_stalled)
