"""The line under a replay: its buttons, a track to click or drag along, and the move's number."""

from dataclasses import dataclass

from parlour_tui.drawing.canvas import Canvas, Pen
from parlour_tui.drawing.look import Look
from parlour_tui.screens.replay.playhead import Playhead

_BUTTON_WIDTH = 3
_BUTTON_KEYS = ("left", "space", "right")
_SPEED_WIDTH = len(" - 0.5× + ")


@dataclass(frozen=True, slots=True)
class Track:
    """Some columns, along which the steps from 0 to `last` are spread."""

    columns: range
    last: int

    def offset_of(self, step: int) -> int:
        """Return how many columns along a step lies."""
        return round(step * max(len(self.columns) - 1, 0) / max(self.last, 1))

    def step_at(self, x: int) -> int:
        """Return the step at a column. Beside the track, that is beyond one end of the match."""
        return round((x - self.columns.start) * self.last / max(len(self.columns) - 1, 1))


class Timeline:
    """Where the parts of the line are, at one width."""

    def __init__(self, width: int, last: int) -> None:
        self._width = width
        self._speed_at = width - _SPEED_WIDTH
        start, counter = len(_BUTTON_KEYS) * _BUTTON_WIDTH + 2, len(f" {last:,} / {last:,} ")
        self.track = Track(range(start, self._speed_at - counter - 1), last)

    def key_at(self, x: int) -> str | None:
        """Return the key that does what a click at this column asks, if a button is there."""
        if 1 <= x <= len(_BUTTON_KEYS) * _BUTTON_WIDTH:
            return _BUTTON_KEYS[(x - 1) // _BUTTON_WIDTH]
        if x >= self._speed_at:
            return "down" if x < self._speed_at + _BUTTON_WIDTH else "up"
        return None

    def paint(self, look: Look, playhead: Playhead) -> Canvas:
        """Paint the line."""
        palette, columns = look.palette, self.track.columns
        canvas, bright = Canvas(self._width, 1, look.plain), Pen(palette.accent, bold=True)
        playing = look.glyph("‖", "=") if playhead.is_playing else look.glyph("▸", ">")
        x = canvas.text(1, 0, " ‹ ", bright)
        x = canvas.text(x, 0, f" {playing} ", look.chip(palette.accent))
        canvas.text(x, 0, " › ", bright)

        done = self.track.offset_of(playhead.step)
        canvas.text(columns.start, 0, "─" * len(columns), Pen(palette.muted))
        canvas.text(columns.start, 0, look.glyph("━", "=") * done + "●", bright)

        last = f"{self.track.last:,}"
        x = canvas.text(columns.stop + 2, 0, f"{playhead.step:{len(last)},}", look.plain)
        canvas.text(x, 0, f" / {last}", Pen(palette.muted))
        x = canvas.text(self._speed_at, 0, " - ", bright)
        x = canvas.text(x, 0, f"{playhead.speed:g}×".center(4), look.plain)
        canvas.text(x, 0, " + ", bright)
        return canvas
