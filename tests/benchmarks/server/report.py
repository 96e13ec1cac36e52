"""Printing figures, and the noise under which they were taken."""

import gc
import math
import time
from contextlib import contextmanager
from dataclasses import dataclass

from tests.benchmarks.server import usage


def percentile(values, share):
    """Return the least value that at least `share` of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * share) - 1]


def spread(seconds):
    median, high = (percentile(seconds, share) * 1000 for share in (0.5, 0.99))
    return f"median {median:.1f} ms, 99th {high:.1f} ms, worst {max(seconds) * 1000:.0f} ms"


def note(name, text):
    print(f"  {name:<46} {text}", flush=True)


def verdict(name, text, value, most, unit):
    """Print a figure beside its target."""
    outcome = "met" if value <= most else "MISSED"
    note(name, f"{text}{value:,.{0 if value > 500 else 2}f}{unit}, at most {most:,}: {outcome}")


@dataclass
class Window:
    """A stretch of time, and the CPU seconds that went in it."""

    start: float
    end: float = 0.0
    server: float = 0.0
    clients: float = 0.0
    others: float = 0.0

    def __str__(self):
        shares = (
            each / (self.end - self.start) for each in (self.server, self.clients, self.others)
        )
        return "server {:.2f}, clients {:.2f}, all else {:.2f}".format(*shares)


@contextmanager
def measuring(server_seconds):
    """Time a run, in which the clients' own garbage collection must not count as the server's."""
    gc.disable()
    before = server_seconds(), time.process_time(), usage.busy_seconds()
    window = Window(time.time())
    try:
        yield window
    finally:
        window.end = time.time()
        gc.enable()
    after = server_seconds(), time.process_time(), usage.busy_seconds()
    window.server, window.clients, busy = (b - a for a, b in zip(before, after, strict=True))
    window.others = max(busy - window.server - window.clients, 0.0)
