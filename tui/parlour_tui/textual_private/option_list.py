"""Textual's list, without a crash."""

from typing import Literal

from textual.widgets import OptionList


class PatchedOptionList(OptionList):
    """Textual's own raises if Page Up or Page Down comes before the list is laid out."""

    def _move_page(self, direction: Literal[-1, 1]) -> None:
        self._update_lines()
        if self._index_to_line:
            super()._move_page(direction)
