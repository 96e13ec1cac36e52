"""What the workshop's screens share: a board with its report, a footer, and a list of keys."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from inspect import isawaitable
from typing import TypeVar

from textual import events
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from parlour.bots.ladders.figures import work_out
from parlour.games.ladders.checks import find_warnings
from parlour_tui.boards.view import KeyHint
from parlour_tui.screens.context import Room, telling_refusals
from parlour_tui.screens.help import HelpDialog
from parlour_tui.screens.table.panel import panel_width
from parlour_tui.widgets.footer import Footer, Mood, StatusLine
from parlour_tui.widgets.surface import SurfaceScreen
from parlour_tui.workshop.odds import OddsFetcher
from parlour_tui.workshop.pane import BoardPane
from parlour_tui.workshop.report import Report
from parlour_tui.workshop.trial import Trial

T = TypeVar("T")

_SYNONYMS = {"space": "enter", "escape": "esc", "delete": "x", "ctrl+s": "v", "ctrl+z": "u"}
_ODDS_HELP = (
    "The odds are solved from the rules, not simulated. They count the turns that one player needs"
    " with best play. Extra rolls belong to their turn, so a run of sixes can finish in one. The"
    " chart shows how often a game takes each number of turns, and ▲ marks the expected number."
)


@dataclass(frozen=True, slots=True)
class Tool:
    """A key and what it does. Without a `label`, it stays off the key line."""

    key: str
    label: str
    help: str
    use: Callable[[], object]
    """What it returns is awaited if it can be, and may then ask questions."""


class WorkshopScreen(SurfaceScreen[bool]):
    """Closes with True once a board has been put to use, and the workshop's work is done."""

    CSS_PATH = "workshop.tcss"

    def __init__(self, room: Room, pane: BoardPane) -> None:
        super().__init__()
        self.room = room
        self.pane = pane
        self.odds = OddsFetcher(partial(room.context.session.work_out, work_out))
        self.report = Report(self.odds)
        self.heading = Static(classes="heading")
        self.footer = Footer()
        self._heading_words = ("", "")
        self._notice: StatusLine | None = None

    @property
    def trial(self) -> Trial:
        """The board in view, and its rules."""
        raise NotImplementedError

    def tools(self) -> Sequence[Tool]:
        """Return the keys that work now, the most useful first."""
        raise NotImplementedError

    def guide(self) -> Sequence[str]:
        """Return the paragraphs of the help page."""
        raise NotImplementedError

    def present(self) -> StatusLine:
        """Bring the heading, the board and the report up to date, and return the status."""
        raise NotImplementedError

    def catch_up(self) -> None:
        """Show things as they are now, and send for any odds that are missing."""
        if not self.trial.faults and self.odds.want(self.trial.movement):
            self.attempt(self.odds.fetch())
        status = self.present()
        keys = [KeyHint(tool.key, tool.label) for tool in self.tools() if tool.label]
        self.footer.show(self._notice or status, [*keys, KeyHint("?", "help")])

    def entitle(self, title: str, aside: str) -> None:
        """Set the top line."""
        if (title, aside) != self._heading_words:
            self._heading_words = title, aside
            words = Content.assemble((title, "bold $accent"), "  ", (aside, "$text-muted"))
            self.heading.update(words, layout=False)

    def tell(self, text: str, mood: Mood = Mood.GOOD) -> None:
        """Show a message until the next key."""
        self._notice = StatusLine(text, mood)

    def attempt(self, work: Awaitable[object]) -> None:
        """Do something in the background, and tell the player if it is refused."""
        self.run_worker(self._finish(work), description="workshop")

    async def ask(self, dialog: Screen[T]) -> T:
        """Show a dialog from within `attempt`, and return its answer."""
        return await self.app.push_screen_wait(dialog)

    def close(self, is_done: bool = False) -> None:
        """Leave the screen, unless a second click or key has already done so."""
        if self.is_active:
            self.dismiss(is_done)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Answer a key or a click: clear the last message, and show what comes of this one."""
        self._notice = None
        with telling_refusals(self.tell):
            yield
        self.catch_up()

    def press(self, event: events.Key) -> bool:
        """Use the tool that a key stands for, and return whether there is one."""
        key = _SYNONYMS.get(event.key, event.key).lower()
        tool = next((tool for tool in self.tools() if tool.key.lower() == key), None)
        if event.character == "?":
            self.app.push_screen(self._help())
            return True
        if tool and isawaitable(work := tool.use()):
            self.attempt(work)
        return bool(tool)

    def on_key(self, event: events.Key) -> None:
        if self.is_active:
            with self.answering():
                if self.press(event):
                    event.stop()

    def on_resize(self, event: events.Resize) -> None:
        self.query_one(".side").styles.width = panel_width(event.size.width)

    def on_screen_resume(self) -> None:
        self.catch_up()

    def _help(self) -> HelpDialog:
        problems = [f"! {fault.message}" for fault in self.trial.faults]
        paragraphs = [*problems, *self.guide(), _ODDS_HELP, *find_warnings(self.trial.board)]
        keys = [KeyHint(tool.key, tool.help) for tool in self.tools()]
        return HelpDialog(self._heading_words[0], paragraphs, keys)

    async def _finish(self, work: Awaitable[object]) -> None:
        with telling_refusals(self.tell):
            await work
        if self.is_attached:
            self.catch_up()
