"""The WebSocket between the app and its page.

Binary messages are the terminal's bytes, both ways. Text messages are JSON, and each has a `type`.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Self, TypeAlias

import msgspec
from aiohttp import WSMsgType, web

from parlour.core.parsing import KB
from parlour_tui.allowance import Allowance
from parlour_tui.web.site import VISITOR

LONGEST_MESSAGE = 64 * KB
BURST, PER_SECOND = 1200, 200
HEARTBEAT_SECONDS = 60.0

_Cells = Annotated[int, msgspec.Meta(ge=0, le=10_000)]
_Word = Annotated[str, msgspec.Meta(max_length=255)]


class Resize(msgspec.Struct, tag="resize"):
    """The page's new size."""

    columns: _Cells
    rows: _Cells


class Hello(Resize, tag="hello"):
    """The page's first message."""

    zone: _Word = ""
    ticket: _Word = ""
    code: _Word = ""
    """The table that a link has led to."""


class FilePart(msgspec.Struct, tag="file"):
    """Part of a file that the app has asked for. One with no name means that none was chosen."""

    name: _Word = ""
    data: bytes = b""
    is_last: bool = True


Message: TypeAlias = Hello | Resize | FilePart

_decode = msgspec.json.Decoder(Message).decode


class Wire:
    """One socket. Sending never waits, and a page that breaks a limit is hung up on."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.connection = request[VISITOR].connection
        self._outbox: deque[bytes | str] = deque()
        self._has_output, self._is_sent = asyncio.Event(), asyncio.Event()
        self._pong = asyncio.Event()
        self._is_closed = False

    @classmethod
    async def accept(cls, request: web.Request) -> Self:
        """Turn a request into a socket."""
        socket = web.WebSocketResponse(
            timeout=1,
            autoping=False,
            heartbeat=HEARTBEAT_SECONDS,
            compress=False,  # It would cost each player time, and a third of a megabyte.
            max_msg_size=LONGEST_MESSAGE,
        )
        await socket.prepare(request)
        return cls(request, socket)

    def send(self, data: bytes | str) -> None:
        """Queue a message."""
        if not self._is_closed:
            self._outbox.append(data)
            self._is_sent.clear()
            self._has_output.set()

    def tell(self, type: str, **fields: object) -> None:
        """Queue a message for the page's script."""
        self.send(msgspec.json.encode({"type": type, **fields}).decode())

    async def sent(self) -> None:
        """Return once all that was queued has left, or the page has gone."""
        await self._is_sent.wait()

    async def ping(self) -> None:
        """Return once the browser has answered, or has gone."""
        if not self._is_closed:
            self._pong.clear()
            with suppress(ConnectionError):
                await self.socket.ping()
                await self._pong.wait()

    async def write(self) -> None:
        """Send what is queued, until the page has gone."""
        try:
            with suppress(ConnectionError):
                while await self._has_output.wait():
                    while self._outbox:
                        if isinstance(data := self._outbox.popleft(), bytes):
                            await self.socket.send_bytes(data)
                        else:
                            await self.socket.send_str(data)
                    self._has_output.clear()
                    self._is_sent.set()
        finally:
            self._is_closed = True
            self._is_sent.set()
            self._pong.set()

    async def read(self) -> AsyncIterator[bytes | Message]:
        """Yield what the page sends, until it has gone or has sent what no page of ours would."""
        allowance = Allowance(BURST, PER_SECOND)
        with suppress(msgspec.MsgspecError, RecursionError, ConnectionError):
            async for message in self.socket:
                if allowance.spend():
                    return
                if message.type is WSMsgType.BINARY:
                    yield message.data
                elif message.type is WSMsgType.TEXT:
                    yield _decode(message.data)
                elif message.type is WSMsgType.PING:
                    await self.socket.pong(message.data)
                elif message.type is WSMsgType.PONG:
                    self._pong.set()
