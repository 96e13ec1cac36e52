"""A page of rows in columns, with buttons below."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import Action
from parlour_tui.widgets.row_list import Row, RowList


class Sheet(Dialog[str]):
    """A list that closes with the value of the row that is chosen, or the key of a button."""

    CSS_PATH = "club.tcss"
    DEFAULT_CLASSES = "-wide"

    def __init__(
        self,
        title: str,
        columns: Mapping[str, int],
        rows: Sequence[Row[str]],
        *,
        about: str = "",
        buttons: Mapping[str, str] | None = None,
        starts_on_button: bool = False,
    ) -> None:
        """`columns` has each heading with its width, and `buttons` each key with its label."""
        super().__init__(title, "Enter choose · Tab buttons · Esc back")
        self._starts_on_button = starts_on_button
        self._about = about
        self._buttons = buttons or {}
        self._list: RowList[str] = RowList(*columns.values())
        self._list.show([Row(tuple(columns)), *rows] if rows else [])
        self._list.can_focus = bool(rows)

    def compose_body(self) -> ComposeResult:
        if self._about:
            yield Static(self._about, markup=False, classes="about")
        yield self._list

    def actions(self) -> list[Action]:
        own = (Action(label, f"choose('{key}')") for key, label in self._buttons.items())
        return [*own, Action("Back", "cancel")]

    def on_mount(self) -> None:
        if self._starts_on_button:
            self.set_focus(self.query(Action).first())

    def action_choose(self, key: str) -> None:
        self.close(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.close(self._list.chosen)
