"""One worker's browsers: taking their sockets, and seeing them out."""

import asyncio
import logging
import socket
from asyncio.sslproto import SSLProtocol
from contextlib import suppress

from aiohttp import web

from parlour_tui.server.addresses import limited_address
from parlour_tui.server.door import PARTING_SECONDS, Door
from parlour_tui.server.shared import Shared
from parlour_tui.web.connection import IDLE_SECONDS, Connection
from parlour_tui.web.routes import make_application
from parlour_tui.web.settings import WebSettings
from parlour_tui.web.site import Site

SOCKETS_A_PLACE = 6
"""A browser opens this many at once."""

_TLS_HANDSHAKE = b"\x16"
_TLS_BUFFER_BYTES = 16 * 1024
"""Each socket has one. asyncio's 256 KB would be a quarter of all that a player takes."""

# aiohttp would log each malformed request, with what it holds. `guard` logs our own faults.
_silence = logging.Logger(__name__, logging.CRITICAL)


class WebDoor(Door):
    """The door for HTTP and WebSockets."""

    sockets_a_place = SOCKETS_A_PLACE

    def __init__(self, shared: Shared, settings: WebSettings) -> None:
        super().__init__(shared)
        self.site = Site(shared, settings)
        self._runner = web.AppRunner(
            make_application(self.site),
            access_log=None,
            logger=_silence,
            lingering_time=0,
            auto_decompress=False,
        )

    async def open(self) -> None:
        SSLProtocol.max_size = _TLS_BUFFER_BYTES
        await self._runner.setup()

    async def serve(self, client: socket.socket) -> None:
        if len(self.site.connections) >= SOCKETS_A_PLACE * self.shared.settings.max_connections:
            client.close()
        elif self.site.settings.is_behind_proxy:  # Each request has to say whose it is.
            with client, suppress(OSError):
                client.setblocking(False)
                await self._converse(client, limited_address(client.getpeername()[0]))
        else:
            await super().serve(client)

    async def close(self) -> None:
        self.site.closing.tell()
        if self.shared.running:
            await asyncio.wait(self.shared.running, timeout=PARTING_SECONDS)
        for connection in list(self.site.connections.values()):
            connection.abort()

    async def _converse(self, client: socket.socket, address: str) -> None:
        assert self._runner.server
        handler = self._runner.server()
        connection = self.site.connections[handler] = Connection(handler, address)
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                # Somebody who has left out https:// is answered in clear, with a redirect.
                tls = self.site.settings.tls
                tls = tls if tls and await _first_byte(client) == _TLS_HANDSHAKE else None
                loop = asyncio.get_running_loop()
                await loop.connect_accepted_socket(lambda: connection, client, ssl=tls)
            await connection.closed.wait()
        finally:
            del self.site.connections[handler]
            connection.abort()


async def _first_byte(client: socket.socket) -> bytes:
    loop, has_come = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(client, has_come.set)
    try:
        await has_come.wait()
    finally:
        loop.remove_reader(client)
    return client.recv(1, socket.MSG_PEEK)
