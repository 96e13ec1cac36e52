"""A short list to choose one thing from."""

from collections.abc import Mapping

from textual.app import ComposeResult

from parlour_tui.widgets.dialog import Dialog, T
from parlour_tui.widgets.row_list import Row, RowList


class Menu(Dialog[T]):
    """Closes with the value whose label is chosen."""

    def __init__(self, title: str, labels: Mapping[T, str], first: T | None = None) -> None:
        super().__init__(title, "Enter choose · Esc back")
        self._list: RowList[T] = RowList()
        self._list.show([Row((label,), value) for value, label in labels.items()])
        self._list.highlighted = next((n for n, value in enumerate(labels) if value == first), 0)

    def compose_body(self) -> ComposeResult:
        yield self._list

    async def submit(self) -> None:
        self.close(self._list.chosen)
