"""The app that one terminal runs. It leads from the login screen to the room, and back."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver

from parlour.core.errors import ParlourError
from parlour.hall import BROWSER, Hall, User
from parlour_tui.drawing.look import Depth, Look
from parlour_tui.drawing.themes import built_in, load_themes
from parlour_tui.screens.client import Client
from parlour_tui.screens.login import LoginScreen
from parlour_tui.terminal.naming import RefusedPaste
from parlour_tui.terminal.terminal import TerminalDriver
from parlour_tui.textual_private.screen import Backdrop
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.footer import Mood
from parlour_tui.widgets.ordered_keys import QUIT_KEYS
from parlour_tui.widgets.styled_app import StyledApp

if TYPE_CHECKING:
    from parlour.hall import Session
    from parlour_tui.launch import Launch
    from parlour_tui.screens.context import UserContext
    from parlour_tui.screens.shell import Shell

_PARTING_SECONDS = 0.5

log = logging.getLogger(__name__)


class ParlourApp(StyledApp):
    """With a `user`, who has already proved who they are, it skips the login screen."""

    TITLE = "Parlour"
    CSS_PATH = Path(__file__).with_name("parlour.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(",".join(QUIT_KEYS), "quit", priority=True)]

    def __init__(
        self,
        hall: Hall,
        client: Client,
        *,
        user: User | None = None,
        launch: "Launch | None" = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(_first_look(client), term=client.term, driver_class=driver_class)
        self.hall = hall
        self.client = client
        self.session: Session | None = None
        self.farewell = ""
        """Why the hall has shown a remote player out, if it has."""
        self._user = user
        self._launch = launch
        self._user_context: UserContext | None = None

    def get_default_screen(self) -> Backdrop:
        return Backdrop(id="_default")

    def on_mount(self) -> None:
        is_unsure = self.client.depth in (Depth.BASIC, Depth.EXTENDED)
        if is_unsure and isinstance(self.driver, TerminalDriver):
            tell = partial(self.call_later, self._use_true_colour)
            self.driver.terminal.ask_colours(self.client.term, tell)
        self.run_worker(self._receive(), description="visits")

    async def on_unmount(self) -> None:
        if self.session:
            with suppress(TimeoutError):  # The hall goes on closing it, but nobody waits for that.
                await asyncio.wait_for(self.session.close(), _PARTING_SECONDS)

    def report_crash(self, error: BaseException) -> None:
        client = self.client.address or "this machine"
        log.error("The app of a client at %s crashed", client, exc_info=error)

    def _use_true_colour(self) -> None:
        self.client = replace(self.client, depth=Depth.TRUE)
        if context := self._user_context:
            context.client = self.client
            context.look = context.preferences.look(self.client, context.themes.palettes)
        self.set_look(context.look if context else _first_look(self.client))

    async def _deliver(self, event: events.Key | events.Paste) -> None:
        if not isinstance(event, RefusedPaste):
            await super()._deliver(event)
        elif isinstance(self.screen, Dialog):
            self.screen.note(event.problem, is_problem=True)
        elif not isinstance(self.screen, Backdrop):
            cast("Shell[Any]", self.screen).tell(event.problem, Mood.BAD)

    async def _receive(self) -> None:
        user, news = self._user, ""
        while True:
            user = user or await self.push_screen_wait(LoginScreen(self.hall, self.client, news))
            try:
                if user:
                    news = await self._host(user)
            except ParlourError as error:
                news = str(error)
            user = self._user_context = None
            self.set_look(_first_look(self.client))

    async def _host(self, user: User) -> str:
        """Run one session, and return what to say of its end."""
        # Imported here, so that the login screen does not wait for the games.
        from parlour_tui.launch import Play
        from parlour_tui.screens.context import UserContext
        from parlour_tui.screens.room import RoomScreen

        with self.holding_keys():
            themes = await asyncio.to_thread(load_themes, self.client.themes_folder)
            client, kind = self.client, BROWSER if self.client.browser else "app"
            self.session = await self.hall.enter(
                user, client.address, ping=client.ping, client=kind
            )
            launch, self._launch = self._launch, None
            pace = launch.pace if isinstance(launch, Play) else None
            context = self._user_context = UserContext(self.session, self.client, themes, pace)
            self.set_look(context.look)
        await self.push_screen_wait(RoomScreen(context, launch))
        farewell = self.session.farewell
        await self.session.close()
        self.session = None
        if farewell and self.client.address:
            self.farewell = farewell
            self.exit()
        return farewell or "You have logged out."


def _first_look(client: Client) -> Look:
    return Look(built_in(), client.depth, client.ascii)
