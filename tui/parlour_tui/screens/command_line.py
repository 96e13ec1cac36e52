"""The command line: a list of what applies now, which narrows as one types."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from parlour.core.errors import ParlourError
from parlour_tui.commands.command import Command, Shown, split_line
from parlour_tui.commands.terms import CHOICES
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Field, TextBox
from parlour_tui.widgets.row_list import Row, RowList

_UNFIT = 3
_CHOICES = " [CHOICES]"


class CommandLine(Dialog[str]):
    """A line to type a command in. It closes with the line, once `check` has passed it."""

    AUTO_FOCUS = "TextBox"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "list('cursor_up')"),
        Binding("down", "list('cursor_down')"),
        Binding("pageup", "list('page_up')"),
        Binding("pagedown", "list('page_down')"),
        Binding("tab", "complete"),
        Binding("backspace", "leave", priority=True),
    ]

    def __init__(
        self,
        offered: Mapping[Command, str | None],
        check: Callable[[str], object],
        line: str = "",
        problem: ParlourError | None = None,
        *,
        title: str,
    ) -> None:
        """`offered` has the commands that apply, each with its key if it has one here."""
        super().__init__(title, "↑↓ pick · Tab add words · Enter do it · Esc back")
        self._offered = offered
        self._check = check
        self._problem = problem
        self._line = TextBox(line)
        self._line.select_on_focus = False
        self._list: RowList[Command] = RowList(21, 0, 6)
        self._list.can_focus = False
        self._narrowed_to: str | None = None
        self._narrow()

    def compose_body(self) -> ComposeResult:
        yield from (self._list, Field("line", "/", self._line))

    def on_mount(self) -> None:
        self._line.cursor_position = len(self._line.value)
        self.note(str(self._problem or ""), is_problem=bool(self._problem))

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._narrowed_to:
            self.note("")
            self._narrow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "leave" or not self._line.value

    def action_leave(self) -> None:
        self.close()

    async def action_list(self, action: str) -> None:
        await self._list.run_action(action)

    def action_complete(self) -> None:
        if (chosen := self._list.chosen) and not split_line(self._line.value)[1]:
            self._line.value = f"{chosen.name} "
            self._line.cursor_position = len(self._line.value)

    async def submit(self) -> None:
        self._narrow()
        (name, words), chosen = split_line(self._line.value), self._list.chosen
        self._check(line := f"{chosen.name if chosen else name} {words}".strip())
        self.close(line)

    def show_problem(self, error: ParlourError | None) -> None:
        self.note(str(error or ""), is_problem=bool(error))

    def _narrow(self) -> None:
        """List the commands whose names begin as typed, and then those whose help has the word."""
        if self._line.value == self._narrowed_to:
            return
        self._narrowed_to = self._line.value
        name, words = split_line(self._line.value.lower())
        ranks = {each: _rank(each, name, has_words=bool(words)) for each in self._offered}
        fitting = sorted((each for each in ranks if ranks[each] < _UNFIT), key=ranks.__getitem__)
        if 0 not in ranks.values() and self._is_command(name):
            fitting = []  # It does not apply now. The player should hear why, and run no other.
        rows = [
            Row((f"/{c.usage.removesuffix(_CHOICES)}", c.help, self._offered[c] or ""), c)
            for c in fitting
        ]
        if " " in self._line.value and fitting and fitting[0].usage.endswith(_CHOICES):
            rows[1:] = (Row((line,)) for line in CHOICES)
        self._list.show(rows)
        self._list.highlighted = 0 if rows else None

    def _is_command(self, name: str) -> bool:
        try:
            self._check(name)
        except ParlourError:
            return False
        return True


def _rank(command: Command, typed: str, *, has_words: bool) -> int:
    names = (command.name, *command.aliases)
    if typed in names:
        return 0
    if any(name.startswith(typed) for name in names):
        return 1 if typed or command.shown is not Shown.ON_REQUEST else _UNFIT
    is_in_help = len(typed) > 2 and f" {typed}" in f" {command.help.lower()}"
    return 2 if is_in_help and not has_words else _UNFIT
