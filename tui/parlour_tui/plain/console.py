"""Whole lines in and out, with nothing that moves a cursor."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque

from rich.cells import cell_len

from parlour.core.text import clean
from parlour_tui.allowance import Allowance
from parlour_tui.terminal.strokes import ENTER, QUIT_STROKES, Pasted, Stroke, StrokeReader

LONGEST_LINE = 1000

_BURST_BYTES, _BYTES_A_SECOND = 8000, 1000
_END, _ERASE_LINE, _ERASE = "\x04", "\x15", ("\x7f", "\b")


class Console(ABC):
    """A subclass carries the bytes. Reading raises `EOFError` once the player has finished."""

    def __init__(self, *, is_raw: bool = False) -> None:
        """A raw terminal neither shows nor edits what is typed, so that is done here."""
        self._is_raw = is_raw
        self._reader = StrokeReader(LONGEST_LINE)
        self._strokes: deque[Stroke] = deque()
        self._bytes = Allowance(_BURST_BYTES, _BYTES_A_SECOND)
        self._line = ""
        self._is_hiding = False

    @abstractmethod
    async def receive(self) -> bytes:
        """Return some input, or nothing at its end."""

    @abstractmethod
    async def send(self, text: str) -> None:
        """Send text, and return once there is room for more."""

    def hide(self, is_hiding: bool) -> None:
        """Stop showing what is typed, or show it again."""
        self._is_hiding = is_hiding

    async def say(self, *lines: str) -> None:
        """Send whole lines. One that is half typed is shown again below them."""
        if text := "".join(f"{clean(line)}\n" for line in lines):
            await self.send(f"\n{text}{self._line}" if self._is_raw and self._line else text)

    async def ask(self, question: str, *, is_secret: bool = False) -> str:
        """Return the answer to a question."""
        self.hide(is_secret)
        try:
            await self.say(question)
            return await self.read()
        finally:
            self.hide(False)

    async def read(self) -> str:
        """Return the next line, cut short if it is longer than `LONGEST_LINE`."""
        while (stroke := await self._stroke()) != ENTER:
            if stroke in QUIT_STROKES or (stroke == _END and not self._line):
                raise EOFError
            if isinstance(stroke, Pasted) and stroke.problem:
                await self.say(stroke.problem)
            await self._echo(self._edit(stroke))
        line, self._line = self._line, ""
        await self._echo("\n")
        return line

    def _edit(self, stroke: Stroke) -> str:
        """Change the line, and return what shows that."""
        if stroke == _ERASE_LINE or stroke in _ERASE:
            kept = "" if stroke == _ERASE_LINE else self._line[:-1]
            erased, self._line = self._line[len(kept) :], kept
            return "\b \b" * cell_len(erased)
        text = stroke.text if isinstance(stroke, Pasted) else stroke if len(stroke) == 1 else ""
        text = clean(text)[: LONGEST_LINE - len(self._line)]
        self._line += text
        return text

    async def _echo(self, text: str) -> None:
        if text and self._is_raw and not self._is_hiding:
            await self.send(text)

    async def _stroke(self) -> Stroke:
        while not self._strokes:
            try:
                async with asyncio.timeout(self._reader.patience):
                    data = await self.receive()
            except TimeoutError:
                self._strokes += self._reader.give_up()
                continue
            if not data:  # A file's last line may lack its end.
                return ENTER if self._line and not self._is_raw else QUIT_STROKES[0]
            await asyncio.sleep(self._bytes.spend(len(data)))
            self._strokes += self._reader.feed(data)
        return self._strokes.popleft()
