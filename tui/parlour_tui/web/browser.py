"""What a browser does for the app that a terminal cannot: files, and remembering a player."""

import asyncio
from collections.abc import AsyncIterable

from parlour.core.errors import FileError
from parlour.core.parsing import KB, require_within
from parlour.core.text import clean
from parlour.files.saves import SAVE_LIMIT
from parlour.hall import Key, Refused, Session
from parlour_tui.screens.client import Upload
from parlour_tui.web.credentials import key_of, new_token
from parlour_tui.web.wire import FilePart, Wire

UPLOAD_SECONDS = 300.0

_PART_CHARACTERS = 32 * KB


class WiredBrowser:
    """The `Browser` at the far end of a wire."""

    def __init__(self, wire: Wire, key: Key | None) -> None:
        self.key = key
        self.was_recognised = False
        self._wire = wire
        self._data = bytearray()
        self._upload: asyncio.Future[Upload | None] | None = None

    async def remember(self, session: Session) -> None:
        # The key is new, so nobody who had this browser before can know it.
        key = key_of(token := new_token())
        assert key
        await session.account.add_key(key)
        self.key = key
        self._wire.tell("remember", key=token)

    async def download(self, name: str, parts: str | AsyncIterable[bytes]) -> None:
        self._wire.tell("download", name=name)
        if isinstance(parts, str):
            await self._send(parts)
        else:
            async for lines in parts:
                await self._send(lines.decode())
        self._wire.tell("downloaded")

    async def upload(self) -> Upload | None:
        connection = self._wire.connection
        await connection.meter.quota.wait()
        self._upload = asyncio.get_running_loop().create_future()
        connection.bytes_invited = 3 * SAVE_LIMIT // 2  # It comes in base64.
        self._wire.tell("upload", limit=SAVE_LIMIT)
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                return await self._upload
        except TimeoutError:
            raise Refused("No file came, so nothing was opened.") from None
        finally:
            self._upload, self._data, connection.bytes_invited = None, bytearray(), 0
            self._wire.tell("uploaded")

    def receive(self, part: FilePart) -> None:
        """Take part of a file. One that nobody has asked for is dropped."""
        if self._upload is None or self._upload.done():
            return
        self._data += part.data
        if part.is_last or len(self._data) > SAVE_LIMIT:
            data, name = bytes(self._data), clean(part.name)
            try:
                require_within(data, SAVE_LIMIT, name)
            except FileError as error:
                self._upload.set_exception(error)
            else:
                self._upload.set_result(Upload(name, data) if name else None)

    async def _send(self, text: str) -> None:
        for start in range(0, len(text), _PART_CHARACTERS):
            self._wire.tell("part", text=text[start : start + _PART_CHARACTERS])
            await self._wire.sent()
            await self._wire.connection.meter.quota.wait()
