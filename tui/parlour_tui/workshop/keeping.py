"""Naming a board, and putting it among a player's own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from parlour.games.ladders.board import Board
from parlour.hall import LONGEST_FILE_NAME, Boards, Occupied, check_file_name
from parlour_tui.drawing.lettering import wrap
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action, Field, TextBox

_REMARK_WIDTH = 51


async def free_name(boards: Boards, name: str, suffix: str = "") -> str:
    """Return a name that none of the player's boards has, numbering it if need be."""
    taken = {item.name for item in await boards.entries()}
    endings = chain([suffix], (f"{suffix} {number}" for number in count(2)))
    names = (name[: LONGEST_FILE_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if each not in taken)


class KeepDialog(Dialog[Board]):
    """Closes with the board as it was kept. Another board is replaced only on a second Enter."""

    AUTO_FOCUS = "TextBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
    ]

    def __init__(
        self, boards: Boards, board: Board, *, old_name: str = "", remarks: Sequence[str] = ()
    ) -> None:
        super().__init__(
            "Rename this board" if old_name else "Keep this board", "Enter keep · Esc back"
        )
        self._boards = boards
        self._board = board
        self._old_name = old_name
        self._warned_of = ""
        text = "\n".join("\n  ".join(wrap(remark, _REMARK_WIDTH)) for remark in remarks)
        self._remarks = VerticalScroll(Static(text, markup=False), can_focus=False)
        self._remarks.display = bool(remarks)
        self._field = Field("name", "Name", TextBox(board.name))

    def compose_body(self) -> ComposeResult:
        yield from (self._remarks, self._field)

    def actions(self) -> list[Action]:
        return [Action("Keep", "submit"), Action("Back", "cancel")]

    def action_scroll(self, lines: int) -> None:
        self._remarks.scroll_relative(y=lines, animate=False)

    async def submit(self) -> None:
        name = check_file_name(self._field.value)
        board = replace(self._board, name=name)
        try:
            await self._boards.keep(board, replace=name in (self._old_name, self._warned_of))
        except Occupied as error:
            self._warned_of = name
            raise Occupied(f"{error} Change the name, or press Enter to replace it.") from None
        if self._old_name not in ("", name):
            await self._boards.delete(self._old_name)
        self.close(board)
