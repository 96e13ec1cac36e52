"""Textual's screen, without the work that it does twice."""

from typing import TypeVar

from textual import events, on
from textual.screen import Screen
from textual.widget import Widget

T = TypeVar("T")


class PatchedScreen(Screen[T]):
    """It is styled once and painted once when it opens."""

    _is_new = True

    @on(events.ScreenResume)
    def _expect_repaint(self, event: events.ScreenResume) -> None:
        if self._is_new:  # Textual would style every widget again, just after it has.
            self._is_new = event.refresh_styles = False
        self.refresh()

    def _compositor_refresh(self) -> None:
        if not self._repaint_required:
            super()._compositor_refresh()


class Backdrop(PatchedScreen[None]):
    """The bottom of the stack, which is only ever seen through a dialog."""

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """Add no rack for notifications."""

    def _compositor_refresh(self) -> None:
        if self is not self.app.screen:
            super()._compositor_refresh()
