"""One player's commands, the answers, and the news in between."""

import asyncio
from collections.abc import Awaitable

from parlour.core.errors import ParlourError
from parlour.hall import Key, Refused, Session
from parlour_tui.allowance import Allowance
from parlour_tui.commands import COMMANDS
from parlour_tui.commands.command import Command, Reply, find, nearest, split_line, unknown
from parlour_tui.commands.playing import move
from parlour_tui.launch import Launch, launched
from parlour_tui.plain.console import Console
from parlour_tui.plain.help import help_on, usage
from parlour_tui.plain.place import Place
from parlour_tui.wording import speech

_BURST, _COMMANDS_A_SECOND = 100, 10
_HELP_WORDS, _QUIT_WORDS = ("help", "?"), ("quit", "exit")


class Conversation:
    """One player's session. It has no prompt, which a screen reader would repeat each time."""

    def __init__(self, session: Session, console: Console, key: Key | None = None) -> None:
        self._session = session
        self._console = console
        self._place = Place(session, key)
        self._place.on_wait = console.say
        self._commands = Allowance(_BURST, _COMMANDS_A_SECOND)

    async def run(self, launch: Launch | None = None) -> None:
        """Go on until the player quits, or is put out. Then close their session."""
        place, session, console = self._place, self._session, self._console
        reading = self._read()
        try:
            await console.say(*await self._greeting())
            if launch:
                await self._answer(launched(place, launch))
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
        await asyncio.sleep(self._commands.spend())
        await self._answer(self._reply_to(line))

    async def _reply_to(self, line: str) -> Reply:
        place, (name, words) = self._place, split_line(line)
        if name.lower() in _HELP_WORDS:
            return Reply(help_on(words.lower()))
        if not (name or place.table):
            return Reply(["You are in the lobby. Type help for the commands."])
        if found := find(name or "status", COMMANDS):
            return await self._run(found, words)
        refusal = unknown(name, COMMANDS, "Type help for the commands.")
        if place.table is None or line.startswith("/"):
            raise refusal
        try:
            await move(place, place.table, line)
        except ParlourError:
            if nearest(name, COMMANDS):
                raise refusal from None
            raise
        return Reply()

    async def _run(self, found: Command, words: str) -> Reply:
        given = found.arguments.read(words)
        while word := found.arguments.missing(given):
            if not word.asked.is_secret:
                return Reply([usage(found)])
            given[word.field] = await self._console.ask(f"{word.asked.label}?", is_secret=True)
        return await found.run(self._place, given)

    async def _answer(self, work: Awaitable[Reply]) -> None:
        place = self._place
        try:
            reply = await work
            if reply.is_lobby or (place.table and reply.closed == place.table.code):
                await place.go_to(None)
            if reply.table and reply.table is not place.table:
                await place.go_to(reply.table)
        except ParlourError as error:
            reply = Reply([speech.sentence(speech.refusal(error))])
        await self._console.say(*reply.lines)
