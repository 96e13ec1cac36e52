"""One player's terminal, as Textual's driver and the code that carries its bytes both see it."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from parlour_tui.terminal.colours import colour_question
from parlour_tui.terminal.held_enter import WAIT_SECONDS, HeldEnter
from parlour_tui.terminal.naming import StrokeNamer
from parlour_tui.terminal.strokes import QUIT_STROKES, Stroke, StrokeReader

USUAL_SIZE = (80, 24)
QUIT_SECONDS = 1.5
"""How long an app has to end by itself. After that, whatever it waits for, the player is let go."""

SET_TITLE, _SAVE_TITLE = "\x1b]2;", "\x1b[22;2t"
_RESTORE_TITLE = f"{SET_TITLE}\a\x1b[23;2t"  # A terminal that saves none goes back to its default.
# The other screen, no cursor, no wrapping, marked pastes, clicks and drags.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h"
# The screen is cleared for terminals that have no other one.
_LEAVE = (
    "\x1b[0m\x1b[H\x1b[J\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
)


class Terminal:
    """Carries frames out, and keys and sizes in. A subclass says where the bytes go."""

    def __init__(self, reader: StrokeReader, columns: int, rows: int) -> None:
        self.size = self._usable(columns, rows)
        self._loop = asyncio.get_running_loop()
        self._driver: Driver | None = None
        self._redraw: Callable[[], object] | None = None
        self._on_true_colour: Callable[[], object] | None = None
        self._is_closed = self._is_taken = self._is_stalled = self._has_missed = False
        self._output: list[str] = []
        self._title = ""
        self._reader, self._held_enter, self._namer = reader, HeldEnter(), StrokeNamer()
        self._strokes: deque[Stroke] = deque()
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}

    @property
    def driver_class(self) -> type[Driver]:
        """What makes an app run on this terminal."""
        return cast("type[Driver]", partial(TerminalDriver, self))

    def open(self, driver: Driver) -> None:
        """Take over the screen for an app that is starting."""
        if not self._is_closed:
            self._driver = driver
            self._take()

    def begin_input(self, redraw: Callable[[], object]) -> None:
        """Start passing on keys, those typed early included, now that there is a screen."""
        if not self._is_closed:
            self._redraw = redraw
            self._report_size()
            self._deliver()
            self.set_stalled(self._is_stalled)

    def ask_colours(self, term: str, on_true_colour: Callable[[], object]) -> None:
        """Ask whether there is true colour, before the first frame. Nothing waits for an answer."""
        if self._is_taken and (question := colour_question(term)):
            self._on_true_colour = on_true_colour
            self._send(question)

    def close(self) -> None:
        """Give the terminal back as it was found, and let go of the app."""
        self._give_back()
        self._is_closed, self._driver, self._redraw = True, None, None
        self._on_true_colour = None
        self._strokes.clear()
        while self._timers:
            self._timers.popitem()[1].cancel()

    # Out

    def write(self, text: str) -> None:
        """Queue part of a frame. The parts leave together, as one packet."""
        if text.startswith(SET_TITLE):
            if self._is_taken and not self._title:
                self._send(_SAVE_TITLE)
            self._title = text
        if self._is_stalled or not self._is_taken:
            self._has_missed = True
        else:
            if not self._output:
                self._loop.call_soon(self.flush)
            self._output.append(text)

    def flush(self) -> None:
        """Send what is queued."""
        if self._output:
            text = "".join(self._output)
            self._output.clear()
            self._send(text)

    def set_stalled(self, is_stalled: bool) -> None:
        """Drop frames while the terminal is not reading, and repaint once it is."""
        self._is_stalled = is_stalled
        if self._has_missed and self._redraw and not is_stalled:
            self._has_missed = False
            self.write(self._title)
            self._redraw()

    def _send(self, text: str) -> None:
        raise NotImplementedError

    def _take(self) -> None:
        self._is_taken = True
        self._send(_ENTER + _SAVE_TITLE if self._title else _ENTER)

    def _give_back(self) -> None:
        if self._is_taken:
            self._is_taken, self._has_missed = False, True
            self._output.clear()
            self._send(_RESTORE_TITLE + _LEAVE if self._title else _LEAVE)

    # In

    def receive(self, data: bytes) -> None:
        """Take bytes that the player typed."""
        if not self._is_closed:
            self._accept(self._reader.feed(data))
        if self._reader.has_true_colour and (tell := self._on_true_colour):
            self._on_true_colour = None
            tell()

    def resize(self, columns: int, rows: int) -> None:
        """Take a new size. While a window is dragged, some of its sizes are skipped."""
        self.size = self._usable(columns, rows)
        if self._redraw and self._report_size not in self._timers:
            self._later(self._resize_delay(), self._report_size)

    def _usable(self, columns: int, rows: int) -> tuple[int, int]:
        """Return the part that is drawn on. A terminal that has no size gives 0."""
        return columns or USUAL_SIZE[0], rows or USUAL_SIZE[1]

    def _resize_delay(self) -> float:
        return 0.03

    def _report_size(self) -> None:
        if self._driver:
            self._driver.process_message(events.Resize.from_dimensions(self.size, None))

    def _accept(self, strokes: list[Stroke]) -> None:
        self._later(self._reader.patience, self._give_up)
        if strokes:
            self._queue(self._held_enter.sift(strokes, self._loop.time()))
            self._later(WAIT_SECONDS if self._held_enter.waiting else None, self._release_enter)
        if any(stroke in QUIT_STROKES for stroke in strokes):
            self._expect_end()

    def _give_up(self) -> None:
        self._accept(self._reader.give_up())

    def _release_enter(self) -> None:
        self._queue(self._held_enter.release())

    def _expect_end(self) -> None:
        """See that the player is let go within `QUIT_SECONDS`."""
        raise NotImplementedError

    def _queue(self, strokes: list[Stroke]) -> None:
        self._strokes += strokes
        self._deliver()

    def _deliver(self) -> None:
        while self._driver and self._redraw and self._strokes:
            if event := self._namer.event(self._strokes.popleft()):
                self._driver.process_message(event)

    def _later(self, seconds: float | None, action: Callable[[], None]) -> None:
        """Set the one timer that `action` has, or with None, stop it."""

        def act() -> None:
            del self._timers[action]
            action()

        if timer := self._timers.pop(action, None):
            timer.cancel()
        if seconds is not None:
            self._timers[action] = self._loop.call_later(seconds, act)


class TerminalDriver(Driver):
    """Textual's side of a `Terminal`. It needs no thread, and no timer while nothing happens."""

    def __init__(self, terminal: Terminal, app: App[Any], **_: object) -> None:
        super().__init__(app, size=terminal.size)
        self.terminal = terminal
        self._post = app.post_message

    def write(self, data: str) -> None:
        self.terminal.write(data)

    def send_message(self, message: Message) -> None:
        self._post(message)

    def start_application_mode(self) -> None:
        self.terminal.open(self)

    def stop_application_mode(self) -> None:
        self.terminal.close()

    def disable_input(self) -> None:
        self.terminal.close()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Do nothing, since the browser might open on a server."""

    def deliver_binary(self, *_: object, **__: object) -> None:
        """Do nothing, since the file might land on a server's disk."""
