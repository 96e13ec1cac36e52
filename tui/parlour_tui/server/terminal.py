"""A client's terminal, whose input is taken at a rate that cannot hurt other players."""

import re
from collections.abc import Callable

from textual import events

from parlour.hall import Meter
from parlour_tui.allowance import Allowance
from parlour_tui.server.loop import Lane
from parlour_tui.terminal.strokes import PASTE_START, QUIT_STROKES, Pasted, Stroke, StrokeReader
from parlour_tui.terminal.terminal import QUIT_SECONDS, Terminal

LARGEST = (400, 150)
PASTE_LIMIT = 16_384
"""Room for the biggest board."""
BURST = 600
PER_SECOND = 60
"""Twice as fast as a held key repeats."""

_PASTE_PER_STROKE = 50
# The end is heeded too if it holds an Escape, so that a paste cannot begin unseen across it.
_HEEDED_IN_A_FLOOD = re.compile(
    b"[%b]|%b|\x1b[^\x1b]{0,4}\\Z" % ("".join(QUIT_STROKES).encode(), re.escape(PASTE_START))
)
# A burst is spread out, so that other players' keys are answered in between.
_GAP_SECONDS = 0.002
_TYPED_AT_ONCE = 16
"""Text that arrives together is passed on together, and so is painted once."""


class LimitedReader(StrokeReader):
    """A reader that drops strokes that come too fast, without spending time on reading them."""

    def __init__(self) -> None:
        super().__init__(PASTE_LIMIT)
        self._allowance = Allowance(BURST, PER_SECOND)

    def _skip(self, data: bytes, place: int) -> int:
        if self._allowance.left >= 1:
            return place
        heeded = _HEEDED_IN_A_FLOOD.search(data, place)
        return heeded.start() if heeded else len(data)

    def _add(self, stroke: Stroke, strokes: list[Stroke]) -> None:
        if self._allowance.left >= 1:
            length = len(stroke.text) if isinstance(stroke, Pasted) else 0
            self._allowance.spend(1 + length / _PASTE_PER_STROKE)
            super()._add(stroke, strokes)
        elif stroke in QUIT_STROKES:
            strokes.append(stroke)


class RemoteTerminal(Terminal):
    """A client's terminal, as its app sees it. `send` takes the bytes for the client."""

    def __init__(self, send: Callable[[bytes], None], columns: int, rows: int) -> None:
        super().__init__(LimitedReader(), columns, rows)
        self.meter = Meter()
        self.lane = Lane(self.meter)
        self.when_stuck: Callable[[], object] | None = None
        """Called once the app has had its time to quit, whether or not it has."""
        self._send_bytes = send
        self._next_stroke_at = 0.0
        self._resizes = Allowance(6, 3)
        self._is_quitting = False

    def receive(self, data: bytes) -> None:
        if not self._is_quitting:
            super().receive(data)

    def _send(self, text: str) -> None:
        self._send_bytes(text.encode(errors="replace"))

    def _usable(self, columns: int, rows: int) -> tuple[int, int]:
        columns, rows = super()._usable(columns, rows)
        return min(columns, LARGEST[0]), min(rows, LARGEST[1])

    def _resize_delay(self) -> float:
        return max(super()._resize_delay(), self._resizes.spend(), self.meter.delay)

    def _expect_end(self) -> None:
        self._is_quitting = True
        if self.when_stuck:
            self._loop.call_later(QUIT_SECONDS, self.when_stuck)

    def _queue(self, strokes: list[Stroke]) -> None:
        if len(self._strokes) < BURST:
            self._strokes += strokes
        elif quits := [key for key in QUIT_STROKES if key in strokes]:
            self._strokes[-1] = quits[0]  # However full the queue is, a player can leave.
        if self._deliver not in self._timers:
            self._deliver()

    def _deliver(self) -> None:
        if not (self._driver and self._redraw and self._strokes):
            return
        now = self._loop.time()
        if now >= self._next_stroke_at:
            self._next_stroke_at = now
            for _ in range(_TYPED_AT_ONCE):
                self._pass_on(stroke := self._strokes.popleft())
                self._next_stroke_at += _GAP_SECONDS
                if not (self._strokes and isinstance(stroke, str) and stroke.isprintable()):
                    break
        if self._strokes:
            self._later(self._next_stroke_at - now, self._deliver)

    def _pass_on(self, stroke: Stroke) -> None:
        event = self._namer.event(stroke)
        # Keys wait inside the app, but a late click would land on something else. Of a drag,
        # only the latest place matters.
        is_late = isinstance(event, events.MouseEvent) and self.meter.delay
        is_passed = isinstance(event, events.MouseMove) and self._strokes
        if self._driver and event and not (is_late or is_passed):
            self.lane.take_turn(is_for_a_key=True)
            self._driver.process_message(event)
