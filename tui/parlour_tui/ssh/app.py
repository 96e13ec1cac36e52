"""The app, with what only a server needs: it shares its process, and that outlives it."""

import inspect
import logging
import sys
from typing import Any, cast
from weakref import WeakSet

from textual.dom import DOMNode
from textual.driver import Driver
from textual.widget import Widget

from parlour.hall.hall import Hall
from parlour.store.users import User
from parlour_tui.app import ParlourApp
from parlour_tui.screens.client import Client
from parlour_tui.screens.errands import Errand
from parlour_tui.ssh.terminal import Terminal, TerminalDriver

log = logging.getLogger(__name__)


class RemoteApp(ParlourApp):
    """One remote player's app."""

    _BASE_PATH = inspect.getfile(ParlourApp)  # The stylesheet lies beside that.

    def __init__(
        self,
        hall: Hall,
        client: Client,
        terminal: Terminal,
        user: User | None,
        errand: Errand | None,
    ) -> None:
        super().__init__(hall, client, user=user, errand=errand, driver_class=TerminalDriver)
        self._terminal = terminal
        self._widgets: WeakSet[Widget] = WeakSet()
        # Textual swaps these in while it runs. Apps that overlap would swap back the wrong ones.
        self._capture_stdout, self._capture_stderr = cast("Any", (sys.stdout, sys.stderr))

    def on_ready(self) -> None:
        self._terminal.begin_input(self.redraw)

    def leave(self) -> None:
        """Exit, when asked from outside the app."""
        with self._context():
            self.exit()

    def dismantle(self) -> None:
        """Break the cycles of an app that has ended, so that it is freed without a full pass."""
        for node in (*self._widgets, self):
            vars(node).clear()

    def _build_driver(self, *_: object, **__: object) -> Driver:
        return TerminalDriver(self, self._terminal)

    def _register_child(self, parent: DOMNode, child: Widget, *args: Any, **kwargs: Any) -> None:
        self._widgets.add(child)
        super()._register_child(parent, child, *args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:
        """Log a crash and exit. Textual's own report shows every local, passwords among them."""
        if not self._return_code:
            log.error("The app of a client at %s crashed", self.client.address, exc_info=error)
        self._return_code = 1
        self._close_messages_no_wait()
