"""Asking for one line of text."""

from collections.abc import Awaitable, Callable, Mapping

from textual.app import ComposeResult
from textual.widgets import Input, OptionList, Static

from parlour_tui.widgets.dialog import Dialog, T
from parlour_tui.widgets.fields import Action, Field, TextBox
from parlour_tui.widgets.row_list import Row, RowList

_MOST_OFFERED = 50


class Prompt(Dialog[T]):
    """Asks for one line, and closes with what `use` makes of it. A refusal keeps it open."""

    def __init__(
        self,
        title: str,
        label: str,
        use: Callable[[str], Awaitable[T]],
        *,
        value: str = "",
        about: str = "",
        offers: Mapping[str, str] | None = None,
        is_secret: bool = False,
    ) -> None:
        """`offers` are answers to pick instead of typing, with their labels.

        What is typed narrows them down.
        """
        super().__init__(title, f"{'↓ pick · ' if offers else ''}Enter go on · Esc back")
        self._offers: RowList[str] = RowList()
        self._labels = offers or {}
        self._narrow("")
        self._offers.display = bool(offers)
        self._field = Field("name", label, TextBox(value, password=is_secret))
        self._use = use
        self._about = about

    def compose_body(self) -> ComposeResult:
        if self._about:
            yield Static(self._about, markup=False, classes="about")
        yield from (self._field, self._offers)

    def actions(self) -> list[Action]:
        return [Action("OK", "submit"), Action("Back", "cancel")]

    async def submit(self) -> None:
        if self._labels and not self._field.value:
            self.set_focus(self._offers)
        else:
            self.close(await self._use(self._field.value))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def _narrow(self, typed: str) -> None:
        words = typed.casefold().split()
        fitting = [
            Row((label,), answer)
            for answer, label in self._labels.items()
            if all(word in label.casefold() for word in words)
        ]
        if (more := len(fitting) - _MOST_OFFERED) > 0:
            fitting[_MOST_OFFERED:] = [Row((f"and {more:,} more. Type to narrow them down.",))]
        self._offers.show(fitting)
        self._offers.can_focus = bool(fitting)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._field.control.value = self._offers.chosen or ""
        await self.action_submit()
