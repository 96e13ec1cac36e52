"""Textual's app, changed where no public setting reaches."""

import asyncio
from typing import Any

from rich.color import ColorSystem
from textual.app import App, ScreenStackError
from textual.css.query import NoMatches
from textual.dom import NoScreen
from textual.driver import Driver
from textual.worker import WorkerFailed

from parlour_tui.textual_private.workers import TidyWorkers


class PatchedApp(App[None]):
    """The base of every app of Parlour's."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        # Rich caches a style's escape codes for the whole process. So every app writes true
        # colour, and a lesser terminal is given other styles, which a line filter makes.
        self.console._color_system = ColorSystem.TRUECOLOR
        self._disable_tooltips = True
        self._workers = TidyWorkers(self)

    @property
    def driver(self) -> Driver | None:
        """What joins the app to its terminal, once it runs."""
        return self._driver

    def report_crash(self, error: BaseException) -> None:
        """Hear of the error that ends the app. Nothing of it is shown on the terminal."""
        raise NotImplementedError

    def write_now(self, text: str) -> None:
        """Send text to the terminal at once, past the compositor."""
        if text and self._driver and self._running and not self._closed:
            self._driver.write(text)
            self._driver.flush()

    def refresh_css(self, animate: bool = True) -> None:
        # Textual would parse every rule again for the first theme, which they are already in.
        if self.stylesheet._variables != self.get_css_variables():
            super().refresh_css(animate)

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        # On Python 3.12+, Textual has just made every task of this loop start eagerly. That
        # would hang asyncssh's authentication, and shows a dialog before it has been filled.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **kwargs)

    async def _check_bindings(self, key: str, priority: bool = False) -> bool:
        """Let a capital that has no binding of its own run the small letter's, for Caps Lock."""
        return await super()._check_bindings(key, priority) or (
            key != key.lower() and await super()._check_bindings(key.lower(), priority)
        )

    def _handle_exception(self, error: Exception) -> None:
        """Exit in silence. Textual's own report shows every local, passwords among them."""
        if self._exit and isinstance(error, NoScreen | NoMatches | ScreenStackError | KeyError):
            return  # The player left while a screen was being built, so some of it is missing.
        if not self._return_code:
            self.report_crash(error.error if isinstance(error, WorkerFailed) else error)
        self._return_code = 1
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """Send nothing: a terminal that does not know the sequence would print it."""
