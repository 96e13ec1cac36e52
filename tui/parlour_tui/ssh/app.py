"""The app, with what only a server needs: it shares its process, and that outlives it."""

import asyncio
import inspect
import sys
from contextlib import suppress
from typing import Any, cast

from textual import events
from textual.driver import Driver

from parlour.hall.hall import Hall
from parlour.store.users import User
from parlour_tui.app import ParlourApp
from parlour_tui.screens.client import Client
from parlour_tui.screens.launch import Launch
from parlour_tui.ssh.memory import take_apart
from parlour_tui.ssh.stylesheet import SharedStylesheet
from parlour_tui.ssh.terminal import Terminal, TerminalDriver


class RemoteApp(ParlourApp):
    """One remote player's app."""

    _BASE_PATH = inspect.getfile(ParlourApp)  # The stylesheet lies beside that.

    def __init__(
        self,
        hall: Hall,
        client: Client,
        terminal: Terminal,
        user: User | None,
        launch: Launch | None,
    ) -> None:
        super().__init__(hall, client, user=user, launch=launch, driver_class=TerminalDriver)
        self.stylesheet: SharedStylesheet = SharedStylesheet(self.get_css_variables())
        self._terminal = terminal
        # Textual swaps these in while it runs. Apps that overlap would swap back the wrong ones.
        self._capture_stdout, self._capture_stderr = cast("Any", (sys.stdout, sys.stderr))

    def on_ready(self) -> None:
        self._terminal.begin_input(self.redraw)

    def leave(self) -> None:
        """Exit, when asked from outside the app."""
        with self._context():
            self.exit()

    async def dismantle(self) -> None:
        """Break the cycles of an app that has ended, so that it is freed without a full pass."""
        # Textual forgets to unmount a widget that failed to mount, which may be listening to
        # the hall by then.
        for widget in list(self._registry):
            with suppress(Exception), self._context():
                await widget._dispatch_message(events.Unmount())
        for node in {*self.stylesheet.styled, self}:
            take_apart(node)

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        # On Python 3.12+, Textual has just made every task of this loop start eagerly. That
        # would hang each later client, since asyncssh's authentication cannot run that way.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **kwargs)

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        if delay := self._terminal.share.delay:
            await asyncio.sleep(delay)
        await super()._deliver(event)

    def _build_driver(self, *_: object, **__: object) -> Driver:
        return TerminalDriver(self, self._terminal)
