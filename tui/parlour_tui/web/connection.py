"""One browser's connection, with the limits that aiohttp leaves to its users."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from parlour.core.parsing import KB
from parlour.hall import Listeners, Meter
from parlour_tui.allowance import Allowance

IDLE_SECONDS = 10.0
"""How long a connection may take to send its next request."""
STALLED_SECONDS = 120.0
BURST_BYTES, BYTES_A_SECOND = 256 * KB, 32 * KB


class Connection(asyncio.Protocol):
    """A protocol around aiohttp's, which hangs up on a client that idles, floods or never reads."""

    def __init__(self, handler: asyncio.Protocol, address: str) -> None:
        self.address = address
        self.meter = Meter()
        """What the time spent on reading is charged to."""
        self.bytes_invited = 0
        """How much may arrive beyond the usual rate, because a file has been asked for."""
        self.is_stalled = False
        self.stall_changed: Listeners[[]] = Listeners()
        self.closed = asyncio.Event()
        self._handler = handler
        self._transport: asyncio.Transport | None = None
        self._bytes = Allowance(BURST_BYTES, BYTES_A_SECOND)
        self._deadline: asyncio.TimerHandle | None = None
        self._is_answering = False

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Do not count the connection as idle inside this."""
        self._is_answering = True
        self._set_deadline()
        try:
            yield
        finally:
            self._is_answering = False
            self._set_deadline()

    def abort(self) -> None:
        """Hang up at once."""
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._transport.set_write_buffer_limits(64 * KB)
        self._handler.connection_made(transport)
        self._set_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self._set_deadline()
        self._handler.connection_lost(exc)
        self.closed.set()

    def data_received(self, data: bytes) -> None:
        invited = min(len(data), self.bytes_invited)
        self.bytes_invited -= invited
        if self._bytes.spend(len(data) - invited):
            self.abort()
            return
        began = time.thread_time()
        self._handler.data_received(data)
        self.meter.quota.charge(time.thread_time() - began)

    def pause_writing(self) -> None:
        self._handler.pause_writing()
        self._set_stalled(True)

    def resume_writing(self) -> None:
        self._handler.resume_writing()
        self._set_stalled(False)

    def _set_stalled(self, is_stalled: bool) -> None:
        self.is_stalled = is_stalled
        self._set_deadline()
        self.stall_changed.tell()

    def _set_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        if self._transport and (self.is_stalled or not self._is_answering):
            seconds = STALLED_SECONDS if self.is_stalled else IDLE_SECONDS
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.abort)
