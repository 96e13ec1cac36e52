"""Lines of chat, with their times, and a cursor that can pick one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import lru_cache

from rich.cells import cell_len
from textual import events
from textual.message import Message

from parlour.hall import CODE_PATTERN, ChatLine, User, fold
from parlour_tui.drawing.canvas import Canvas, Pen, clip
from parlour_tui.drawing.lettering import wrap
from parlour_tui.drawing.look import Look
from parlour_tui.widgets.surface import Surface
from parlour_tui.wording import times

_STAMPS_FROM, _STAMP_WIDTH = 40, 6
_QUIET = "Nobody has spoken yet."


@dataclass(frozen=True, slots=True)
class Reader:
    """Who reads a chat, in which time zone, and the number of the last line that they had read."""

    user: User
    zone: tzinfo | None
    read_to: int

    def is_new(self, line: ChatLine) -> bool:
        """Whether a line is unread."""
        return line.number > self.read_to and line.user != self.user

    def is_named(self, line: ChatLine) -> bool:
        """Whether somebody else's line holds their name."""
        return line.user != self.user and _names(line.text, self.user.name)


def paint_line(
    line: ChatLine, reader: Reader, look: Look, width: int, pen: Pen, *, is_chosen: bool = False
) -> Canvas:
    """Paint one line on as many rows as it needs. The first column is for its mark."""
    stamp = None
    if width >= _STAMPS_FROM:
        stamp = times.stamp(line.said_at, reader.zone) if line.said_at else ""
    pen = look.chip(look.palette.accent) if is_chosen else pen
    return _painted(line, stamp, reader.is_named(line), look, width, pen)


class ChatLog(Surface):
    """It shows the newest lines, unless the cursor has gone back."""

    class Picked(Message):
        """A line was clicked."""

    def __init__(self, title: str, reader: Reader) -> None:
        super().__init__()
        self.chosen: ChatLine | None = None
        self._title = title
        self._reader = reader
        self._lines: Sequence[ChatLine] = ()
        self._bottom: int | None = None
        """The number of the lowest line in view, once the cursor has gone back."""
        self._rows: dict[int, ChatLine] = {}

    def show(self, lines: Sequence[ChatLine]) -> None:
        """Change the lines."""
        self._lines = lines
        self.choose(self.chosen if self.chosen in lines else None)

    def choose(self, line: ChatLine | None) -> None:
        """Put the cursor on a line, or put it away."""
        self.chosen = line
        self._bottom = max(self._bottom or self._lines[-1].number, line.number) if line else None
        self.update()

    def move(self, step: int) -> None:
        """Move the cursor by so many lines. Past the newest, it is put away."""
        lines = self._lines
        place = max((lines.index(self.chosen) if self.chosen else len(lines)) + step, 0)
        self.choose(lines[place] if place < len(lines) else None)

    def on_click(self, event: events.Click) -> None:
        if line := self._rows.get(event.y):
            self.choose(line)
            self.post_message(self.Picked())

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def paint(self, width: int, height: int) -> Canvas:
        shown = [each for each in self._lines if each.number <= (self._bottom or each.number)]
        canvas = self._paint_up(shown, width, height)
        while self.chosen and self.chosen != shown[-1] and self._is_cut_off(self.chosen):
            shown.pop()
            self._bottom, canvas = shown[-1].number, self._paint_up(shown, width, height)
        palette, later = self.look.palette, len(self._lines) - len(shown)
        canvas.fill(0, 0, width, 1, self.look.plain)
        canvas.fill(1, 0, width - 2, 1, Pen(palette.panel, palette.background), "─")
        canvas.text(0, 0, f" {self._title} ", Pen(palette.text, bold=True), width)
        if later:
            aside = f" {later} more below "
            canvas.text(width - len(aside) - 2, 0, aside, Pen(palette.muted))
        if not shown:
            canvas.centre(height // 2, _QUIET, Pen(palette.muted))
        return canvas

    def _is_cut_off(self, line: ChatLine) -> bool:
        return min((y for y, each in self._rows.items() if each == line), default=0) < 1

    def _paint_up(self, lines: Sequence[ChatLine], width: int, height: int) -> Canvas:
        look, reader, self._rows = self.look, self._reader, {}
        canvas, y = Canvas(width, height, look.plain), height
        unread = [line for line in self._lines if reader.is_new(line)]
        for line in reversed(lines):
            if y <= 1:
                break
            rows = paint_line(line, reader, look, width, look.plain, is_chosen=line == self.chosen)
            y -= rows.height
            canvas.paste(0, y, rows)
            self._rows |= dict.fromkeys(range(y, y + rows.height), line)
            if unread[:1] == [line]:
                y -= 1
                canvas.centre(y, " new ".center(width - 2, "─"), Pen(look.palette.warning))
        return canvas


@lru_cache(maxsize=4096)
def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(text)))


@lru_cache(maxsize=1024)
def _painted(
    line: ChatLine, stamp: str | None, is_named: bool, look: Look, width: int, pen: Pen
) -> Canvas:
    palette, left = look.palette, 1 + _STAMP_WIDTH * (stamp is not None)
    speaker = clip(line.user.name, width - left - 3)
    texts = wrap(f"{speaker}: {line.text}", width - left - 2)
    canvas = Canvas(width, len(texts), pen)

    def ink(colour: str, *, bold: bool) -> Pen:
        return pen if pen.bold else Pen(colour, bold=bold)  # A chosen line is all one colour.

    for y, text in enumerate(texts):
        # Later rows hang, so that no line can pass for two.
        canvas.text(left + bool(y), y, text, ink(pen.fg, bold=is_named))
        for code in CODE_PATTERN.finditer(text):
            x = left + bool(y) + cell_len(text[: code.start()])
            canvas.text(x, y, code[0], ink(palette.accent, bold=False)._replace(underline=True))
        if is_named:
            canvas.put(0, y, look.glyph("▌", ">"), ink(palette.warning, bold=True))
    canvas.text(left, 0, speaker, ink(palette.accent, bold=True))
    canvas.text(1, 0, f"{stamp:>5}" if stamp else "", ink(palette.muted, bold=False))
    return canvas
