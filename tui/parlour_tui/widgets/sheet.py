"""A page of rows in columns, with buttons below."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.row_list import Row, RowList


class Sheet(Dialog[str]):
    """A list that closes with the value of the row that is chosen, or the key of a button."""

    DEFAULT_CLASSES = "-wide"

    def __init__(
        self,
        title: str,
        columns: Mapping[str, int],
        rows: Sequence[Row[str]],
        *,
        about: str = "",
        verbs: Mapping[str, str] | None = None,
        starts_on_button: bool = False,
    ) -> None:
        """`columns` has each heading with its width, and `verbs` each key with its label."""
        actions = buttons({label: f"choose({key!r})" for key, label in (verbs or {}).items()})
        super().__init__(title, "Enter choose · Tab buttons · Esc back", actions)
        self._starts_on_button = starts_on_button
        self._about = about
        self._list: RowList[str] = RowList(*columns.values())
        self._list.show([Row(tuple(columns)), *rows] if rows else [])
        self._list.can_focus = bool(rows)

    def compose_body(self) -> ComposeResult:
        if self._about:
            yield Static(self._about, markup=False, classes="about")
        yield self._list

    def on_mount(self) -> None:
        if self._starts_on_button:
            self.set_focus(self._actions[0])

    async def submit(self) -> None:
        self.close(self._list.chosen)
