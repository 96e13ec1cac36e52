"""One worker's clients: letting them in, and seeing them out."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import asyncssh

from parlour.hall.errors import Refused
from parlour.hall.hall import Hall
from parlour.store.backend import Unavailable
from parlour_tui.ssh.addresses import client_address
from parlour_tui.ssh.allowance import Allowance
from parlour_tui.ssh.commands import ReadCommand
from parlour_tui.ssh.connection import Connection
from parlour_tui.ssh.link import refusal, transport_options
from parlour_tui.ssh.session import AWAY
from parlour_tui.ssh.settings import Settings

CLOSING = "The server is shutting down. Your games are kept: connect again later."
PARTING_SECONDS = 2.0

_HEADER_SECONDS = 5.0
_REFILL_SECONDS = 30.0
_HANDSHAKE_COST = 0.04

log = logging.getLogger(__name__)


class Server:
    """Serves the sockets that it is handed, all from one hall."""

    def __init__(
        self, hall: Hall, settings: Settings, host_key: asyncssh.SSHKey, read_command: ReadCommand
    ) -> None:
        self.hall = hall
        self.settings = settings
        self.options = transport_options(host_key)
        self.read_command = read_command
        self.importing = asyncio.Lock()
        """Held while a file is checked, since a long one takes seconds and much memory."""
        self.connections: set[Connection] = set()
        self._sessions: set[asyncio.Task[None]] = set()
        self._sockets: Counter[str] = Counter()
        self._starts: dict[str, Allowance] = {}
        self._is_closing = False

    @property
    def sessions(self) -> int:
        """How many apps and commands are running."""
        return len(self._sessions)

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
                    await self.wait_turn(address, _HANDSHAKE_COST)
                    await self._admit(client, address)
            finally:
                self._sockets -= Counter([address])

    @asynccontextmanager
    async def admission(self, address: str) -> AsyncIterator[None]:
        """Hold one of the places that all workers and servers share, or raise `Refused`."""
        presence, settings = self.hall.presence, self.settings
        ticket = await presence.admit(address, settings.max_connections, settings.max_per_address)
        try:
            if self._is_closing:
                raise Refused(CLOSING)
            yield
        finally:
            await presence.release(ticket)

    async def wait_turn(self, address: str, cost: float = 1) -> None:
        """Slow an address that keeps starting things. An app or an import costs 1."""
        self._starts = {each: left for each, left in self._starts.items() if not left.is_whole}
        most = self.settings.max_per_address
        allowance = self._starts.setdefault(address, Allowance(2 * most, most / _REFILL_SECONDS))
        try:
            await asyncio.sleep(allowance.spend(cost))
        except asyncio.CancelledError:
            allowance.spend(-cost)
            raise

    def attend(self, session: asyncio.Task[None]) -> None:
        """Keep a session's task, so that closing can wait for it."""
        self._sessions.add(session)
        session.add_done_callback(self._sessions.discard)

    async def close(self) -> None:
        """Tell every player, give their terminals back, and wait for their apps to end."""
        self._is_closing = True
        for connection in list(self.connections):
            if not connection.sessions:
                connection.link.disconnect(asyncssh.DISC_BY_APPLICATION, CLOSING)
            for session in list(connection.sessions):
                session.end(CLOSING)
        # A client hangs up by itself once it has shown the last of its output.
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS):
                for connection in list(self.connections):
                    await connection.link.wait_closed()
        for connection in list(self.connections):
            connection.link.close()
        if self._sessions:
            await asyncio.wait(self._sessions, timeout=PARTING_SECONDS)

    async def _admit(self, client: socket.socket, address: str) -> None:
        try:
            async with self.admission(address):
                await self._converse(client, address)
        except (Refused, Unavailable) as error:
            log.warning("Refused %s: %s", address, error)
            await _turn_away(client, str(error) if isinstance(error, Refused) else AWAY)

    async def _converse(self, client: socket.socket, address: str) -> None:
        connection = Connection(self, address)
        self.connections.add(connection)
        try:
            loop = asyncio.get_running_loop()
            await loop.connect_accepted_socket(lambda: connection.link, client)
            await connection.link.wait_closed()
        finally:
            self.connections.discard(connection)
            connection.link.abort()


async def _turn_away(client: socket.socket, reason: str) -> None:
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(PARTING_SECONDS):
        await loop.sock_sendall(client, refusal(reason))
        # Closing with the client's greeting unread would reset the connection, and lose the reason.
        for _ in range(8):
            if not await loop.sock_recv(client, 4096):
                break
