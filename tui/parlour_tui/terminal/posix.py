"""This process's own terminal, on Linux, macOS and their relatives."""

import os
import signal
import termios
import threading
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from parlour_tui.terminal.strokes import QUIT_STROKES, Stroke, StrokeReader
from parlour_tui.terminal.terminal import QUIT_SECONDS, Terminal

PASTE_LIMIT = 1 << 20

_INPUT, _OUTPUT = 0, 1
_SUSPEND = "\x1a"
_WHOLE_JOB = 0  # As a process id, this means every process in the caller's own group.
_BACKGROUND_SECONDS = 0.5
_LAST_WRITE_SECONDS = 0.05


class LocalTerminal(Terminal):
    """It ends the app when the terminal goes or a signal asks, and takes part in job control."""

    def __init__(self) -> None:
        super().__init__(StrokeReader(PASTE_LIMIT), *_size())
        self._modes: list[Any] = []
        self._deadline: threading.Timer | None = None
        handlers: dict[int, Callable[[], None]] = {
            **dict.fromkeys((signal.SIGHUP, signal.SIGINT, signal.SIGTERM), self._quit),
            signal.SIGWINCH: lambda: self.resize(*_size()),
            signal.SIGTSTP: self._stop_alone,
            signal.SIGCONT: self._resume,
        }
        for number, handler in handlers.items():
            self._loop.add_signal_handler(number, handler)

    def _send(self, text: str) -> None:
        data = text.encode(errors="replace")
        with suppress(OSError):  # The terminal has gone, and `_read` hears of it.
            while data:
                data = data[os.write(_OUTPUT, data) :]

    def _read(self) -> None:
        try:
            data = os.read(_INPUT, 65536)
        except OSError:
            data = b""
        if data:
            self.receive(data)
        else:  # No signal need come: a wrapper may have taken it, or had it ignored.
            self._loop.remove_reader(_INPUT)
            self._quit()

    def _take(self) -> None:
        self._make_raw()
        os.set_blocking(_OUTPUT, True)
        self._loop.add_reader(_INPUT, self._read)
        super()._take()

    def _make_raw(self) -> None:
        with suppress(termios.error):
            termios.tcdrain(_INPUT)  # This stops a job in the background until it is brought back.
            self._modes = self._modes or termios.tcgetattr(_INPUT)
            tty.setraw(_INPUT, termios.TCSANOW)

    def _give_back(self) -> None:
        if self._is_taken:
            self._loop.remove_reader(_INPUT)
            self._restore()

    def _restore(self) -> None:
        super()._give_back()
        with suppress(termios.error, TypeError):
            # Keys that the app has not read would be run by the shell.
            termios.tcsetattr(_INPUT, termios.TCSAFLUSH, self._modes)

    # Ending

    def _quit(self) -> None:
        self._accept([QUIT_STROKES[0]])

    def _expect_end(self) -> None:
        # A thread keeps the time, since what is stuck may be the end of the event loop itself.
        if not self._deadline:
            self._deadline = threading.Timer(QUIT_SECONDS, self._abandon)
            self._deadline.daemon = True
            self._deadline.start()

    def _abandon(self) -> None:
        """End as a crash would, which loses no move that was shown."""
        if self._is_taken:
            self._restore()
        os._exit(0)

    # Job control

    def _queue(self, strokes: list[Stroke]) -> None:
        super()._queue([stroke for stroke in strokes if stroke != _SUSPEND])
        if _SUSPEND in strokes:
            # The whole job stops, or a wrapper such as `make` would keep the shell waiting.
            self._stop(_WHOLE_JOB)

    def _stop_alone(self) -> None:
        self._stop(os.getpid())

    def _stop(self, target: int) -> None:
        self._give_back()
        # A write that was stopped halfway would lock other players out of the database.
        time.sleep(_LAST_WRITE_SECONDS)
        self._loop.remove_signal_handler(signal.SIGTSTP)
        os.kill(target, signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._stop_alone)
        self._resume()  # With no shell to bring it back, a job is never stopped.

    def _resume(self) -> None:
        # A job that is woken in the background may be about to hear that it has been killed.
        self._later(0 if _is_in_front() else _BACKGROUND_SECONDS, self._take_again)

    def _take_again(self) -> None:
        if self._driver and not self._deadline:
            if self._is_taken:  # It was stopped without warning, and a shell has been at it since.
                self._make_raw()
            else:
                self._take()
            self._has_missed = True
            self.resize(*_size())
            self.set_stalled(False)


def _size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(_OUTPUT)
    except OSError:
        return 0, 0
    return columns, rows


def _is_in_front() -> bool:
    try:
        return os.tcgetpgrp(_INPUT) == os.getpgrp()
    except OSError:  # There is no job control here.
        return True
