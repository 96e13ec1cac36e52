"""One worker's SSH clients: letting them in, and seeing them out."""

import asyncio
import logging
import socket
from contextlib import suppress

import asyncssh

from parlour.hall import Refused, Unavailable
from parlour_tui.server.door import PARTING_SECONDS, Door
from parlour_tui.server.shared import CLOSING, Shared
from parlour_tui.ssh.commands import ReadCommand
from parlour_tui.ssh.connection import Connection
from parlour_tui.ssh.transport import refusal, transport_options
from parlour_tui.wording.speech import AWAY

log = logging.getLogger(__name__)


class SshDoor(Door):
    """The door for SSH."""

    def __init__(
        self, shared: Shared, host_key: asyncssh.SSHKey, read_command: ReadCommand
    ) -> None:
        super().__init__(shared)
        self.options = transport_options(host_key)
        self.connections: set[Connection] = set()
        self._read_command = read_command

    async def close(self) -> None:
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

    async def _converse(self, client: socket.socket, address: str) -> None:
        try:
            async with self.shared.admission(address):
                await self._speak(client, address)
        except (Refused, Unavailable) as error:
            log.warning("Refused %s: %s", address, error)
            await _turn_away(client, str(error) if isinstance(error, Refused) else AWAY)

    async def _speak(self, client: socket.socket, address: str) -> None:
        connection = Connection(self.shared, self.options, address, self._read_command)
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
