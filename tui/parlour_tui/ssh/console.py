"""A client's channel, as plain mode reads and writes it."""

import asyncio
from collections.abc import Awaitable, Callable

from parlour_tui.plain.console import Console


class RemoteConsole(Console):
    """A client's console. Without -t it edits each line itself, and cannot hide a password."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        write: Callable[[bytes], Awaitable[None]],
        *,
        has_terminal: bool,
    ) -> None:
        super().__init__(is_raw=has_terminal)
        self.can_hide = has_terminal
        self._input = reader
        self._write = write

    async def receive(self) -> bytes:
        return await self._input.read(256)

    async def send(self, text: str) -> None:
        text = text.replace("\n", "\r\n") if self._is_raw else text
        await self._write(text.encode(errors="replace"))
