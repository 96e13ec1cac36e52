"""One player's commands, the answers, and the news in between."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from difflib import get_close_matches

from parlour.core.errors import ParlourError
from parlour.core.text import quoted
from parlour.hall import Key, Refused, Session
from parlour_tui.allowance import Allowance
from parlour_tui.launch import Launch
from parlour_tui.plain import commands, speech
from parlour_tui.plain.commands import COMMANDS, Answer
from parlour_tui.plain.console import Console
from parlour_tui.plain.help import help_on, usage
from parlour_tui.plain.place import Place

_BURST, _COMMANDS_A_SECOND = 100, 10
_CPU_BURST, _CPU_SHARE = 0.5, 0.1
_HELP_WORDS, _QUIT_WORDS = ("help", "?"), ("quit", "exit")


class Conversation:
    """There is no prompt, which a screen reader would repeat after every line."""

    def __init__(self, session: Session, console: Console, key: Key | None = None) -> None:
        self._session = session
        self._console = console
        self._place = Place(session, key)
        self._commands = Allowance(_BURST, _COMMANDS_A_SECOND)
        self._cpu = Allowance(_CPU_BURST, _CPU_SHARE)

    async def run(self, launch: Launch | None = None) -> None:
        """Go on until the player quits, or is put out. Then close their session."""
        place, session, console = self._place, self._session, self._console
        reading = self._read()
        try:
            await console.say(*await self._greeting())
            if launch:
                await self._answer(lambda: commands.begin(place, launch))
            while session.is_open:
                place.has_news.clear()
                await console.say(*await place.news())
                if not reading.done():
                    await self._wait()
                if reading.done():
                    if (line := reading.result().strip()).lower() in _QUIT_WORDS:
                        return await console.say("Goodbye.")
                    await self._obey(line)
                    reading = self._read()
            raise Refused(session.farewell)
        except EOFError:
            pass
        finally:
            reading.cancel()
            place.close()
            await session.close()

    def _read(self) -> asyncio.Task[str]:
        reading = asyncio.create_task(self._console.read())
        reading.add_done_callback(lambda _: self._place.has_news.set())
        return reading

    async def _greeting(self) -> list[str]:
        session, key = self._session, self._place.key
        lines = [f"Hello, {session.user.name}. Type help for the commands."]
        lines += filter(None, [session.bulletin.motd])
        if key and await session.account.is_key_free(key):
            lines.append("Type remember, and your SSH key will log you in from now on.")
        return lines

    async def _wait(self) -> None:
        place = self._place
        seconds = place.commentary.next_warning if place.commentary else None
        alarm = seconds and asyncio.get_running_loop().call_later(seconds, place.has_news.set)
        await place.has_news.wait()
        if alarm:
            alarm.cancel()

    async def _obey(self, line: str) -> None:
        await asyncio.sleep(max(self._commands.spend(), self._cpu.spend(0)))
        name, _, text = " ".join(line.split()).partition(" ")
        name = name.lower() or "status"
        if name in _HELP_WORDS:
            await self._answer(lambda: help_on(text.lower()))
        elif (command := COMMANDS.get(name)) is None:
            await self._answer(lambda: self._try_as_move(line, name))
        elif not command.takes(text):
            await self._console.say(usage(command))
        else:
            await self._answer(lambda: command.run(self._place, text))

    async def _try_as_move(self, line: str, name: str) -> None:
        close = get_close_matches(name, [*COMMANDS, *_HELP_WORDS, *_QUIT_WORDS], 1, 0.75)
        advice = f"Did you mean {close[0]}?" if close else "Type help for the commands."
        if self._place.commentary is None:
            raise Refused(f"There is no command {quoted(name)}. {advice}")
        try:
            await commands.move(self._place, line)
        except ParlourError:
            if close:
                raise Refused(f"{quoted(name)} is not a command, or a move now. {advice}") from None
            raise

    async def _answer(self, run: Callable[[], Answer | Awaitable[Answer]]) -> None:
        try:
            began = time.thread_time()
            try:
                outcome = run()
            finally:
                self._cpu.spend(time.thread_time() - began)
            lines = await outcome if isinstance(outcome, Awaitable) else outcome
        except ParlourError as error:
            lines = [speech.refusal(error)]
        await self._console.say(*lines or ())
