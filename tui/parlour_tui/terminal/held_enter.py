"""Telling a held Enter from several presses, so that it does not run on from screen to screen.

A terminal sends both alike, so only time can tell: a held key is one press, a pause, and then a
quick stream. An Enter that could be the first of that stream waits to see whether more follow.
"""

from parlour_tui.terminal.strokes import ENTER, Stroke

WAIT_SECONDS = 0.1
"""Longer than the gap between repeats, and shorter than that between the quickest presses."""
SHORTEST_PAUSE, LONGEST_PAUSE = 0.18, 1.0
_PILE = 3
"""This many at once are repeats that piled up while the app or the link was busy."""


class HeldEnter:
    """Drops the repeats of a held Enter. Any other input passes as it is."""

    def __init__(self) -> None:
        self.waiting: list[Stroke] = []
        """Call `release` when these have waited for `WAIT_SECONDS`."""
        self._entered_at: float | None = None
        self._is_held = False

    def sift(self, strokes: list[Stroke], now: float) -> list[Stroke]:
        """Return what is to be acted on, given strokes that have arrived together."""
        if not strokes:
            return []
        before, self._entered_at = self._entered_at, now if strokes[-1] == ENTER else None
        if before is None or any(stroke != ENTER for stroke in strokes):
            self._is_held = False
            return self.release() + strokes
        if now - before < SHORTEST_PAUSE and not self.waiting:
            return [] if self._is_held else strokes
        self._is_held = bool(self.release()) or len(strokes) >= _PILE
        if self._is_held:
            return []
        if now - before > LONGEST_PAUSE:
            return strokes
        self.waiting = strokes
        return []

    def release(self) -> list[Stroke]:
        """Return the presses that have waited."""
        pressed, self.waiting = self.waiting, []
        return pressed
