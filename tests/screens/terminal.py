"""The real app, on a terminal emulator that a test types into and reads."""

import asyncio
import os
import re
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import partial

import pyte
from rich.cells import cell_len
from textual import events
from textual.driver import Driver
from textual.geometry import Size

from parlour_tui.app import ParlourApp
from parlour_tui.drawing.canvas import _split
from parlour_tui.terminal.naming import StrokeNamer
from parlour_tui.terminal.strokes import StrokeReader

PATIENCE_SECONDS = float(os.environ.get("PARLOUR_PATIENCE", "90"))
SMALL, LARGE = (80, 24), (120, 40)
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENTER, TAB, BACKSPACE, QUIT, SAVE = "\r", "\t", "\x7f", "\x11", "\x13"
PAGE_UP, PAGE_DOWN, DELETE = "\x1b[5~", "\x1b[6~", "\x1b[3~"
ESCAPE = "\x1b[27u"  # Spelled out, it needs no pause to tell it from the start of a sequence.

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PIECE = re.compile(
    r"\x1b\[(\d+);(\d+)H|\x1b\[(\d+)C|(\n)|([^\0-\x1f]+)|\x1b\][^\a]*\a|\x1b\[[^A-Za-z]*[A-Za-z]"
)


def command(line):
    """Return the keys that give a command on the command line."""
    return f"/{line}{ENTER}"


class Terminal:
    """What the app has sent, and the screen that it makes."""

    def __init__(self, size):
        self.app = None
        self.sent = ""
        self._reader, self._namer = StrokeReader(1 << 20), StrokeNamer()
        self._size = size
        self._cells = defaultdict(dict)
        self._x = self._y = self._read = 0
        self._text = ""

    @property
    def screen(self):
        """The screen with its colours, through a full emulator, which is slow."""
        screen = pyte.Screen(*self._size)
        pyte.Stream(screen).feed(self.sent)
        return screen

    @property
    def text(self):
        """The screen's characters. Tests read this often, so it follows only the cursor."""
        if self._read < len(self.sent) or not self._text:
            for match in _PIECE.finditer(_COLOUR.sub("", self.sent[self._read :])):
                self._follow(*match.groups())
            self._read, columns = len(self.sent), range(self._size[0])
            rows = (self._cells[y] for y in range(self._size[1]))
            self._text = "\n".join("".join([row.get(x, " ") for x in columns]) for row in rows)
        return self._text

    def _follow(self, row, column, forward, newline, text):
        if row:
            self._x, self._y = int(column) - 1, int(row) - 1
        elif forward:
            self._x += int(forward)
        elif newline:
            self._x, self._y = 0, self._y + 1
        elif text:
            chars = text if cell_len(text) == len(text) else _split(text)
            self._cells[self._y].update(enumerate(chars, self._x))
            self._x += len(chars)

    @property
    def bells(self):
        """How often the bell has rung. Its byte also ends a title, or a notice."""
        return re.sub(r"\x1b\][^\a]*\a", "", self.sent).count("\a")

    def svg(self):
        with self.app._context():
            return self.app.export_screenshot(simplify=True)

    def type(self, *keys):
        """Send keys all at once, as a slow link would deliver them."""
        strokes = self._reader.feed("".join(keys).encode()) + self._reader.give_up()
        for event in filter(None, map(self._namer.event, strokes)):
            self.app._driver.process_message(event)

    def click(self, text):
        """Click the first character of `text` on the screen."""
        y, line = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        self.click_at(cell_len(line[: line.index(text)]), y)

    def click_at(self, x, y):
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def clear(self):
        """Forget all that has been sent."""
        self.sent, self._read, self._text = "", 0, ""
        self._cells.clear()

    def resize(self, size):
        self._size, self._text = size, ""
        self.app.post_message(events.Resize(Size(*size), Size(*size)))

    async def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        await asyncio.sleep(0)
        while not (found := condition()):
            assert not self.app.return_code, "The app crashed. The captured log says where."
            assert time.monotonic() < deadline, f"Waited in vain for {what}:\n{self.text}"
            await asyncio.sleep(0.01)
        return found

    async def see(self, *texts):
        """Wait until all of `texts` are on the screen."""
        await self.until(lambda: all(text in self.text for text in texts), texts)

    async def lose(self, text):
        """Wait until `text` is no longer on the screen."""
        await self.until(lambda: text not in self.text, f"{text!r} to go")


class _Wire(Driver):
    def __init__(self, terminal, app, **arguments):
        super().__init__(app, **arguments)
        self._terminal = terminal

    def write(self, data):
        # A real terminal's driver adds the carriage return.
        self._terminal.sent += data.replace("\n", "\r\n")

    def start_application_mode(self):
        size = Size(*self._size)
        self._app.post_message(events.Resize(size, size))

    def disable_input(self):
        pass

    def stop_application_mode(self):
        pass


@asynccontextmanager
async def running(hall, client, size=SMALL, **arguments):
    """Run the app, and yield its terminal. A crash in the app fails the test."""
    terminal = Terminal(size)
    app = terminal.app = ParlourApp(
        hall, client, driver_class=partial(_Wire, terminal), **arguments
    )
    task = asyncio.create_task(app.run_async(size=size))
    try:
        await terminal.until(lambda: terminal.text.strip(), "the first screen")
        yield terminal
    finally:
        if not task.done():
            app.exit()
        await task
    assert not app.return_code, "The app crashed. The captured log says where."
