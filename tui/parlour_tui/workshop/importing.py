"""Bringing a board in: from pasted text, or for someone at this machine, from a file."""

import asyncio
import re
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static, TextArea

from parlour.core.parsing import require_within
from parlour.files.disk import read_limited
from parlour.games.ladders.checks import find_warnings
from parlour.games.ladders.files import BOARD_LIMIT, BoardReading
from parlour.games.ladders.movement import Chains
from parlour.hall import Boards
from parlour_tui.screens.paths import typed_path
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.form import prompt
from parlour_tui.widgets.menu import Menu
from parlour_tui.workshop.keeping import free_name, keep_form
from parlour_tui.workshop.screen import WorkshopScreen
from parlour_tui.workshop.trial import Trial, best_trial, jumps_in_words

_PASTED = "Your text"
_FORMS = "TOML, JSON, CSV or plain text, such as a line for each jump: 27 84"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


async def import_board(screen: WorkshopScreen) -> bool:
    """Read a board, show what there is to know about it, and return whether it was kept."""
    context = screen.context
    is_file: bool | None = False
    if context.client.is_local:
        ways = {True: "From a file", False: "From text that you paste or type"}
        if (is_file := await screen.ask(Menu("Import a board", ways))) is None:
            return False
    boards = context.session.library.boards
    dialog = (
        prompt("Import a file", "Path", partial(_read_file, boards), about=_FORMS)
        if is_file
        else PasteDialog(boards)
    )
    if (reading := await screen.ask(dialog)) is None:
        return False
    board = replace(reading.board, name=await free_name(boards, reading.board.name))
    return bool(await screen.ask(keep_form(boards, board, remarks=_remarks(reading))))


class PasteDialog(Dialog[BoardReading]):
    """What is pasted is read at once. Lines are numbered, as errors name them."""

    DEFAULT_CLASSES = "-wide"
    AUTO_FOCUS = "TextArea"

    def __init__(self, boards: Boards) -> None:
        super().__init__(
            "Paste a board", "Tab, Enter read it · Esc back", buttons({"Read it": "submit"})
        )
        self._boards = boards
        self._area = _PasteArea(show_line_numbers=True, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    def compose_body(self) -> ComposeResult:
        yield Static(_FORMS, classes="about")
        yield self._area

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.show_problem(None)
        self.do(self._take(event.text))

    async def submit(self) -> None:
        data = self._area.text.encode(errors="replace")
        self.close(await asyncio.to_thread(_playable, await self._boards.read(data, _PASTED)))

    async def _take(self, text: str) -> None:
        require_within(text.encode(errors="replace"), BOARD_LIMIT, _PASTED)
        self._area.text = _CONTROLS.sub("?", re.sub(r"\r\n?", "\n", text))
        await self.submit()


class _PasteArea(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # The dialog checks it first.


async def _read_file(boards: Boards, typed: str) -> BoardReading:
    path = typed_path(typed)
    data = await asyncio.to_thread(read_limited, path, BOARD_LIMIT)
    return await asyncio.to_thread(_playable, await boards.read(data, str(path), path.stem))


def _playable(reading: BoardReading) -> BoardReading:
    """Return the reading, unless its board plays under no rules."""
    if best_trial(reading.board).faults:
        # What the most lenient rules still refuse is what has to be mended.
        lenient = Trial(reading.board, {"chains": Chains.ONCE.value})
        raise reading.blame(lenient.faults[0])
    return reading


def _remarks(reading: BoardReading) -> list[str]:
    board, needs = reading.board, best_trial(reading.board).unusual_rules
    points = [f"It plays only with {needs}."] if needs else []
    points += [*reading.notes, *find_warnings(board)]
    return [
        f"{board.size} × {board.size}, {jumps_in_words(board)}.",
        *(f"- {each}" for each in points),
    ]
