"""A screen that keeps up with a session, and tells the player how things went."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from textual import events, on

from parlour.core.errors import ParlourError
from parlour_tui.screens.context import UserContext
from parlour_tui.terminal.terminal import TerminalDriver
from parlour_tui.textual_private.messages import Shortcut
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.surface import SurfaceScreen
from parlour_tui.widgets.working import WorkingScreen
from parlour_tui.wording.speech import refusal

T = TypeVar("T")

NOTICE_SECONDS = 6.0


class LiveScreen(WorkingScreen[T], SurfaceScreen[T]):
    """A full screen that is woken by any change in its session, and holds a notice."""

    def __init__(self, context: UserContext) -> None:
        super().__init__()
        self.context = context
        self.on_closing = ExitStack()
        self._wake: Shortcut | None = None
        self._notice: StatusLine | None = None
        self._notice_about: object = None
        self._notice_timer = Frames(lambda: self.tell(""))

    def catch_up(self) -> None:
        """Bring all that is in view up to date."""
        raise NotImplementedError

    @property
    def situation(self) -> object:
        """Something that changes whenever a refusal has become old news."""
        return None

    def on_mount(self) -> None:
        self._wake = Shortcut(self, self._show)
        self.on_closing.callback(self.context.session.changed.add(self.wake))
        self.on_closing.callback(self._notice_timer.stop)
        self.wake()

    def on_unmount(self) -> None:
        self._wake = None
        self.on_closing.close()

    @on(events.ScreenResume)
    @on(events.Resize)
    def _show_afresh(self) -> None:
        self.wake()

    def _show(self) -> None:
        self.catch_up()
        if isinstance(driver := styled(self).driver, TerminalDriver):
            driver.terminal.flush()  # Or the frame would wait for a round of the loop.

    def wake(self) -> None:
        """Bring what is in view up to date, soon. This alone may be called from outside the app."""
        if self._wake:
            self._wake()

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Answer a key or a click: drop the notice, show any refusal, and paint once."""
        if self.notice:
            self.tell("")
        try:
            yield
        except ParlourError as error:
            self.show_outcome(error)
        if not self._holds:  # Otherwise the work that it began will.
            self.wake()

    # Notices

    @property
    def notice(self) -> StatusLine | None:
        """What the player was last told. It waits for a key, but never hides a turn or an offer."""
        if self._notice_about != self.situation:
            self._notice = None
        return self._notice

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a notice until the next key. Good news goes by itself too."""
        self._notice, self._notice_about = StatusLine(text, mood) if text else None, self.situation
        self._notice_timer.stop()
        if text and mood is not Mood.BAD:
            self._notice_timer.after(NOTICE_SECONDS)
        self.wake()

    def show_outcome(self, error: ParlourError | None) -> None:
        self.tell(refusal(error), Mood.BAD) if error else self.wake()
