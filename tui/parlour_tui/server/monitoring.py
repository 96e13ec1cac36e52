"""`/metrics` and `/health`, over just enough HTTP. They tell of the whole hall."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily

from parlour.hall import Hall, HallStatus, Host, Unavailable

_PATIENCE_SECONDS = 4.0


async def answer(hall: Hall, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Answer one request, and hang up."""
    with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError):
        request = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), _PATIENCE_SECONDS)
        method, _, rest = request.partition(b" ")
        code, body = await _page(hall, rest.partition(b" ")[0].partition(b"?")[0])
        head = f"HTTP/1.0 {code.value} {code.phrase}\r\nContent-Type: {CONTENT_TYPE_LATEST}\r\n"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode())
        writer.write(b"" if method == b"HEAD" else body)


async def _page(hall: Hall, path: bytes) -> tuple[HTTPStatus, bytes]:
    if path not in (b"/health", b"/metrics"):
        return HTTPStatus.NOT_FOUND, b"Ask for /health or /metrics.\n"
    status = None
    with suppress(Unavailable, TimeoutError):
        status = await asyncio.wait_for(Host(hall).status(), _PATIENCE_SECONDS)
    is_up = status is not None and not hall.database.trouble
    if path == b"/metrics":
        return HTTPStatus.OK, generate_latest(_Gauges(is_up, status))
    return (HTTPStatus.OK, b"ok\n") if is_up else (HTTPStatus.SERVICE_UNAVAILABLE, b"no database\n")


@dataclass(frozen=True)
class _Gauges:
    is_up: bool
    status: HallStatus | None

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("parlour_database_up", "Whether it answers", float(self.is_up))
        if now := self.status:
            yield GaugeMetricFamily("parlour_online", "Players who are online", len(now.online))
            yield GaugeMetricFamily("parlour_connections", "Open connections", now.connections)
            yield GaugeMetricFamily("parlour_tables", "Tables that have not ended", now.tables)
            yield GaugeMetricFamily("parlour_workers", "Living workers", now.workers)
            yield GaugeMetricFamily("parlour_reports", "Reports that wait", now.reports)
