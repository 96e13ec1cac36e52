"""A client's channel, as plain mode reads and writes it."""

import asyncio
from collections.abc import Awaitable, Callable

from parlour.hall import Refused
from parlour_tui.plain.console import Console

WOULD_SHOW = "Your password would show as you type it. Add -t, as in: ssh -t HOST plain"


class RemoteConsole(Console):
    """A client's console. Without -t it edits each line itself, and is asked for no password."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        write: Callable[[bytes], Awaitable[None]],
        *,
        has_terminal: bool,
    ) -> None:
        super().__init__(is_raw=has_terminal)
        self._input = reader
        self._write = write

    def hide(self, is_hiding: bool) -> None:
        if is_hiding and not self._is_raw:
            raise Refused(WOULD_SHOW)
        super().hide(is_hiding)

    async def receive(self) -> bytes:
        return await self._input.read(256)

    async def send(self, text: str) -> None:
        text = text.replace("\n", "\r\n") if self._is_raw else text
        await self._write(text.encode(errors="replace"))
