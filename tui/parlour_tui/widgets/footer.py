"""The two bottom lines: what is going on, and which keys to press."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from rich.cells import cell_len
from textual import events

from parlour_tui.boards.view import KeyHint
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.lettering import wrap
from parlour_tui.drawing.look import Look
from parlour_tui.widgets.surface import PICTURES_KEPT, Bar

ROOM_NEEDED = (80, 24)
_KEY_NAMES = {"Esc": "escape", "Space": "space", "Enter": "enter", "Tab": "tab", "Del": "delete"}

_Target = tuple[int, int, str]
"""Where a key's words begin and end, and the key."""


class Mood(Enum):
    """How a status is set off."""

    CALM = auto()
    CALLING = auto()
    """It is this player's turn, or something else waits for them."""
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class StatusLine:
    """A line of news, with an `aside` at the right for as long as there is room."""

    text: str = ""
    mood: Mood = Mood.CALM
    aside: str = ""


class Footer(Bar):
    """Keys that do not fit are dropped from the end, all but the last. A click presses one."""

    def __init__(self) -> None:
        super().__init__()
        self._status = StatusLine()
        self._keys: tuple[KeyHint, ...] = ()
        self._targets: Sequence[_Target] = ()
        self._painted = lru_cache(PICTURES_KEPT)(_painted)

    def show(self, status: StatusLine, keys: Sequence[KeyHint]) -> None:
        """Change what is shown."""
        if (status, tuple(keys)) != (self._status, self._keys):
            self._status, self._keys = status, tuple(keys)
            self.update()

    def paint(self, width: int, height: int) -> Canvas:
        status = self._status
        if any(has < needs for has, needs in zip(self.app.size, ROOM_NEEDED, strict=True)):
            status = StatusLine(f"More room, please: 80 × 24. {status.text}", status.mood)
        canvas, self._targets = self._painted(self.look, width, height, status, self._keys)
        return canvas

    def on_click(self, event: events.Click) -> None:
        for start, end, label in self._targets:
            if event.y == 1 and start <= event.x < end:
                if label in _KEY_NAMES:
                    self.app.post_message(events.Key(_KEY_NAMES[label], None))
                elif len(letter := label.removeprefix("Shift+")) == 1:
                    letter = letter.lower() if letter == label else letter
                    self.app.post_message(events.Key(letter, letter))


def _painted(
    look: Look, width: int, height: int, status: StatusLine, keys: tuple[KeyHint, ...]
) -> tuple[Canvas, Sequence[_Target]]:
    palette, canvas = look.palette, Canvas(width, height, look.plain)
    colours = {Mood.CALLING: palette.accent, Mood.GOOD: palette.good, Mood.BAD: palette.bad}
    colour = colours.get(status.mood, palette.text)
    pen = Pen(colour, palette.background, bold=status.mood is not Mood.CALM)
    lines = wrap(status.text, width - 2)
    if len(lines) > 1 and status.mood in (Mood.GOOD, Mood.BAD):
        # A long message matters more than the keys, and goes with the next key press.
        canvas.text(1, 0, lines[0], pen)
        canvas.text(1, 1, " ".join(lines[1:]), pen, width - 2)
        return canvas, ()
    end = canvas.text(1, 0, status.text, pen, width - 2)
    if (start := width - 1 - cell_len(status.aside)) > end + 1:
        canvas.text(start, 0, status.aside, Pen(palette.muted, palette.background))
    return canvas, _paint_keys(canvas, look, list(keys))


def _paint_keys(canvas: Canvas, look: Look, keys: list[KeyHint]) -> list[_Target]:
    palette, x, targets = look.palette, 1, []
    canvas.fill(0, 1, canvas.width, 1, Pen(palette.muted, palette.surface))
    while len(keys) > 1 and sum(cell_len(k + a) + 3 for k, a in keys) > canvas.width:
        del keys[-2]
    for key, action in keys:
        end = canvas.text(x, 1, key, Pen(palette.accent, palette.surface, bold=True))
        end = canvas.text(end + 1, 1, action, Pen(palette.muted, palette.surface))
        targets.append((x, end, key))
        x = end + 2
    return targets
