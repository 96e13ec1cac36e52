"""The app, with what only a server needs: it shares its process, and that outlives it."""

import asyncio

from textual import events

from parlour.hall import Hall, User
from parlour_tui.app import ParlourApp
from parlour_tui.launch import Launch
from parlour_tui.screens.client import Client
from parlour_tui.ssh.terminal import RemoteTerminal
from parlour_tui.textual_private.hosted import HostedApp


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

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        if delay := self._terminal.meter.delay:
            await asyncio.sleep(delay)
        await super()._deliver(event)
