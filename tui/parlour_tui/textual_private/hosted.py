"""An app that shares its process with others, and is outlived by it."""

import asyncio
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
    """An app in a shared process. It leaves the streams and the loop alone, and nothing behind."""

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
        # Nor does it wait for the workers that it cancels, or stop a screen that was only starting.
        while tasks := self._unfinished_tasks():
            for task in tasks:
                task.cancelling() or task.cancel()
            await asyncio.wait(tasks)
        for node in {*self.stylesheet.styled, self}:
            _take_apart(node)

    def _unfinished_tasks(self) -> set[asyncio.Task[Any]]:
        nodes = {*self._registry, *self.stylesheet.styled} - {self}
        timers = (timer for node in (self, *nodes) for timer in node._timers)
        tasks = (each._task for each in (*self.workers, *nodes, *timers))
        return {task for task in tasks if task and not task.done()}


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
