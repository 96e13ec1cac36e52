"""The top line: the lobby, each open game, and who is logged in."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message

from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.widgets.surface import Surface

_SHORTEST_TITLE = 8


class TabLabel(NamedTuple):
    """A tab's title, and whether it waits for the player."""

    title: str
    is_calling: bool = False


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

    def _fitted(self, width: int) -> list[tuple[int, str, bool]]:
        labels, dot = self._labels, self.look.glyph("●", "*")
        for longest in range(24, _SHORTEST_TITLE - 1, -1):
            tabs = [
                (index, f" {clip(title, longest)} {f'{dot} ' * is_calling}", is_calling)
                for index, (title, is_calling) in enumerate(labels)
            ]
            if sum(cell_len(text) for _, text, _ in tabs) <= width:
                return tabs
        count = max((width - 12) // (_SHORTEST_TITLE + 4), 1)
        first = max(min(self._active - count // 2, len(tabs) - count), 0)
        shown = tabs[first : first + count]
        for hidden, edge, arrow in (
            (labels[:first], first - 1, "‹"),
            (labels[first + count :], first + count, "›"),
        ):
            if hidden:
                is_calling = any(label.is_calling for label in hidden)
                shown.append((edge, f" {arrow}{len(hidden)}{dot * is_calling} ", is_calling))
        return sorted(shown)
