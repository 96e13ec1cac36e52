"""One channel: the app on a terminal, or one command."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from dataclasses import dataclass

import asyncssh

from parlour.core.parsing import require_within
from parlour.core.text import clean
from parlour.files.saves import SAVE_LIMIT
from parlour.hall import Key, Meter, Refused, User, wait_for_quota
from parlour_tui.api.conversation import LONGEST_LINE, Conversation
from parlour_tui.drawing.output import to_ascii
from parlour_tui.launch import Launch
from parlour_tui.plain import conversation as plain
from parlour_tui.plain.login import log_in
from parlour_tui.screens.client import Client, guess_ascii, guess_depth, guess_zone
from parlour_tui.server.app import TOO_SLOW, RemoteApp, farewell_after
from parlour_tui.server.shared import Shared
from parlour_tui.server.terminal import RemoteTerminal
from parlour_tui.ssh.commands import (
    Api,
    Command,
    Everything,
    Export,
    Games,
    Help,
    Plain,
    ReadCommand,
    Request,
)
from parlour_tui.ssh.console import WOULD_SHOW, RemoteConsole
from parlour_tui.ssh.importing import SOURCE, Import
from parlour_tui.ssh.transport import Channel, Transport, reader_of

NEEDS_TERMINAL = (
    "Parlour needs a terminal. Add -t, as in: ssh -t HOST play ladders."
    " For lines of text, use: ssh -t HOST plain"
)
NEEDS_KEY = "This needs a remembered key. Log in with `ssh HOST`, and let it remember yours."
NEEDS_FILE = "Send the file on standard input, without -t, as in: ssh HOST import < FILE"
NEEDS_PIPE = "This is for programs. Leave out -t, as in: ssh HOST api"


@dataclass
class Peer:
    """The client at the far end of one connection."""

    address: str
    transport: Transport
    sessions: set["SshSession"]
    key: Key | None = None
    """The key that completed authentication, if one did."""


class SshSession(asyncssh.SSHServerSession[bytes]):
    """One channel. Subsystems such as SFTP are refused, and no command reaches a shell."""

    def __init__(
        self,
        shared: Shared,
        peer: Peer,
        channel: Channel,
        read_command: ReadCommand,
        on_close: Callable[["SshSession"], None],
    ) -> None:
        self._shared = shared
        self._peer = peer
        self._parse = read_command
        self._on_close = on_close
        self._channel = channel
        self._terminal: RemoteTerminal | None = None
        self._app: RemoteApp | None = None
        self._task: asyncio.Task[None] | None = None
        self._meter = Meter()
        self._line = ""
        self._is_stalled = self._is_ended = False
        self._is_flowing = asyncio.Event()
        self._is_flowing.set()
        self._input = reader_of(channel, LONGEST_LINE)
        self._unsubscribe = peer.transport.stall_changed.add(self._report_stall)

    @property
    def is_running(self) -> bool:
        """Whether it has been given something to do, and is still at it."""
        return self._task is not None and not self._is_ended

    def end(self, farewell: str = "", status: int = 0) -> None:
        """Restore the client's terminal, say why if there is a reason, and close."""
        if self._is_ended:
            return
        if self._terminal:
            self._terminal.close()
        if farewell:
            self._print(f"{clean(farewell)}\n", is_error=True)
        self._is_ended = True
        # A status before any command crashes asyncssh's client.
        self._channel.exit(status) if self._task else self._channel.close()
        if self._app:
            self._app.leave()
        elif self._task and self._task is not asyncio.current_task():
            self._task.cancel()

    # What asyncssh reports

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: object) -> bool:
        self._terminal = RemoteTerminal(self._send, *term_size[:2])
        self._terminal.when_stuck = self.end
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.resize(width, height)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        is_dumb = self._channel.get_terminal_type() == "dumb"
        self._line = (self._channel.get_command() or "").strip() or ("plain" if is_dumb else "")
        # Textual finds its app in a context variable, so each session starts with none.
        self._task = asyncio.Task(self._run(), context=Context())
        self._shared.attend(self._task)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._terminal and self._line != "plain":
            self._terminal.receive(data)
        else:
            self._input.feed_data(data)

    def eof_received(self) -> bool:
        self._input.feed_eof()
        return True  # The answer is still to be sent.

    def pause_writing(self) -> None:
        self._is_stalled = True
        self._report_stall()

    def resume_writing(self) -> None:
        self._is_stalled = False
        self._report_stall()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()
        self._unsubscribe()
        self._on_close(self)

    # What it does

    async def _run(self) -> None:
        self._meter = self._terminal.meter if self._terminal else self._meter
        self._meter.begin()
        self._peer.transport.meter = self._meter
        try:
            async with self._counted():
                request = await self._read_command() if self._line else None
                if isinstance(request, Help):
                    self._print(request.text)
                elif isinstance(request, Plain):
                    await self._converse()
                elif isinstance(request, Command):
                    await self._answer(request)
                else:
                    await self._play(request)
                self.end()
        except Exception as error:
            self.end(farewell_after(error, self._peer.address), 1)

    async def _read_command(self) -> Request:
        """That can mean drawing a board, which counts against the account, or else the address."""
        user, own = await self._user(), self._meter.quota
        self._meter.quota = self._shared.hall.quotas.of(user.id if user else self._peer.address)
        request = await asyncio.to_thread(self._parse, self._line)
        if user is None:
            self._meter.quota = own
        return request

    @asynccontextmanager
    async def _counted(self) -> AsyncIterator[None]:
        """Count a connection's further sessions as connections, since they cost as much."""
        if not any(each.is_running for each in self._peer.sessions - {self}):
            yield
            return
        async with self._shared.admission(self._peer.address):
            yield

    async def _play(self, launch: Launch | None) -> None:
        if self._terminal is None:
            raise Refused(NEEDS_TERMINAL)
        await self._shared.wait_turn(self._peer.address)
        user, settings, environment = (
            await self._user(),
            self._shared.settings,
            self._environment(),
        )
        client = Client(
            address=self._peer.address,
            key=self._peer.key,
            ping=self._peer.transport.ping,
            term=environment["TERM"],
            depth=guess_depth(environment),
            ascii=guess_ascii(environment),
            zone=guess_zone(environment),
            hall_address=self._shared.hall_address,
            web_address=self._shared.web_address,
            themes_folder=settings.themes,
        )
        self._terminal.lane.begin()
        app = self._app = RemoteApp(self._shared.hall, client, self._terminal, user, launch)
        self._report_stall()
        try:
            await app.serve(settings.login_seconds, lambda farewell: self.end(farewell, 1))
        finally:
            self._app = None
            await app.dismantle()

    async def _converse(self) -> None:
        self._line = "plain"  # However it was quoted.
        hall, settings, peer = self._shared.hall, self._shared.settings, self._peer
        await self._shared.wait_turn(peer.address)
        has_terminal = self._terminal is not None
        console = RemoteConsole(self._input, self._write_when_read, has_terminal=has_terminal)
        if not ((user := await self._user()) or has_terminal):
            raise Refused(WOULD_SHOW)
        try:
            async with asyncio.timeout(settings.login_seconds):
                user = user or await log_in(hall, console, peer.address)
        except TimeoutError:
            raise Refused(TOO_SLOW) from None
        if user:
            session = await hall.enter(user, peer.address, ping=peer.transport.ping, client="plain")
            await plain.Conversation(session, console, peer.key).run()

    async def _answer(self, command: Command) -> None:
        if (user := await self._user()) is None:
            raise Refused(NEEDS_KEY)
        address, is_api = self._peer.address, isinstance(command, Api)
        if self._terminal and isinstance(command, Api | Import):
            raise Refused(NEEDS_PIPE if is_api else NEEDS_FILE)
        hall, ping = self._shared.hall, self._peer.transport.ping
        name = type(command).__name__.lower()
        session = await hall.enter(
            user, address, ping=ping if is_api else None, is_seen=is_api, client=name
        )
        try:
            if isinstance(command, Api):
                await Conversation(session, self._input, self._write_when_read).run()
            elif isinstance(command, Everything):
                async for lines in await session.account.export():
                    await self._write_when_read(lines)
            elif isinstance(command, Games):
                async for part in command.run(session):
                    await self._write_when_read(part)
            elif isinstance(command, Export):
                text, notes = await command.run(session)
                self._print(text)
                for note in notes:
                    self._print(f"Note: {note}\n", is_error=True)
            elif isinstance(command, Import):
                data = await self._read_upload()
                await self._shared.wait_turn(address)
                self._print(await command.run(session, data))
            else:
                self._print(await command.run(session))
        finally:
            await session.close()

    async def _read_upload(self) -> bytes:
        try:
            async with asyncio.timeout(self._shared.settings.login_seconds):
                data = await self._input.readexactly(SAVE_LIMIT + 1)
        except asyncio.IncompleteReadError as end:
            data = end.partial
        except TimeoutError:
            raise Refused(NEEDS_FILE) from None
        require_within(data, SAVE_LIMIT, SOURCE)
        return data

    async def _write_when_read(self, data: bytes) -> None:
        self._send(data)
        await self._is_flowing.wait()
        await wait_for_quota()

    async def _user(self) -> User | None:
        key = self._peer.key
        return await self._shared.hall.key_owner(key) if key else None

    def _environment(self) -> dict[str, str]:
        given = self._channel.get_environment_bytes().items()
        environment = {name.decode("latin-1"): value.decode("latin-1") for name, value in given}
        return {**environment, "TERM": self._channel.get_terminal_type() or ""}

    def _report_stall(self) -> None:
        is_stalled = self._is_stalled or self._peer.transport.is_stalled
        self._is_flowing.clear() if is_stalled else self._is_flowing.set()
        if self._terminal:
            self._terminal.set_stalled(is_stalled)

    def _print(self, text: str, *, is_error: bool = False) -> None:
        if is_error and guess_ascii(self._environment()):
            text = to_ascii(text)
        if self._terminal:  # It is raw, and has one stream for both.
            self._send(text.replace("\n", "\r\n").encode(errors="replace"))
        else:
            stream = asyncssh.EXTENDED_DATA_STDERR if is_error else None
            self._send(text.encode(errors="replace"), stream)

    def _send(self, data: bytes, stream: int | None = None) -> None:
        with suppress(BrokenPipeError):  # The client has gone, and `connection_lost` follows.
            self._channel.write(data, stream)
