"""The top line: the lobby, each open game, and who is logged in."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from rich.cells import cell_len
from textual import events

from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.drawing.look import Look
from parlour_tui.widgets.surface import PICTURES_KEPT, Bar

_LONGEST_TITLE = 32
_FORMS = 3
"""A tab has its game and opponent, or else one of them, or else that one's first word."""

_Piece = tuple[int, str, bool]
"""The tab that a click goes to, the text, and whether it calls."""
_Target = tuple[int, int]
"""Where a piece ends, and its tab."""


class TabMark(Enum):
    """What follows a tab's title: as it is drawn, and in ASCII."""

    NONE = "", ""
    CALLING = "● ", "* "
    FINISHED = "✓ ", "# "


class TabLabel(NamedTuple):
    """A tab's title and opponent, its mark, and which of those that read the same it is."""

    title: str
    rival: str = ""
    mark: TabMark = TabMark.NONE
    number: int = 1
    unread: int = 0
    """Lines of chat."""


class TabBar(Bar):
    """Titles shorten as tabs multiply. Then the bar scrolls, and counts what is out of sight."""

    def __init__(self, owner: str, choose: Callable[[int], object]) -> None:
        super().__init__()
        self._choose = choose
        self._owner = owner
        self._labels: tuple[TabLabel, ...] = ()
        self._active = 0
        self._targets: Sequence[_Target] = ()
        self._painted = lru_cache(PICTURES_KEPT)(_painted)

    def show(self, labels: Sequence[TabLabel], active: int) -> None:
        """Change what is shown."""
        if (tuple(labels), active) != (self._labels, self._active):
            self._labels, self._active = tuple(labels), active
            self.update()

    def paint(self, width: int, height: int) -> Canvas:
        tabs = _Tabs(self.look, self._labels, self._active)
        canvas, self._targets = self._painted(tabs, self._owner, width, height)
        return canvas

    def on_click(self, event: events.Click) -> None:
        index = next((index for end, index in self._targets if event.x < end), None)
        if index is not None:
            self._choose(index)


class _Tabs(NamedTuple):
    look: Look
    labels: tuple[TabLabel, ...]
    active: int

    def fitted(self, width: int) -> list[_Piece]:
        for form in range(_FORMS):
            for own in range(form + 1):
                forms = (own if n == self.active else form for n in range(len(self.labels)))
                if _width(pieces := list(starmap(self._piece, enumerate(forms)))) <= width:
                    return pieces
        # The first tab stays, beside as many around the one in view as there is room for.
        first, last = 1, len(pieces) - 1
        while True:
            before, after = (
                self._count(range(1, first)),
                self._count(range(len(pieces) - 1, last, -1)),
            )
            shown = [pieces[0], *before, *pieces[first : last + 1], *after]
            if _width(shown) <= width or first >= last:
                return shown
            if self.active - first > last - self.active:
                first += 1
            else:
                last -= 1

    def _piece(self, index: int, form: int) -> _Piece:
        title, rival, mark, number, unread = self.labels[index]
        is_apt = rival and sum(each.rival == rival for each in self.labels) == 1
        short = rival if is_apt else title
        name = (f"{title}: {rival}" if rival else title, short, short.split()[0])[form]
        name += f" #{number}" if number > 1 else ""
        news = (f" ({unread} unread)" if form < 2 else f" ({unread})") if unread else ""
        text = f" {clip(name, _LONGEST_TITLE)}{news} {self.look.glyph(*mark.value)}"
        return index, text, mark is TabMark.CALLING

    def _count(self, hidden: range) -> list[_Piece]:
        """Stand for tabs that are out of sight. A click goes to the nearest, which is the last."""
        is_calling = any(self.labels[index].mark is TabMark.CALLING for index in hidden)
        mark = self.look.glyph(*TabMark.CALLING.value) if is_calling else ""
        text = f" {len(hidden)} more {mark}"
        return [(hidden[-1], text, is_calling)] if hidden else []


def _painted(tabs: _Tabs, owner: str, width: int, height: int) -> tuple[Canvas, list[_Target]]:
    palette, active = tabs.look.palette, tabs.look.chip(tabs.look.palette.accent)
    quiet = Pen(palette.muted, palette.surface)
    calling = Pen(palette.accent, palette.surface, bold=True)
    canvas, x, targets = Canvas(width, height, quiet), 0, []
    for index, text, is_calling in tabs.fitted(width):
        pen = calling if is_calling else quiet
        x = canvas.text(x, 0, text, active if index == tabs.active else pen)
        targets.append((x, index))
    if (start := width - cell_len(owner) - 1) > x:
        canvas.text(start, 0, owner, Pen(palette.text, palette.surface))
    return canvas, targets


def _width(pieces: Sequence[_Piece]) -> int:
    return sum(cell_len(text) for _, text, _ in pieces)
