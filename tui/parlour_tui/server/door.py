"""A way into the hall: SSH, or the browser."""

import asyncio
import logging
import socket
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import suppress
from typing import ClassVar

from parlour_tui.server.addresses import client_address
from parlour_tui.server.shared import Shared

PARTING_SECONDS = 2.0

_HEADER_SECONDS = 5.0
_HANDSHAKE_COST = 0.04

log = logging.getLogger(__name__)


class Door(ABC):
    """One protocol in one worker. It serves the sockets that it is handed."""

    sockets_a_place: ClassVar[int] = 2
    """How many sockets an address may hold for each connection that it is allowed."""

    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self._sockets: Counter[str] = Counter()

    async def open(self) -> None:
        """Get ready for the first client."""
        return

    async def serve(self, client: socket.socket) -> None:
        """Look after a client until it has gone, and close its socket."""
        settings = self.shared.settings
        with client, suppress(OSError):
            client.setblocking(False)
            try:
                async with asyncio.timeout(_HEADER_SECONDS):
                    address = await client_address(client, is_proxied=settings.is_proxied)
            except ValueError as error:
                log.warning("Dropped %s: %s", client.getpeername()[0], error)
                return
            self._sockets[address] += 1
            try:
                # Far past its limit, an address is not even worth a word with the database.
                if self._sockets[address] <= self.sockets_a_place * settings.max_per_address + 8:
                    await self.shared.wait_turn(address, _HANDSHAKE_COST)
                    await self._converse(client, address)
            finally:
                self._sockets -= Counter([address])

    @abstractmethod
    async def close(self) -> None:
        """Tell every player that the server is closing, and wait for their apps to end."""

    @abstractmethod
    async def _converse(self, client: socket.socket, address: str) -> None:
        """Speak the protocol with a client until it has gone."""
