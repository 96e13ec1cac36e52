"""The app, with what only its page needs to know."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from parlour.hall import Status, User
from parlour_tui.screens.room import RoomScreen
from parlour_tui.server.app import RemoteApp

_UNDER_WAY = Status.PLAYING, Status.PAUSED


class PageState(NamedTuple):
    """What the page cannot tell from the picture."""

    typing: str = ""
    """Either "text" or "password" while one is wanted, for which a phone shows its keyboard."""
    swipe: str = "scroll"
    """What a moving finger does: "scroll", "drag" or "steer"."""
    table: str = ""
    background: str = ""


class BrowserApp(RemoteApp):
    """One browser's app."""

    on_logging_out: Callable[[User], Awaitable[None]]

    @property
    def page_state(self) -> PageState:
        """How things stand now."""
        background = self.look.palette.background
        if not self.screen_stack:
            return PageState(background=background)
        typing = ""
        if self._is_typing:
            typing = "password" if getattr(self.focused, "password", False) else "text"
        room = self.screen
        if not (isinstance(room, RoomScreen) and (view := room.context.view)):
            return PageState(typing, background=background)
        is_steering = view.game.timed and view.own_seats and view.status in _UNDER_WAY
        swipe = "scroll" if typing else "steer" if is_steering else "drag"
        return PageState(typing, swipe, view.code, background)

    async def _host(self, user: User) -> str:
        news = await super()._host(user)
        if not self.farewell:
            await self.on_logging_out(user)
        return news
