"""One worker's clients: letting them in, and seeing them out."""

import asyncio
import logging
import socket
from collections import Counter
from contextlib import suppress

import asyncssh

from parlour.hall import Hall, Refused, Unavailable
from parlour_tui.ssh.addresses import client_address
from parlour_tui.ssh.commands import ReadCommand
from parlour_tui.ssh.connection import Connection
from parlour_tui.ssh.settings import Settings
from parlour_tui.ssh.shared import CLOSING, Shared
from parlour_tui.ssh.transport import refusal, transport_options
from parlour_tui.wording.speech import AWAY

PARTING_SECONDS = 2.0

_HEADER_SECONDS = 5.0
_HANDSHAKE_COST = 0.04

log = logging.getLogger(__name__)


class Server:
    """One worker's server, which serves the sockets that it is handed from one hall."""

    def __init__(
        self, hall: Hall, settings: Settings, host_key: asyncssh.SSHKey, read_command: ReadCommand
    ) -> None:
        self.hall = hall
        self.settings = settings
        self.options = transport_options(host_key)
        self.shared = Shared(hall, settings, read_command)
        self.connections: set[Connection] = set()
        self._sockets: Counter[str] = Counter()

    @property
    def sessions(self) -> int:
        """How many apps and commands are running."""
        return len(self.shared.running)

    async def serve(self, client: socket.socket) -> None:
        """Look after a client until it has gone, and close its socket."""
        with client, suppress(OSError):
            client.setblocking(False)
            try:
                async with asyncio.timeout(_HEADER_SECONDS):
                    address = await client_address(client, is_proxied=self.settings.is_proxied)
            except ValueError as error:
                log.warning("Dropped %s: %s", client.getpeername()[0], error)
                return
            self._sockets[address] += 1
            try:
                # Far past its limit, an address is not even worth a word with the database.
                if self._sockets[address] <= 2 * self.settings.max_per_address + 8:
                    await self.shared.wait_turn(address, _HANDSHAKE_COST)
                    await self._admit(client, address)
            finally:
                self._sockets -= Counter([address])

    async def close(self) -> None:
        """Tell every player, give their terminals back, and wait for their apps to end."""
        self.shared.is_closing = True
        for connection in list(self.connections):
            if not connection.sessions:
                connection.transport.disconnect(asyncssh.DISC_BY_APPLICATION, CLOSING)
            for session in list(connection.sessions):
                session.end(CLOSING)
        # A client hangs up by itself once it has shown the last of its output.
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS):
                for connection in list(self.connections):
                    await connection.transport.wait_closed()
        for connection in list(self.connections):
            connection.transport.close()
        if self.shared.running:
            await asyncio.wait(self.shared.running, timeout=PARTING_SECONDS)

    async def _admit(self, client: socket.socket, address: str) -> None:
        try:
            async with self.shared.admission(address):
                await self._converse(client, address)
        except (Refused, Unavailable) as error:
            log.warning("Refused %s: %s", address, error)
            await _turn_away(client, str(error) if isinstance(error, Refused) else AWAY)

    async def _converse(self, client: socket.socket, address: str) -> None:
        connection = Connection(self.shared, self.options, address)
        self.connections.add(connection)
        try:
            loop = asyncio.get_running_loop()
            await loop.connect_accepted_socket(lambda: connection.transport, client)
            await connection.transport.wait_closed()
        finally:
            self.connections.discard(connection)
            connection.transport.abort()


async def _turn_away(client: socket.socket, reason: str) -> None:
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(PARTING_SECONDS):
        await loop.sock_sendall(client, refusal(reason))
        # Closing with the client's greeting unread would reset the connection, and lose the reason.
        for _ in range(8):
            if not await loop.sock_recv(client, 4096):
                break
