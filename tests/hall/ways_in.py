"""The real app, plain mode and JSON lines, each driven by one command at a time."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress

from parlour.hall import Refused
from parlour_tui.api.conversation import Conversation as Program
from parlour_tui.plain.console import Console
from parlour_tui.plain.conversation import Conversation
from parlour_tui.screens.client import Client
from parlour_tui.screens.room import RoomScreen
from parlour_tui.widgets.dialog import Confirm
from tests.hall.room import PASSWORD, PATIENCE_SECONDS
from tests.screens.terminal import ENTER, ESCAPE, running

ADDRESS = "192.0.2.1"


class _Lines:
    """A client that takes a line, and says when it is ready for the next."""

    def __init__(self):
        self.closing, self._output = AsyncExitStack(), []

    def news(self):
        """Return what the player has been sent since this was last asked."""
        text, self._output = "".join(self._output), []
        return text

    async def start(self, hall, user):
        self.session, self._is_ready = await hall.enter(user, ADDRESS), asyncio.Event()
        self._task = asyncio.create_task(self._converse())
        self.closing.push_async_callback(self._stop)

    async def _converse(self):
        with suppress(Refused):  # That is how the hall ends a session.
            await self._run()

    async def _stop(self):
        self._end_input()
        await self._task
        await self.session.close()

    async def _until_ready(self):
        ready = asyncio.create_task(self._is_ready.wait())
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.wait([ready, self._task], return_when=asyncio.FIRST_COMPLETED)
        ready.cancel()


class JsonLines(_Lines):
    def __init__(self):
        super().__init__()
        self._reader = asyncio.StreamReader()
        self._end_input = self._reader.feed_eof

    async def give(self, name, fields, _words):
        self._is_ready.clear()
        self._reader.feed_data(json.dumps({"do": name, **fields}).encode() + b"\n")
        await self._until_ready()

    async def _run(self):
        await Program(self.session, self._reader, self._hear).run()

    async def _hear(self, line):
        self._output.append(line.decode())
        if "event" not in json.loads(line):
            self._is_ready.set()


class PlainMode(_Lines, Console):
    def __init__(self):
        _Lines.__init__(self)
        Console.__init__(self)
        self._typed = asyncio.Queue()

    async def give(self, name, fields, words):
        for line in _typed_lines(name, fields, words):
            self._is_ready.clear()
            self._typed.put_nowait(line)
            await self._until_ready()

    async def receive(self):
        if self._is_hiding:
            return f"{PASSWORD}\n".encode()
        if self._typed.empty():
            self._is_ready.set()
        line = await self._typed.get()
        return line and f"{line}\n".encode()

    async def send(self, text):
        self._output.append(text)

    async def _run(self):
        await Conversation(self.session, self).run()

    def _end_input(self):
        self._typed.put_nowait(b"")


class App:
    def __init__(self):
        self.closing = AsyncExitStack()

    async def start(self, hall, user):
        self._terminal = await self.closing.enter_async_context(running(hall, Client(), user=user))
        await self._terminal.see("Lobby")
        self.session = self._terminal.app.session

    def news(self):
        text, self._terminal.sent = self._terminal.sent, ""
        return text

    async def give(self, name, fields, words):
        await self._return_to_the_room()
        *before, line = _typed_lines(name, fields, words)
        for each in before:  # It only leads to the table, and the command line is slow to open.
            (room := self._terminal.app.screen).do(room.obey(each))
            await self._type("")
            await self._return_to_the_room()
        await self._type(f"/\x1b[200~{line}\x1b[201~{ENTER}")  # Pasting is quicker than typing.
        for _ in range(3):  # The most that a command asks for is three passwords.
            if isinstance(screen := self._terminal.app.screen, Confirm):
                await self._type("y")
            elif getattr(screen.focused, "password", False):
                await self._type(PASSWORD + ENTER)
        await self._return_to_the_room()

    async def _return_to_the_room(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.session.is_open and not self._is_in_the_room():
                await self._type(ESCAPE)

    def _is_in_the_room(self):
        screen = self._terminal.app.screen
        return isinstance(screen, RoomScreen) and screen.has_keyboard

    async def _type(self, keys):
        app = self._terminal.app
        self._terminal.type(keys)
        async with asyncio.timeout(PATIENCE_SECONDS):
            quiet = 0
            while quiet < 2:
                await asyncio.sleep(0.001)
                await app._settle()
                quiet = 0 if app._backlog or app._holds or app._is_feeding else quiet + 1


def _typed_lines(name, fields, words):
    """A person's command is for the table in view, so they go there first."""
    line = " ".join([name, *words])
    is_elsewhere = "code" in fields and fields["code"] not in words
    return [f"watch {fields['code']}", line] if is_elsewhere else [line]
