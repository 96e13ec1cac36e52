"""A person who is logged in at one terminal, and the room that their screens work in."""

import asyncio
from collections.abc import Awaitable
from contextlib import AbstractContextManager
from datetime import tzinfo
from typing import Any, Protocol, TypeVar

import msgspec
from textual.app import App
from textual.screen import Screen

from parlour.core.match import Match
from parlour.core.variations import Variations
from parlour.games.catalog import presets
from parlour.hall import Pace, Session, TableHandle
from parlour_tui.commands.command import Command, Reply
from parlour_tui.commands.context import Context
from parlour_tui.drawing.themes import Themes
from parlour_tui.screens.client import Client
from parlour_tui.screens.preferences import Preferences
from parlour_tui.widgets.footer import Mood

T = TypeVar("T")


class UserContext(Context):
    """A player in the app: their session, their terminal, and what they prefer."""

    room: "Room"

    def __init__(
        self, session: Session, client: Client, themes: Themes, pace_asked: Pace | None = None
    ) -> None:
        """`pace_asked` is from the command line, and holds for this session alone."""
        super().__init__(session, client.key)
        self.client = client
        self.themes = themes
        self.pace_asked = pace_asked
        if client.saves_folder:
            self.saves = session.library.saves_in(client.saves_folder)
        self.preferences = Preferences.from_stored(session.account.settings)
        self.look = self.preferences.look(client, themes.palettes)
        """How to draw for them."""
        self.preset = presets()[0].name
        """The game that was last under the lobby's cursor."""
        self.analyses: dict[object, Variations] = {}
        """Their latest analyses, by the game that each began from."""
        self._storing = asyncio.Lock()

    @property
    def zone(self) -> tzinfo | None:
        """Their time zone, if they or their terminal have said."""
        return super().zone or self.client.zone

    @property
    def pace(self) -> Pace:
        """How fast to show moves, and to run the bots at new tables."""
        return self.pace_asked or self.preferences.pace

    @property
    def is_on_the_clock(self) -> bool:
        """Whether it is their turn, in view, in a game of one sitting."""
        return bool(self.view and self.view.is_live and self.view.to_play)

    async def prefer(self, **choices: object) -> None:
        """Change some preferences, and remember them."""
        self.preferences = msgspec.structs.replace(self.preferences, **choices)
        self.look = self.preferences.look(self.client, self.themes.palettes)
        async with self._storing:
            await super().prefer(**choices)


class Asker(Protocol):
    """A screen through which a step such as saving talks to the player."""

    context: UserContext

    @property
    def app(self) -> App[object]:
        """What reaches the terminal's clipboard."""

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a message until the next key."""

    async def ask(self, dialog: Screen[T]) -> T:
        """Show a dialog from within a worker, and return its answer."""


class Touring(Protocol):
    """What any screen may ask of the room's `Tour`, which describes it."""

    @property
    def next_code(self) -> str | None: ...
    async def go_on(self) -> None: ...
    def moved(self, code: str) -> None: ...


class Room(Asker, Protocol):
    """What the lobby, the tables and forms may ask of the screen that holds the tabs.

    `Shell` describes those that have no words here.
    """

    @property
    def tour(self) -> Touring: ...
    def answering(self) -> AbstractContextManager[None]: ...
    def wake(self) -> None: ...
    def do(self, work: Awaitable[object]) -> None: ...
    def do_in_background(self, work: Awaitable[object]) -> None: ...
    async def reporting(self, work: Awaitable[object]) -> None: ...
    async def obey(self, line: str) -> None: ...
    def commands(self) -> dict[Command, object]: ...

    def send_move(self, work: Awaitable[object]) -> None:
        """Do as `do` does, more cheaply, for work that asks the player nothing."""

    def show(self, handle: TableHandle) -> None:
        """Bring a table into view, in a new tab if it has none."""

    async def follow(self, reply: Reply) -> None:
        """Go where a command's reply leads."""

    async def open_match(self, match: Match[Any], *, is_review: bool = False) -> None:
        """From within `do`, continue a match at a table, or replay a finished one."""

    def talk(self) -> None:
        """Open the chat."""

    def close_chat(self) -> None:
        """Close it, if it is open."""

    def log_out(self) -> None:
        """Go back to the login screen."""
