"""Textual's screen, without the work that it does twice."""

from typing import TypeVar

from textual import events, on
from textual.screen import Screen
from textual.widget import Widget

T = TypeVar("T")

_BUTTON_EVENTS = events.MouseDown, events.MouseMove, events.MouseUp, events.Click


class DirectMouse(Widget):
    """A widget that gets a button's press, drag and release directly, and no clicks.

    Textual would search the screen a dozen times for each, and paint a line to find its style.
    """


class PatchedScreen(Screen[T]):
    """It is styled once and painted once when it opens."""

    cover: Widget | None = None
    """A widget that lies over others for now. The mouse is its alone, wherever that is."""

    _is_new = True

    def take_directly(self, event: events.Key | events.Paste) -> bool:
        """Answer a key or a paste at once, and not by way of the focus, or else return False."""
        return False

    @on(events.ScreenResume)
    def _expect_repaint(self, event: events.ScreenResume) -> None:
        if self._is_new:  # Textual would style every widget again, just after it has.
            self._is_new = event.refresh_styles = False
        self.refresh()

    def _forward_event(self, event: events.Event) -> None:
        pressed = self.app._mouse_down_widget
        is_direct = isinstance(event, _BUTTON_EVENTS) and isinstance(pressed, DirectMouse)
        if not (
            isinstance(event, events.MouseEvent)
            and (widget := self.cover or (is_direct and pressed))
        ):
            super()._forward_event(event)
        elif self.cover or not isinstance(event, events.Click):
            widget.post_message(event._apply_offset(*-widget.region.offset).stop())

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
