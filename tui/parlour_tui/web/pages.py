"""What is sent in answer to a request. Each page is made once, however many ask for it."""

import asyncio
import gzip
import hashlib
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial

from aiohttp import hdrs, web
from jinja2 import Environment, PackageLoader, StrictUndefined

from parlour.core.parsing import KB, MB
from parlour.hall import METER

GAP_SECONDS = 0.5
"""A page is not made again sooner than this, however fast it changes."""
MOST_PAGES, MOST_BYTES = 256, 32 * MB

_PIECE_BYTES = 64 * KB
_templates = Environment(
    loader=PackageLoader("parlour_tui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Page:
    """The body of an answer, ready to be sent any number of times."""

    def __init__(self, body: str | bytes, kind: str, *, file_name: str = "") -> None:
        """With a `file_name`, which no player may have chosen, a browser saves it."""
        self._plain = body.encode() if isinstance(body, str) else body
        self._packed = gzip.compress(self._plain, 5)
        self.size = len(self._plain) + len(self._packed)
        self._headers: dict[str, str] = {
            hdrs.CONTENT_TYPE: f"{kind}; charset=utf-8" if isinstance(body, str) else kind,
            hdrs.ETAG: f'W/"{hashlib.sha256(self._plain).hexdigest()[:24]}"',
            hdrs.VARY: hdrs.ACCEPT_ENCODING,
        }
        if file_name:
            self._headers[hdrs.CONTENT_DISPOSITION] = f'attachment; filename="{file_name}"'

    @classmethod
    def of(cls, template: str, **values: object) -> "Page":
        """Fill in one of `templates/`. Every value is escaped, unless it is `Markup`."""
        return cls(_templates.get_template(template).render(values), "text/html")

    async def send(self, request: web.Request, status: int = 200) -> web.StreamResponse:
        """Answer a request, with no body if the browser has this one already."""
        headers, body = dict(self._headers), self._plain
        if status == 200 and request.headers.get(hdrs.IF_NONE_MATCH) == headers[hdrs.ETAG]:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            headers[hdrs.CONTENT_ENCODING], body = "gzip", self._packed
        if len(body) <= _PIECE_BYTES or request.method == hdrs.METH_HEAD:
            return web.Response(status=status, headers=headers, body=body)
        # Written whole, it would be copied for each client that reads slowly.
        response = web.StreamResponse(status=status, headers=headers)
        response.content_length = len(body)
        await response.prepare(request)
        for start in range(0, len(body), _PIECE_BYTES):
            await response.write(body[start : start + _PIECE_BYTES])
        return response


@dataclass
class _Entry:
    version: Hashable
    task: asyncio.Task[Page]
    made_at: float = 0.0
    size: int = 0


class PageCache:
    """The pages that were last asked for."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}

    async def get(
        self, key: Hashable, version: Hashable, make: Callable[[], Awaitable[Page]]
    ) -> Page:
        """Return the page called `key`. Only a new `version` has it made again."""
        if self._is_stale(key, version) and (meter := METER.get(None)):
            await meter.quota.wait()  # Before others can come to share the wait.
        is_stale, entry = self._is_stale(key, version), self._entries.pop(key, None)
        if is_stale or entry is None:
            wait = entry.made_at + GAP_SECONDS - time.monotonic() if entry else 0
            entry = _Entry(version, asyncio.create_task(_make_after(wait, make)))
            entry.task.add_done_callback(partial(self._keep, entry))
        self._entries[key] = entry
        return await asyncio.shield(entry.task)

    def _is_stale(self, key: Hashable, version: Hashable) -> bool:
        entry = self._entries.get(key)
        return entry is None or (entry.task.done() and entry.version != version)

    def _keep(self, entry: _Entry, task: asyncio.Task[Page]) -> None:
        if task.cancelled() or task.exception():
            entry.version = object()
        else:
            entry.made_at, entry.size = time.monotonic(), task.result().size
        entries = self._entries
        while len(entries) > MOST_PAGES or sum(e.size for e in entries.values()) > MOST_BYTES:
            del entries[next(iter(entries))]


async def _make_after(seconds: float, make: Callable[[], Awaitable[Page]]) -> Page:
    await asyncio.sleep(seconds)  # From the next step on, its time is charged to whoever asked.
    return await make()
