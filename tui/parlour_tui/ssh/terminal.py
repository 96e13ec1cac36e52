"""One client's terminal, as Textual's driver and the session both see it."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from parlour_tui.ssh.allowance import Allowance
from parlour_tui.ssh.cpu_quota import CpuQuota
from parlour_tui.ssh.keys import BURST, QUIT_KEYS, Stroke, StrokeNamer, StrokeReader

LARGEST = (400, 150)
USUAL = (80, 24)

# The other screen, no cursor, no wrapping, marked pastes, and clicks but not motion.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
LEAVE = "\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
SET_TITLE, SAVE_TITLE = "\x1b]2;", "\x1b[22;2t"
RESTORE_TITLE = f"{SET_TITLE}\a\x1b[23;2t"  # A terminal that saves none goes back to its default.

# A burst is spread out, so that other players' keys are answered in between.
_GAP_SECONDS = 0.002


def usable_size(columns: int, rows: int) -> tuple[int, int]:
    """Return the part of a terminal that is drawn on. A client that has no size sends 0."""
    return min(columns or USUAL[0], LARGEST[0]), min(rows or USUAL[1], LARGEST[1])


class RemoteTerminal:
    """Carries frames out, and keys and sizes in, at a rate that cannot hurt other players."""

    def __init__(self, send: Callable[[bytes], None], columns: int, rows: int) -> None:
        self.size = usable_size(columns, rows)
        self.quota = CpuQuota()
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._driver: Driver | None = None
        self._redraw: Callable[[], object] | None = None
        self._is_closed = self._is_stalled = self._has_missed = False
        self._output: list[str] = []
        self._title = ""
        self._reader = StrokeReader()
        self._namer = StrokeNamer()
        self._strokes: deque[Stroke] = deque()
        self._next_stroke_at = 0.0
        self._resizes = Allowance(6, 3)
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}

    @property
    def driver_class(self) -> type[Driver]:
        """What makes an app run on this terminal."""
        return cast("type[Driver]", partial(TerminalDriver, self))

    def open(self, driver: Driver) -> None:
        """Take over the screen for an app that is starting."""
        if not self._is_closed:
            self._driver = driver
            self._send(ENTER.encode())

    def begin_input(self, redraw: Callable[[], object]) -> None:
        """Start passing on keys, those typed early included, now that there is a screen."""
        if not self._is_closed:
            self._redraw = redraw
            self._report_size()
            self._deliver()
            self.set_stalled(self._is_stalled)

    def close(self) -> None:
        """Give the terminal back as it was found, and let go of the app."""
        if self._driver:
            self._send((RESTORE_TITLE * bool(self._title) + LEAVE).encode())
        self._is_closed, self._driver, self._redraw = True, None, None
        self._output.clear()
        self._strokes.clear()
        while self._timers:
            self._timers.popitem()[1].cancel()

    # Out

    def write(self, text: str) -> None:
        """Queue part of a frame. The parts leave together, as one packet."""
        if text.startswith(SET_TITLE) and self._driver:
            # Even in a stall the old title is saved, or leaving would restore some older one.
            if not self._title:
                self._send(SAVE_TITLE.encode())
            self._title = text
        if self._is_stalled:
            self._has_missed = True
        elif self._driver:
            if not self._output:
                self._loop.call_soon(self.flush)
            self._output.append(text)

    def flush(self) -> None:
        """Send what is queued."""
        if self._output:
            text = "".join(self._output)
            self._output.clear()
            self._send(text.encode(errors="replace"))

    def set_stalled(self, is_stalled: bool) -> None:
        """Drop frames while the client is not reading, and repaint once it is."""
        self._is_stalled = is_stalled
        if self._has_missed and self._redraw and not is_stalled:
            self._has_missed = False
            self.write(self._title)
            self._redraw()

    # In

    def receive(self, data: bytes) -> None:
        """Take bytes that the client typed."""
        if self._is_closed:
            return
        if timer := self._timers.pop(self._give_up, None):
            timer.cancel()
        self._queue(self._reader.feed(data))
        if self._reader.is_waiting:
            self._later(self._reader.patience, self._give_up)

    def resize(self, columns: int, rows: int) -> None:
        """Take a new size. While a window is dragged, some of its sizes are skipped."""
        self.size = usable_size(columns, rows)
        if self._redraw and self._report_size not in self._timers:
            self._later(max(0.03, self._resizes.spend(), self.quota.delay), self._report_size)

    def _report_size(self) -> None:
        if self._driver:
            self._driver.process_message(events.Resize.from_dimensions(self.size, None))

    def _give_up(self) -> None:
        self._queue(self._reader.give_up())

    def _queue(self, strokes: list[Stroke]) -> None:
        if len(self._strokes) < BURST:
            self._strokes += strokes
        elif quits := [key for key in QUIT_KEYS if key in strokes]:
            self._strokes[-1] = quits[0]  # However full the queue is, a player can leave.
        if self._deliver not in self._timers:
            self._deliver()

    def _deliver(self) -> None:
        if not (self._driver and self._redraw and self._strokes):
            return
        now = self._loop.time()
        if now >= self._next_stroke_at:
            for event in self._namer.events(self._strokes.popleft()):
                # Keys wait inside the app. A late click would land on something else.
                if not (isinstance(event, events.MouseEvent) and self.quota.delay):
                    self._driver.process_message(event)
            self._next_stroke_at = now + _GAP_SECONDS
        if self._strokes:
            self._later(self._next_stroke_at - now, self._deliver)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        def act() -> None:
            del self._timers[action]
            action()

        self._timers[action] = self._loop.call_later(seconds, act)


class TerminalDriver(Driver):
    """Textual's side of a `Terminal`. It needs no thread, and no timer while nothing happens."""

    def __init__(self, terminal: RemoteTerminal, app: App[Any], **_: object) -> None:
        super().__init__(app, size=terminal.size)
        self._terminal = terminal
        self._post = app.post_message

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def send_message(self, message: Message) -> None:
        self._post(message)

    def start_application_mode(self) -> None:
        self._terminal.open(self)

    def stop_application_mode(self) -> None:
        self._terminal.close()

    def disable_input(self) -> None:
        self._terminal.close()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing, since the browser would open on the server."""

    def deliver_binary(self, *_: object, **__: object) -> None:
        """Do nothing, since the file would land on the server's disk."""
