"""The server's log: plain lines on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler
from queue import Full, Queue
from threading import Thread

from parlour.core.text import clean


class _Lines(logging.Formatter):
    """A formatter that cleans each entry, since it may quote what a client sent."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(clean(line) for line in super().format(record).splitlines())


class _Unhurried(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            super().enqueue(record)


def start_log() -> None:
    """Log Parlour's own news, and only warnings from libraries, whose chatter holds secrets."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines("%(asctime)s [%(process)d] %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for name in ("parlour", "parlour_tui"):
        logging.getLogger(name).setLevel(logging.INFO)


@contextmanager
def logging_from_a_thread() -> Iterator[None]:
    """Let no player wait for the log. If nothing reads it, entries are dropped."""
    root = logging.getLogger()
    direct, entries = root.handlers, Queue[logging.LogRecord | None](10_000)

    def write() -> None:
        while entry := entries.get():
            for handler in direct:
                handler.handle(entry)

    writer = Thread(target=write, name="log", daemon=True)
    writer.start()
    root.handlers = [_Unhurried(entries)]
    try:
        yield
    finally:
        with suppress(Full):
            entries.put_nowait(None)
        writer.join(1)
