"""The app, with what only a server needs: it shares its process, and that outlives it."""

import asyncio
import logging
from collections.abc import Callable

from textual import events

from parlour.core.errors import ParlourError
from parlour.hall import Hall, Unavailable, User
from parlour_tui.app import ParlourApp
from parlour_tui.launch import Launch
from parlour_tui.screens.client import Client
from parlour_tui.server.terminal import RemoteTerminal
from parlour_tui.textual_private.hosted import HostedApp
from parlour_tui.wording.speech import AWAY

CRASHED = "Something went wrong, and is logged. Your games are safe: connect again."
TOO_SLOW = "Nobody logged in, so the connection is closed."

_LOGIN_CHECKS = 10

log = logging.getLogger(__name__)


def farewell_after(error: Exception, address: str) -> str:
    """Return what to tell a client whose session has failed, and log what the host should know."""
    if isinstance(error, Unavailable):  # Its own words may name a path or a host of the server.
        log.warning("%s", error)
        return AWAY
    if isinstance(error, ParlourError):
        return str(error)
    log.error("The session from %s failed", address, exc_info=error)
    return CRASHED


class RemoteApp(ParlourApp, HostedApp):
    """One remote player's app."""

    def __init__(
        self,
        hall: Hall,
        client: Client,
        terminal: RemoteTerminal,
        user: User | None,
        launch: Launch | None,
    ) -> None:
        super().__init__(hall, client, user=user, launch=launch, driver_class=terminal.driver_class)
        self._terminal = terminal

    async def serve(self, login_seconds: float, end: Callable[[str], object]) -> None:
        """Run until the player leaves. If they are shown out instead, `end` is told why."""
        watch = asyncio.create_task(self._await_login(login_seconds, end))
        try:
            await self.run_async()
            if self.return_code or self.farewell:
                end(self.farewell or CRASHED)
        finally:
            watch.cancel()

    async def _await_login(self, seconds: float, end: Callable[[str], object]) -> None:
        """End the session once the login screen has stood too long, also after logging out."""
        absences = 0
        while absences < _LOGIN_CHECKS:
            await asyncio.sleep(seconds / _LOGIN_CHECKS)
            absences = 0 if self.session else absences + 1
        end(TOO_SLOW)

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        if delay := self._terminal.meter.delay:
            await asyncio.sleep(delay)
        await super()._deliver(event)
