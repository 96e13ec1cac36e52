"""The app that one terminal runs. It leads from the login screen to the room, and back."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.driver import Driver

from parlour.core.errors import ParlourError
from parlour.hall import Hall, User
from parlour_tui.drawing.look import Look
from parlour_tui.drawing.themes import built_in, load_themes
from parlour_tui.screens.client import Client
from parlour_tui.screens.login import LoginScreen
from parlour_tui.textual_private.screen import Backdrop
from parlour_tui.widgets.ordered_keys import QUIT_KEYS
from parlour_tui.widgets.styled_app import StyledApp

if TYPE_CHECKING:
    from parlour.hall import Session
    from parlour_tui.launch import Launch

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
        self._first_look = Look(built_in(), client.depth, client.ascii)
        super().__init__(self._first_look, term=client.term, driver_class=driver_class)
        self.hall = hall
        self.client = client
        self.session: Session | None = None
        self.farewell = ""
        """Why the hall has shown a remote player out, if it has."""
        self._user = user
        self._launch = launch

    def get_default_screen(self) -> Backdrop:
        return Backdrop(id="_default")

    def on_mount(self) -> None:
        self.run_worker(self._receive(), description="visits")

    async def on_unmount(self) -> None:
        if self.session:
            with suppress(TimeoutError):  # The hall goes on closing it, but nobody waits for that.
                await asyncio.wait_for(self.session.close(), _PARTING_SECONDS)

    def report_crash(self, error: BaseException) -> None:
        client = self.client.address or "this machine"
        log.error("The app of a client at %s crashed", client, exc_info=error)

    async def _receive(self) -> None:
        user, news = self._user, ""
        while True:
            user = user or await self.push_screen_wait(LoginScreen(self.hall, self.client, news))
            try:
                if user:
                    news = await self._host(user)
            except ParlourError as error:
                news = str(error)
            user = None
            self.set_look(self._first_look)

    async def _host(self, user: User) -> str:
        """Run one session, and return what to say of its end."""
        # Imported here, so that the login screen does not wait for the games.
        from parlour_tui.launch import Play
        from parlour_tui.screens.context import UserContext
        from parlour_tui.screens.room import RoomScreen

        with self.holding_keys():
            themes = await asyncio.to_thread(load_themes, self.client.themes_folder)
            self.session = await self.hall.enter(user, self.client.address, ping=self.client.ping)
            launch, self._launch = self._launch, None
            pace = launch.pace if isinstance(launch, Play) else None
            context = UserContext(self.session, self.client, themes, pace)
            self.set_look(context.look)
        await self.push_screen_wait(RoomScreen(context, launch))
        farewell = self.session.farewell
        await self.session.close()
        self.session = None
        if farewell and self.client.address:
            self.farewell = farewell
            self.exit()
        return farewell or "You have logged out."
