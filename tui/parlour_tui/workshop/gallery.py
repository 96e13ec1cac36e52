"""A list of boards beside a picture of the one under the cursor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from parlour.games.ladders.board import Board
from parlour.games.ladders.built_in import BUILT_IN
from parlour.hall import Refused
from parlour_tui.boards.view import KeyHint
from parlour_tui.commands.command import Shown, command
from parlour_tui.screens.context import UserContext
from parlour_tui.screens.shell import Presented
from parlour_tui.widgets.footer import Mood, StatusLine
from parlour_tui.widgets.row_list import Row, RowList
from parlour_tui.workshop.editor import Editor
from parlour_tui.workshop.keeping import free_name
from parlour_tui.workshop.pane import BoardPane
from parlour_tui.workshop.purpose import Purpose
from parlour_tui.workshop.screen import WorkshopScreen
from parlour_tui.workshop.trial import Trial, jumps_in_words

_PANS = {"left": (-1, 0), "right": (1, 0), "shift+up": (0, -1), "shift+down": (0, 1)}


class Source(StrEnum):
    """Where a board comes from, as the list heads it."""

    TABLE = "On the table"
    BUILT_IN = "Built in"
    OWN = "Yours"


@dataclass(frozen=True, slots=True)
class Entry:
    """One board in the list."""

    source: Source
    name: str


class Gallery(WorkshopScreen):
    """A list of boards. A player's own is read when the cursor first comes to it."""

    AUTO_FOCUS = "RowList"

    def __init__(self, context: UserContext, purpose: Purpose, title: str) -> None:
        first = next(iter(BUILT_IN.values()))
        super().__init__(context, BoardPane(first))
        self.purpose = purpose
        self._title = title
        self._list: RowList[Entry] = RowList()
        self._trials: dict[Entry, Trial] = {}
        self._shown = Entry(Source.BUILT_IN, first.name), purpose.trial(first)

    @property
    def entry(self) -> Entry:
        """The board in view, as the list has it."""
        return self._shown[0]

    @property
    def trial(self) -> Trial:
        return self._shown[1]

    def at_hand(self) -> dict[Entry, Board]:
        """Return the boards that are listed before the player's own."""
        return {Entry(Source.BUILT_IN, board.name): board for board in BUILT_IN.values()}

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(Vertical(self._list, self.report, classes="side"), self.pane)
        yield self.footer

    def on_mount(self) -> None:
        self.do(self.read())

    def on_option_list_option_highlighted(self) -> None:
        if self._list.chosen != self.entry:
            self.do(self._look())

    def steer(self, key: str) -> bool:
        if is_panning := key in _PANS:
            self.pane.pan(*_PANS[key])
        return is_panning

    def show_board(self) -> Presented:
        return Presented(self._show_entry())

    @command("Esc", shown=Shown.FIRST)
    def _back(self) -> None:
        """Leave the workshop."""
        self.close()

    def _show_entry(self) -> StatusLine:
        trial, board = self.trial, self.trial.board
        self.set_heading(self._title, board.name)
        self.pane.show(board, trial.faults)
        self.report.show(trial, [KeyHint("", trial.unusual_rules or "usual rules")])
        about = f"{board.size} × {board.size}, {jumps_in_words(board)}."
        if trial.faults:
            return StatusLine(f"{about} It has problems to mend.", Mood.BAD)
        if trial.unusual_rules and self.purpose.rules is None:
            return StatusLine(f"{about} Plays only with {trial.unusual_rules}.")
        return StatusLine(about, aside="Up and Down choose a board")

    async def read(self, *, turn_to_newest: bool = False) -> None:
        """List the boards afresh. The cursor stays, or goes to the one that was kept last."""
        items = await self.boards.entries()
        entries = [*self.at_hand(), *(Entry(Source.OWN, item.name) for item in items)]
        rows = _rows(entries)
        self._trials = {}
        self._list.show(rows)
        if items and turn_to_newest:
            self._list.highlighted = len(rows) - len(items)
        await self._look()

    async def use(self) -> None:
        """Put the board in view to the purpose that the list was opened for."""
        if self.trial.faults:
            raise Refused(self.trial.faults[0].message)
        await self.purpose.use(self.trial)
        self.close(True)

    async def design(self, name: str) -> None:
        """Open the editor on an empty board."""
        await self.edit_as(self.purpose.trial(Board(self.purpose.smallest**2)), name)

    async def edit(self, name_for_copy: str) -> None:
        """Open the editor on the board in view, or on a copy if it is not the player's own."""
        if self.entry.source is Source.OWN:
            await self._open(self.trial, is_kept=True)
        else:
            await self.edit_as(self.trial, name_for_copy)

    async def edit_as(self, trial: Trial, name: str) -> None:
        """Open the editor on a copy of a board, under a name that is free."""
        board = replace(trial.board, name=await free_name(self.boards, name))
        await self._open(Trial(board, trial.rules), is_kept=False)

    async def _open(self, trial: Trial, *, is_kept: bool) -> None:
        editor = Editor(self.context, self.purpose, trial, is_kept=is_kept)
        if await self.ask(editor):
            self.close(True)
        else:
            await self.read(turn_to_newest=editor.has_kept)

    async def _look(self) -> None:
        if (entry := self._list.chosen) is None:
            return
        if (trial := self._trials.get(entry)) is None:
            try:
                board = self.at_hand().get(entry) or await self.boards.load(entry.name)
            except Refused:  # It has been deleted at another terminal.
                await self.read()
                raise
            trial = self._trials[entry] = self.purpose.trial(board)
        if entry == self._list.chosen:
            self._shown = entry, trial


def _rows(entries: Sequence[Entry]) -> list[Row[Entry]]:
    rows: list[Row[Entry]] = []
    for source in Source:
        listed = [Row((f" {each.name}",), each) for each in entries if each.source is source]
        if listed or source is Source.OWN:
            rows += Row((source.value,), is_bold=True), *(listed or [Row((" none yet: /new",))])
    return rows
