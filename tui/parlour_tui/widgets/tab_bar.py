"""The top line: the lobby, each open game, and who is logged in."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message

from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.widgets.surface import Surface

_LONGEST_TITLE, _SHORTEST_TITLE = 24, 11

_Piece = tuple[int, str, bool]
"""The tab that a click goes to, the text, and whether it calls."""


class TabLabel(NamedTuple):
    """A tab's title, whether it waits for the player, and which of that title it is."""

    title: str
    is_calling: bool = False
    number: int = 1


class TabBar(Surface):
    """Titles shorten as tabs multiply. Then the bar scrolls, and counts what is out of sight."""

    class Chosen(Message):
        """A tab was clicked."""

        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, owner: str) -> None:
        super().__init__()
        self._owner = owner
        self._labels: tuple[TabLabel, ...] = ()
        self._active = 0
        self._targets: list[tuple[int, int]] = []

    def show(self, labels: Sequence[TabLabel], active: int) -> None:
        """Change what is shown."""
        if (tuple(labels), active) != (self._labels, self._active):
            self._labels, self._active = tuple(labels), active
            self.update()

    def paint(self, width: int, height: int) -> Canvas:
        palette = self.look.palette
        quiet = Pen(palette.muted, palette.surface)
        calling = Pen(palette.accent, palette.surface, bold=True)
        canvas, x, self._targets = Canvas(width, height, quiet), 0, []
        for index, text, is_calling in self._fitted(width):
            pen = calling if is_calling else quiet
            x = canvas.text(
                x, 0, text, self.look.chip(palette.accent) if index == self._active else pen
            )
            self._targets.append((x, index))
        if (start := width - cell_len(self._owner) - 1) > x:
            canvas.text(start, 0, self._owner, Pen(palette.text, palette.surface))
        return canvas

    def on_click(self, event: events.Click) -> None:
        index = next((index for end, index in self._targets if event.x < end), None)
        if index is not None:
            self.post_message(self.Chosen(index))

    def _fitted(self, width: int) -> list[_Piece]:
        for longest in range(_LONGEST_TITLE, _SHORTEST_TITLE - 1, -1):
            pieces = [self._piece(index, longest) for index in range(len(self._labels))]
            if _width(pieces) <= width:
                return pieces
        # The first tab stays, beside as many around the one in view as there is room for.
        first, last = 1, len(pieces) - 1
        while True:
            before, after = (
                self._count(range(1, first), "‹"),
                self._count(range(len(pieces) - 1, last, -1), "›"),
            )
            shown = [pieces[0], *before, *pieces[first : last + 1], *after]
            if _width(shown) <= width or first >= last:
                return shown
            if self._active - first > last - self._active:
                first += 1
            else:
                last -= 1

    def _piece(self, index: int, longest: int) -> _Piece:
        title, is_calling, number = self._labels[index]
        suffix = f" {number}" if number > 1 else ""
        title = title if index == self._active else clip(title, longest - len(suffix))
        return index, f" {title}{suffix} {self.look.glyph('● ', '* ') * is_calling}", is_calling

    def _count(self, hidden: range, arrow: str) -> list[_Piece]:
        """Stand for tabs that are out of sight. A click goes to the nearest, which is the last."""
        is_calling = any(self._labels[index].is_calling for index in hidden)
        text = f" {arrow}{len(hidden)}{self.look.glyph('●', '*') * is_calling} "
        return [(hidden[-1], text, is_calling)] if hidden else []


def _width(pieces: Sequence[_Piece]) -> int:
    return sum(cell_len(text) for _, text, _ in pieces)
