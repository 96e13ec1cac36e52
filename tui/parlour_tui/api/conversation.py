"""One program's requests, the replies, and the events in between."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec

from parlour.core.errors import ParlourError
from parlour.hall import Cause, Refused, Session, Unavailable, wait_for_quota
from parlour_tui.allowance import Allowance
from parlour_tui.api.documents import Document, described
from parlour_tui.api.requests import Requests
from parlour_tui.wording.speech import AWAY

LONGEST_LINE = 16 * 1024

_BURST, _REQUESTS_A_SECOND = 100, 30

log = logging.getLogger(__name__)


class Conversation:
    """Nothing piles up for a program that sends too fast or stops reading.

    Its requests are read only as fast as its allowance and its own reading permit, and an event
    is made only when it can be sent, of the table as it stands by then.
    """

    def __init__(
        self,
        session: Session,
        reader: asyncio.StreamReader,
        write: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self._session = session
        self._answer_to = Requests(session).answer
        self._reader = reader
        self._write = write
        self._requests = Allowance(_BURST, _REQUESTS_A_SECOND)
        self._speaking = asyncio.Lock()
        self._has_news = asyncio.Event()
        self._followed: dict[str, Callable[[], object]] = {}
        self._changed: dict[str, None] = {}

    async def run(self) -> None:
        """Go on until the program has sent its last line, or its session is ended for it."""
        unsubscribe = self._session.changed.add(self._has_news.set)
        tasks = asyncio.create_task(self._reply()), asyncio.create_task(self._report())
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            for stop in (unsubscribe, *self._followed.values()):
                stop()

    async def _reply(self) -> None:
        while line := await self._read_line():
            await asyncio.sleep(self._requests.spend())
            if line.strip():
                async with self._speaking:
                    await self._send(await self._answer(line))
                self._has_news.set()

    async def _answer(self, line: bytes) -> Document:
        request: Document = {}
        try:
            request = _parse(line)
            outcome = {"ok": True, **await self._answer_to(request)}
        except Unavailable as error:  # Its own words may name a path or a host of the server.
            outcome = {"ok": False, "error": error.code, "message": self._session.trouble or AWAY}
        except ParlourError as error:
            outcome = {"ok": False, "error": error.code, "message": str(error)}
            if isinstance(error, Refused) and error.retry_after is not None:
                outcome["retry_after"] = error.retry_after
        except Exception:
            log.exception("A request from %s failed", self._session.user.name)
            outcome = {"ok": False, "error": "failed", "message": "That failed, and is logged."}
        return {"id": request.get("id"), **outcome}

    async def _report(self) -> None:
        session, handles = self._session, self._session.tables.handles
        while session.is_open:
            self._has_news.clear()
            for kind, text in session.notices.take():
                async with self._speaking:
                    await self._send({"event": "notice", "kind": kind, "text": text})
            for line in (messages := session.agenda.take_messages()):
                async with self._speaking:
                    await self._send(
                        {"event": "message", "name": line.user.name, "text": line.text}
                    )
            with suppress(Unavailable):  # They then come again with the next connection.
                await session.friends.mark_read(messages)
            await self._follow_tables()
            while self._changed:
                async with self._speaking:
                    del self._changed[code := next(iter(self._changed))]
                    if handle := handles.get(code):
                        await self._send({"event": "table", "table": handle})
            await self._has_news.wait()
            await wait_for_quota()  # One change may wake all of an account's sessions at once.
        raise Refused(session.farewell, code=Cause.NOT_ALLOWED)

    async def _follow_tables(self) -> None:
        """Hold each of the player's open tables, wherever it came from, and no other."""
        tables = self._session.tables
        for table in tables.all:
            if table.code not in tables.handles and not table.is_ended:
                with suppress(ParlourError):
                    await tables.look(table.code)
        for code, handle in list(tables.handles.items()):
            if code not in self._followed:
                self._followed[code] = handle.subscribe(partial(self._note, code))
                if not handle.view.is_ended:
                    self._note(code)
            elif handle.view.is_ended and code not in self._changed:
                tables.release(code)
        for code in self._followed.keys() - tables.handles.keys():
            self._followed.pop(code)()

    def _note(self, code: str, _: object = None) -> None:
        self._changed[code] = None
        self._has_news.set()

    async def _send(self, message: Document) -> None:
        # A table is put into words only as it is sent, so that its cost counts as this client's.
        await self._write(msgspec.json.encode(described(message, self._session.now())) + b"\n")

    async def _read_line(self) -> bytes:
        """Return the next line, cut just past the limit, or nothing at the end."""
        line = b""
        while True:
            try:
                return line + await self._reader.readuntil()
            except asyncio.IncompleteReadError as end:
                return line + end.partial
            except asyncio.LimitOverrunError as overrun:
                line = (line + await self._reader.readexactly(overrun.consumed))[: LONGEST_LINE + 1]
                await asyncio.sleep(self._requests.spend())


def _parse(line: bytes) -> Document:
    if len(line) > LONGEST_LINE:
        raise Refused(f"A line has at most {LONGEST_LINE:,} bytes.", code=Cause.LIMIT)
    try:
        request = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=Document)
    except (ValueError, RecursionError) as error:
        raise Refused(f"A line must be one JSON object, in UTF-8: {error}") from None
    if isinstance(request.get("id"), list | dict):
        raise Refused('"id" must be a number or a string.')
    return request
