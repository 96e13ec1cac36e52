"""A person who is logged in at one terminal, and the room that their screens work in."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, Protocol, TypeVar

import msgspec
from textual.screen import Screen

from parlour.core.errors import ParlourError, RuleError
from parlour.core.match import Match
from parlour.games.catalog import presets
from parlour.hall import Pace, Saves, Session, TableHandle
from parlour_tui.drawing.themes import Themes
from parlour_tui.screens.client import Client
from parlour_tui.screens.preferences import Preferences
from parlour_tui.screens.times import find_zone
from parlour_tui.widgets.footer import Mood

T = TypeVar("T")


@dataclass
class UserContext:
    """Their session to the hall, their terminal, and what they prefer."""

    session: Session
    client: Client
    themes: Themes
    pace_asked: Pace | None = None
    """A pace from the command line, which holds for this session alone."""

    def __post_init__(self) -> None:
        folder = self.client.saves_folder
        library = self.session.library
        self.saves: Saves = library.saves_in(folder) if folder else library.saves
        self.preferences = Preferences.from_stored(self.session.account.settings)
        self.look = self.preferences.look(self.client, self.themes.palettes)
        """How to draw for them."""
        self.preset = presets()[0].name
        """The game that was last under the lobby's cursor."""
        self._storing = asyncio.Lock()

    @property
    def zone(self) -> tzinfo | None:
        """Their time zone, if they or their terminal have said."""
        with suppress(RuleError):  # Another server of this hall may know more zones.
            return find_zone(self.preferences.zone) or self.client.zone
        return self.client.zone

    @property
    def pace(self) -> Pace:
        """How fast to show moves, and to run the bots at new tables."""
        return self.pace_asked or self.preferences.pace

    async def prefer(self, **choices: object) -> None:
        """Change some preferences, and remember them."""
        self.preferences = msgspec.structs.replace(self.preferences, **choices)
        self.look = self.preferences.look(self.client, self.themes.palettes)
        async with self._storing:
            await self.session.account.remember(msgspec.to_builtins(choices))


class Asker(Protocol):
    """A screen through which a step such as saving talks to the player."""

    context: UserContext

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a message until the next key."""

    async def ask(self, dialog: Screen[T]) -> T:
        """Show a dialog from within a worker, and return its answer."""


class Room(Asker, Protocol):
    """What the lobby and the tables may ask of the screen that holds them."""

    def wake(self) -> None:
        """Bring what is in view up to date, soon. This alone may be called from outside the app."""

    def holding_keys(self) -> AbstractContextManager[object]:
        """Keep what is typed during some work for the screen that follows it."""

    def attempt(self, work: Awaitable[object]) -> None:
        """Do what the player asked, and tell them if it is refused. Later keys wait for it."""

    def meanwhile(self, work: Awaitable[object]) -> None:
        """Do something like `attempt`, but let the player carry on."""

    def send(self, work: Awaitable[object]) -> None:
        """Do as `attempt` does, more cheaply, for work that asks the player nothing."""

    def moved(self, code: str) -> None:
        """Note that the player has moved at a table."""

    def show(self, handle: TableHandle) -> None:
        """Bring a table into view, in a new tab if it has none."""

    def drop(self, code: str) -> None:
        """Take away the tab of a table that has been closed or left."""

    async def open_match(self, match: Match[Any], *, is_review: bool = False) -> None:
        """From within `attempt`, continue a match at a table, or replay a finished one."""

    def copy(self, text: str) -> None:
        """Ask the terminal to put text on its clipboard."""

    def talk(self) -> None:
        """Open the chat."""

    def log_out(self) -> None:
        """Go back to the login screen."""


@contextmanager
def telling_refusals(tell: Callable[[str, Mood], object]) -> Iterator[None]:
    """End a block that is refused, and tell the player why."""
    try:
        yield
    except ParlourError as error:
        tell(str(error), Mood.BAD)
