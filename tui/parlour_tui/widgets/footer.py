"""The two bottom lines: what is going on, and which keys to press."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import App

from parlour_tui.boards.view import KeyHint
from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.lettering import wrap
from parlour_tui.drawing.look import Look
from parlour_tui.textual_private.key_names import key_for
from parlour_tui.widgets.surface import PICTURES_KEPT, Bar

ROOM_NEEDED = (40, 24)
_KEYS = {
    "Esc": "escape",
    "Space": "space",
    "Enter": "enter",
    "Tab": "tab",
    "Del": "delete",
    "PgUp": "pageup",
    "PgDn": "pagedown",
    "Ctrl+S": "ctrl+s",
    "←": "left",
    "↑": "up",
    "↓": "down",
    "→": "right",
}
"""Textual's name for each key that is not shown as its character."""
_MOST_KEY_ROWS = 2
_NAMES = {key: name for name, key in _KEYS.items()}

_Target = tuple[int, range, KeyHint]
"""The row and the columns of a key's words."""


def name_of_key(event: events.Key) -> str:
    """Return a key's name as the key line shows it."""
    return _NAMES.get(event.key) or ((event.character or "").upper() if event.is_printable else "")


def can_press(name: str) -> bool:
    """Whether a name on the key line is that of one key, and not such as "Arrows"."""
    return name in _KEYS or (len(name) == 1 and not name.isalnum())


def press_key(app: App[Any], name: str) -> bool:
    """Press the key that has a name, and return whether there is one."""
    if name in _KEYS:
        return app.post_message(events.Key(_KEYS[name], " " if name == "Space" else None))
    return can_press(name) and app.post_message(key_for(name))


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
    typed: str = ""
    """What is being typed, which stands before the text."""


class Footer(Bar):
    """The status line over the key line. Those before `/` are left out if they do not fit."""

    def __init__(self, choose: Callable[[KeyHint], object]) -> None:
        super().__init__()
        self._choose = choose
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
            status = replace(status, text=f"More room, please: 40 × 24. {status.text}")
        canvas, self._targets = self._painted(self.look, width, height, status, self._keys)
        return canvas

    def on_click(self, event: events.Click) -> None:
        self.click(event.x, event.y)

    def click(self, x: int, y: int) -> None:
        """Choose the key whose words are at a place."""
        for row, columns, hint in self._targets:
            if row == y and x in columns:
                under = hint.key[x - columns.start :][:1]
                self._choose(KeyHint(under, "") if under in _KEYS else hint)


def _painted(
    look: Look, width: int, height: int, status: StatusLine, keys: tuple[KeyHint, ...]
) -> tuple[Canvas, Sequence[_Target]]:
    palette, canvas = look.palette, Canvas(width, height, look.plain)
    colours = {Mood.CALLING: palette.accent, Mood.GOOD: palette.good, Mood.BAD: palette.bad}
    colour = colours.get(status.mood, palette.text)
    pen = Pen(colour, palette.background, bold=status.mood is not Mood.CALM)
    left = 1
    if status.typed:
        typed, room = status.typed[-width:], width // 2 if status.text else width - 5
        while cell_len(typed) > room:
            typed = typed[1:]
        left = canvas.text(1, 0, f" {typed}_ ", look.chip(palette.text)) + 1
    lines = wrap(status.text, max(width - left - 1, 1))
    # A long notice matters more than the keys, and goes with the next key press.
    room = height if status.mood in (Mood.GOOD, Mood.BAD) else height - 1
    lines = (*lines[: room - 1], " ".join(lines[room - 1 :])) if len(lines) > room else lines
    end = left
    for y, line in enumerate(lines):
        end = canvas.text(left, y, line, pen, width - left - 1)
    if len(lines) < 2 and (start := width - 1 - cell_len(status.aside)) > end + 1:
        canvas.text(start, 0, status.aside, Pen(palette.muted, palette.background))
    rows = range(max(len(lines), 1, height - _MOST_KEY_ROWS), height)
    return canvas, _paint_keys(canvas, look, rows, list(keys)) if rows else ()


def _paint_keys(canvas: Canvas, look: Look, rows: range, keys: list[KeyHint]) -> list[_Target]:
    palette, kept = look.palette, next((n for n, hint in enumerate(keys) if hint.key == "/"), 0)
    canvas.fill(0, rows.start, canvas.width, len(rows), Pen(palette.muted, palette.surface))
    while (targets := _flowed(keys, rows.start, canvas.width)) and targets[-1][0] > rows[-1]:
        kept -= 1
        del keys[max(kept, 0)]
    for y, columns, (key, action) in targets:
        end = canvas.text(columns.start, y, key, Pen(palette.accent, palette.surface, bold=True))
        canvas.text(end + 1, y, action, Pen(palette.muted, palette.surface))
    return targets


def _flowed(keys: Sequence[KeyHint], y: int, width: int) -> list[_Target]:
    x, targets = 1, []
    for hint in keys:
        if x + (length := cell_len(" ".join(hint).strip())) >= width:
            x, y = 1, y + 1
        targets.append((y, range(x, x + length), hint))
        x += length + 2
    return targets
