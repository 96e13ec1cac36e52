"""What the workshop's screens share: a heading, and a board with its report."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.content import Content
from textual.widgets import Static

from parlour.bots.ladders.figures import work_out
from parlour.games.ladders.checks import find_warnings
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.help import Guide
from parlour_tui.screens.shell import Presented, Shell
from parlour_tui.screens.table.stage import panel_width
from parlour_tui.widgets.styled_app import is_narrow
from parlour_tui.workshop.odds import OddsFetcher
from parlour_tui.workshop.pane import BoardPane
from parlour_tui.workshop.report import Report
from parlour_tui.workshop.trial import Trial

_ODDS_HELP = (
    "The odds are solved from the rules, not simulated. They count the turns that one player needs"
    " with best play. Extra rolls belong to their turn, so a run of sixes can finish in one. The"
    " chart shows how often a game takes each number of turns, and ▲ marks the expected number."
)


class WorkshopScreen(Shell[bool]):
    """A screen of the workshop. It closes with True once a board has been put to use."""

    CSS_PATH = "workshop.tcss"

    about: Sequence[str] = ()
    """The paragraphs of its help."""

    def __init__(self, context: UserContext, pane: BoardPane) -> None:
        super().__init__(context)
        self.pane = pane
        self.boards = context.session.library.boards
        self.odds = OddsFetcher(partial(context.session.work_out, work_out))
        self.report = Report(self.odds, lambda name: self.do(self.obey(name)))
        self.heading = Static(classes="heading")
        self._heading_words = ("", "")

    @property
    def trial(self) -> Trial:
        """The board in view, and its rules."""
        raise NotImplementedError

    def show_board(self) -> Presented:
        """Bring the heading, the board and the report up to date, and return what goes below."""
        raise NotImplementedError

    def present(self) -> Presented:
        if not self.trial.faults and self.odds.want(self.trial.movement):
            self.do_in_background(self.odds.fetch())
        return self.show_board()

    def guide(self) -> Guide:
        problems = [f"! {fault.message}" for fault in self.trial.faults]
        paragraphs = [*problems, *self.about, _ODDS_HELP, *find_warnings(self.trial.board)]
        return Guide(self._heading_words[0], paragraphs)

    def set_heading(self, title: str, aside: str) -> None:
        """Set the top line."""
        if (title, aside) != self._heading_words:
            self._heading_words = title, aside
            words = Content.assemble((title, "bold $accent"), "  ", (aside, "$text-muted"))
            self.heading.update(words, layout=False)

    def on_resize(self, event: events.Resize) -> None:
        width = "100%" if is_narrow(*event.size) else panel_width(event.size.width)
        self.query_one(".side").styles.width = width
