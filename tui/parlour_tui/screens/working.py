"""A screen that does what the player asks, in order, and tells them how it went."""

import asyncio
from collections.abc import Awaitable
from contextlib import ExitStack
from typing import TypeVar

from textual import events, on
from textual.screen import Screen

from parlour.core.errors import ParlourError
from parlour_tui.screens.context import UserContext
from parlour_tui.textual_private.messages import Shortcut
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.frames import Frames
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.surface import SurfaceScreen
from parlour_tui.wording.speech import refusal

T = TypeVar("T")
R = TypeVar("R")

NOTICE_SECONDS = 6.0


class WorkingScreen(SurfaceScreen[T]):
    """A screen that keeps up with a session, runs work, asks questions and holds a notice."""

    def __init__(self, context: UserContext) -> None:
        super().__init__()
        self.context = context
        self.on_closing = ExitStack()
        self._wake: Shortcut | None = None
        self._notice: StatusLine | None = None
        self._notice_about: object = None
        self._notice_timer = Frames(lambda: self.tell(""))
        self._holds: set[ExitStack] = set()

    def catch_up(self) -> None:
        """Bring all that is in view up to date."""
        raise NotImplementedError

    @property
    def situation(self) -> object:
        """Something that changes whenever a refusal has become old news."""
        return None

    def on_mount(self) -> None:
        self._wake = Shortcut(self, self.catch_up)
        self.on_closing.callback(self.context.session.changed.add(self.wake))
        self.on_closing.callback(self._notice_timer.stop)
        self.wake()

    def on_unmount(self) -> None:
        self._wake = None
        self.on_closing.close()
        while self._holds:
            self._holds.pop().close()

    @on(events.ScreenResume)
    @on(events.Resize)
    def _show_afresh(self) -> None:
        self.wake()

    def wake(self) -> None:
        """Bring what is in view up to date, soon. This alone may be called from outside the app."""
        if self._wake:
            self._wake()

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

    # Work

    @property
    def is_working(self) -> bool:
        """Whether something that the player asked for is still under way."""
        return bool(self._holds)

    def do(self, work: Awaitable[object]) -> None:
        """Do what the player asked, and tell them if it is refused. Later keys wait for it."""
        self.run_worker(self.holding_keys_for(work), description="command")

    def do_in_background(self, work: Awaitable[object]) -> None:
        """Do the same, but let the player carry on."""
        self.run_worker(self.reporting(work), description="background")

    def holding_keys_for(self, work: Awaitable[object]) -> Awaitable[None]:
        """Return `work`, reported. From now until it ends or opens a screen, keys wait."""

        async def held() -> None:
            with hold:
                await self.reporting(work)
            self._holds.discard(hold)

        self._holds.add(hold := styled(self).holding_keys())
        return held()

    async def reporting(self, work: Awaitable[object]) -> None:
        """Await some work, and tell the player if it is refused."""
        try:
            await work
        except ParlourError as error:
            self.tell(refusal(error), Mood.BAD)
        self.wake()

    async def ask(self, dialog: Screen[R]) -> R:
        """From within `do`, show a dialog or another screen, and return its answer."""
        answer = await self.app.push_screen_wait(dialog)
        if task := asyncio.current_task():  # Keys wait for what the answer sets off, too.
            hold = styled(self).holding_keys()
            task.add_done_callback(lambda _: hold.close())
        return answer

    def close(self, result: T | None = None) -> None:
        """Leave the screen, unless a second click or key has already done so."""
        if self.is_active:
            self.dismiss(result)
