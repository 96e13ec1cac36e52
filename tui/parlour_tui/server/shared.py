"""What all the sessions of one worker share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from parlour.hall import Hall, Refused
from parlour_tui.allowance import Allowance
from parlour_tui.server.settings import Settings

CLOSING = "The server is shutting down. Your games are kept: connect again later."

_REFILL_SECONDS = 30.0


class Shared:
    """The hall, the settings, and the limits on starting things."""

    def __init__(self, hall: Hall, settings: Settings) -> None:
        self.hall = hall
        self.settings = settings
        self.running: set[asyncio.Task[None]] = set()
        """A task for each app and command."""
        self.is_closing = False
        self._starts: dict[str, Allowance] = {}

    @property
    def hall_address(self) -> str:
        """What follows `ssh` to come to this hall."""
        return self.hall.config.address or self.settings.address

    @property
    def web_address(self) -> str:
        """The address of the hall's front page, or nothing if it has none."""
        return self.hall.config.web_address.removesuffix("/") or self.settings.web_address

    @asynccontextmanager
    async def admission(self, address: str) -> AsyncIterator[None]:
        """Hold one of the places that all workers and servers share, or raise `Refused`."""
        presence, settings = self.hall.presence, self.settings
        ticket = await presence.admit(address, settings.max_connections, settings.max_per_address)
        try:
            if self.is_closing:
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
        self.running.add(session)
        session.add_done_callback(self.running.discard)
