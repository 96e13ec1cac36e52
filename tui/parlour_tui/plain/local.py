"""This process's standard input and output, be they a terminal, pipes or files."""

import asyncio
import os
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import suppress

from parlour_tui.plain.console import Console


class LocalConsole(Console):
    """The terminal keeps its own line editing, which a screen reader already follows."""

    def __init__(self) -> None:
        super().__init__()
        self._can_hide = os.name == "posix" and sys.stdin.isatty()
        self._chunks: asyncio.Queue[bytes] = asyncio.Queue(1)
        # A loop cannot wait on a file, and it would wait for ever for a thread of its own to end.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read_all, args=(loop,), daemon=True).start()

    async def receive(self) -> bytes:
        return await self._chunks.get()

    async def send(self, text: str) -> None:
        encoding = sys.stdout.encoding
        print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)

    def hide(self, is_hiding: bool) -> None:
        if self._can_hide:
            import termios

            with suppress(termios.error):  # The terminal has gone.
                modes = termios.tcgetattr(0)
                modes[3] = modes[3] & ~termios.ECHO if is_hiding else modes[3] | termios.ECHO
                termios.tcsetattr(0, termios.TCSANOW, modes)

    def _read_all(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError, CancelledError):  # The loop has closed.
            while True:
                data = b""
                with suppress(OSError):
                    data = os.read(0, 1024)
                asyncio.run_coroutine_threadsafe(self._chunks.put(data), loop).result()
