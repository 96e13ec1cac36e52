"""An app that shares its process with others, and is outlived by it."""

import sys
from contextlib import suppress
from typing import Any, cast

from textual import events
from textual._styles_cache import StylesCache
from textual.cache import LRUCache
from textual.dom import DOMNode

from parlour_tui.textual_private.app import PatchedApp
from parlour_tui.textual_private.stylesheet import SharedStylesheet


class HostedApp(PatchedApp):
    """It leaves the process's streams and event loop as they are, and nothing in its memory."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.stylesheet: SharedStylesheet = SharedStylesheet(self.get_css_variables())
        # Textual swaps these in while it runs. Apps that overlap would swap back the wrong ones.
        self._capture_stdout, self._capture_stderr = cast("Any", (sys.stdout, sys.stderr))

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
            _take_apart(node)


def _take_apart(node: DOMNode) -> None:
    """Empty a widget or an app that will never be used again, of all that keeps it in memory."""
    for part in vars(node).values():
        if isinstance(part, LRUCache):
            for link in part._cache.values():  # They form a ring.
                link.clear()
        elif isinstance(part, StylesCache):
            # Textual's cache would keep the last thousand of these, with all that they drew.
            part.get_inner_outer.cache_clear()
            part.clear()
    vars(node).clear()
