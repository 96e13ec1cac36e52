"""A page of rows in columns, with buttons below."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from parlour.core.errors import ParlourError
from parlour_tui.widgets.dialog import Dialog
from parlour_tui.widgets.fields import buttons
from parlour_tui.widgets.row_list import Row, RowList

REREAD_SECONDS = 2.0
_BUSIEST = 0.1
"""The share of the time that rereading may take, so that a long list is read less often."""


class Page(NamedTuple):
    """What a sheet shows: its rows, and the words above them."""

    rows: Sequence[Row[str]]
    about: str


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
        reread: Callable[[], Awaitable[Page]] | None = None,
    ) -> None:
        """`columns` has each heading with its width, and `verbs` each key with its label.

        With `reread`, the sheet keeps itself up to date.
        """
        actions = buttons({label: f"choose({key!r})" for key, label in (verbs or {}).items()})
        super().__init__(title, "Enter choose · Tab buttons · Esc back", actions)
        self._starts_on_button = starts_on_button
        self._reread = reread
        self._headings: Row[str] = Row(tuple(columns))
        self._about = Static(markup=False, classes="about")
        self._list: RowList[str] = RowList(*columns.values())
        self._page = Page(rows, about)

    def compose_body(self) -> ComposeResult:
        self._show(self._page)
        yield self._about
        yield self._list

    def on_mount(self) -> None:
        if self._starts_on_button:
            self.set_focus(self._actions[0])
        if self._reread:
            self.run_worker(self._keep_up(self._reread), description="rereading")

    async def _keep_up(self, reread: Callable[[], Awaitable[Page]]) -> None:
        taken = 0.0
        while True:
            await asyncio.sleep(max(REREAD_SECONDS, taken / _BUSIEST))
            began = time.monotonic()
            with suppress(ParlourError):  # What was last read stays.
                if (page := await reread()) != self._page:
                    self._show(page)
            taken = time.monotonic() - began

    def _show(self, page: Page) -> None:
        self._page = page
        self._about.update(page.about)
        self._about.display = bool(page.about)
        self._list.show([self._headings, *page.rows] if page.rows else [])
        self._list.can_focus = bool(page.rows)

    async def submit(self) -> None:
        self.close(self._list.chosen)
