"""A real server process, and scripted SSH clients that read its screens through pyte."""

import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import termios
import time
import warnings
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pyte
import pytest

from parlour.hall.hall import Hall
from parlour.store.users import Key, User
from parlour_tui.server.settings import Settings
from parlour_tui.server.shared import Shared

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh

HOST = "127.0.0.1"
PASSWORD = "correct horse"
PATIENCE = float(os.environ.get("PARLOUR_PATIENCE", "60"))
"""Only a failing test waits this long."""
PARLOUR = (sys.executable, "-m", "parlour_tui")


def require_program(name):
    """Return a program's path. If it is missing, skip the test, or fail it in CI."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/games"):
        return path
    missing = pytest.fail if os.environ.get("PARLOUR_REQUIRE_PROGRAMS") == "1" else pytest.skip
    return missing(f"{name} is not installed")


async def eventually(condition, what="the condition"):
    """Poll for something that sends no word when it happens."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        await asyncio.sleep(0.02)
    return result


class ServerProcess:
    """`parlour serve` on a free loopback port. Use it in a `with`, or call `start` and `stop`."""

    def __init__(self, data, *options, workers=1, database=None, environment=None):
        self.data = Path(data)
        self.database = database or self.data / "parlour.db"
        self.port = 0
        self._options = ["--data", self.data, "--workers", workers, *options]
        self._options += ["--database", database] if database else []
        self._environment = {**os.environ, **(environment or {})}
        self._log = self.data / "server.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Return once it is serving. After a stop, it starts again on the same port."""
        self.data.mkdir(parents=True, exist_ok=True)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*PARLOUR, "serve", "--port", str(self.port), *map(str, self._options)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=self.data,
                env=self._environment,
                start_new_session=True,
            )
        self.greeting = self.process.stdout.readline() + self.process.stdout.readline()
        assert self.greeting, f"The server did not start:\n{self.log}"
        self.port = int(re.search(r"-p (\d+)", self.greeting)[1])
        if "--web" in self._options:
            self.web_address = self.process.stdout.readline().split()[-1]
        return self

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        """`kill -9` the supervisor, its workers and their bots, all at once."""
        if not self.process.stdout.closed:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process.stdout.close()

    @property
    def log(self):
        """All that it has written to standard error."""
        return self._log.read_text()

    @property
    def workers(self):
        """The process ids of its living workers."""
        return [pid for pid, parent in living_processes() if parent == self.process.pid]


@asynccontextmanager
async def serving(make_door, folder, **choices):
    """Run one door in this process, and yield it with its `port`. `choices` are `Settings`."""
    settings, clients = Settings(database=folder / "parlour.db", **choices), []
    async with Hall.open(settings.database, settings.hall_limits, config=settings.config) as hall:
        door = make_door(Shared(hall, settings))
        await door.open()

        async def accept():
            while True:
                client, _ = await asyncio.get_running_loop().sock_accept(listener)
                clients.append(asyncio.create_task(door.serve(client)))

        with socket.create_server((HOST, 0)) as listener:
            listener.setblocking(False)
            door.port = listener.getsockname()[1]
            accepting = asyncio.create_task(accept())
            yield door
            accepting.cancel()
            await asyncio.wait([accepting])
        door.shared.is_closing = True
        await door.close()
        await asyncio.gather(*clients)


def living_processes():
    """Return each process's id and its parent's."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return [(int(pid), int(parent)) for pid, parent, state in rows if state[0] != "Z"]


@dataclass(frozen=True)
class Member:
    """An account with a remembered key."""

    user: User
    key: asyncssh.SSHKey

    @property
    def name(self):
        return self.user.name


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


_numbers = count(1)


async def enrol(database, *names):
    """Make accounts with remembered keys. A # in a name becomes a number not used before."""
    members = []
    async with Hall.open(database, runs_tables=False) as hall:
        for name in names:
            user = await hall.accounts.register(name.replace("#", str(next(_numbers))), PASSWORD)
            key = new_key()
            await hall.accounts.add_key(user, Key(key.get_fingerprint(), key.get_algorithm()))
            members.append(Member(user, key))
    return members


class _Unprompted(asyncssh.SSHClient):
    """Tries keyboard-interactive without having a password, as OpenSSH does."""

    def kbdint_auth_requested(self):
        return ""


async def connect(port, key=None, **options):
    """Return a connection that has used none of this machine's keys, agents or settings."""
    usual = {
        "username": "player",
        "login_timeout": PATIENCE,
        "client_keys": [key] if key else None,
        "client_factory": _Unprompted,
        "encryption_algs": ["aes128-gcm@openssh.com"],
        **dict.fromkeys(("known_hosts", "config", "agent_path", "gss_host", "x509_trusted_certs")),
    }
    return await asyncssh.connect(HOST, port, **{**usual, **options})


async def run(port, command, key=None, data=b""):
    """Run `ssh HOST command` with no terminal, and return its status, output and errors."""
    async with await connect(port, key) as connection:
        process = await connection.create_process(command, encoding=None)
        with suppress(BrokenPipeError):
            process.stdin.write(data)
            process.stdin.write_eof()
        done = await process.wait(timeout=PATIENCE)
    return done.exit_status, done.stdout.decode(), done.stderr.decode()


async def converse(port, *lines, **options):
    """Type lines into `ssh -t HOST plain` with no key, and return all that it says."""
    async with await connect(port, **options) as connection:
        typed = "".join(f"{line}\r" for line in lines)
        done = await connection.run("plain", term_type="dumb", input=typed, timeout=PATIENCE)
    return done.stdout


class Emulator:
    """A terminal. It is fed cheaply, and pyte does its slow work only when somebody looks."""

    def __init__(self, columns=80, rows=24):
        self.received = bytearray()
        """Every byte so far."""
        self.packet_ends = []
        self.is_closed = False
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._parsed = 0
        self._lines = {}
        self._changed = asyncio.Event()

    def feed(self, data):
        self.received += data
        self.packet_ends.append(len(self.received))
        self._changed.set()

    def hang_up(self):
        self.is_closed = True
        self._changed.set()

    def send(self, data):
        raise NotImplementedError

    def type(self, keys):
        self.send(keys.encode() if isinstance(keys, str) else keys)

    @property
    def screen(self):
        """The pyte screen, up to date."""
        self._stream.feed(bytes(self.received[self._parsed :]))
        self._parsed = len(self.received)
        return self._screen

    @property
    def text(self):
        """What is on the screen."""
        screen = self.screen
        while screen.dirty:
            row = screen.buffer[y := screen.dirty.pop()]
            self._lines[y] = "".join([row[x].data for x in range(screen.columns)]).rstrip()
        return "\n".join(self._lines.get(y, "") for y in range(screen.lines))

    async def until(self, condition, what="the condition"):
        """Return `condition()` as soon as it is true, trying it whenever something arrives."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()) and not self.is_closed:
                    self._changed.clear()
                    await self._changed.wait()
                if result:
                    return result
        state = "closed" if self.is_closed else "open"
        raise AssertionError(f"Never saw {what}. The {state} session shows:\n{self.text}")

    async def see(self, wanted):
        """Wait for some text, or for a compiled pattern, whose match is returned."""
        if isinstance(wanted, str):
            return await self.until(lambda: wanted in self.text, repr(wanted))
        return await self.until(lambda: wanted.search(self.text), wanted.pattern)

    async def closed(self):
        await self.until(lambda: self.is_closed, "the end of the session")


class Player(Emulator, asyncssh.SSHClientSession):
    """`ssh -t HOST [command]`."""

    @classmethod
    async def arrive(
        cls, port, key=None, command=None, *, size=(80, 24), term="xterm-256color", **options
    ):
        """Connect. `options` are those of asyncssh's `create_session`, such as `env`."""
        return await cls.over(await connect(port, key), command, size=size, term=term, **options)

    @classmethod
    async def over(cls, connection, command=None, *, size=(80, 24), term="xterm", **options):
        """Open a session on a connection that exists."""
        player = cls(min(size[0], 500) or 80, min(size[1], 200) or 24)
        player.connection = connection
        player.channel, _ = await connection.create_session(
            lambda: player, command, term_type=term, term_size=size, encoding=None, **options
        )
        return player

    def data_received(self, data, datatype):
        self.feed(data)

    def connection_lost(self, exc):
        self.hang_up()

    def send(self, data):
        self.channel.write(data)

    def resize(self, columns, rows):
        self.screen.resize(min(rows, 200), min(columns, 500))
        self.channel.change_terminal_size(columns, rows)

    def drop(self):
        """Lose the connection without a word."""
        self.connection.abort()


class Program(Emulator):
    """A real program, on a pseudo-terminal."""

    @classmethod
    async def start(cls, *command, **environment):
        self = cls()
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self.process = await asyncio.create_subprocess_exec(
            *command,
            **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
            env={"TERM": "xterm-256color", **environment},
            start_new_session=True,
        )
        os.close(slave)
        asyncio.get_running_loop().add_reader(self._master, self._read)
        return self

    def send(self, data):
        os.write(self._master, data)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if not self.is_closed:
            self.process.kill()
        await self.process.wait()
        await self.closed()

    def _read(self):
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            if data := os.read(self._master, 65536):
                return self.feed(data)
        asyncio.get_running_loop().remove_reader(self._master)
        os.close(self._master)
        return self.hang_up()


class OpenSSH(Program):
    """The real `ssh` program."""

    @classmethod
    async def arrive(cls, port, *options, command=()):
        program = require_program("ssh")
        return await cls.start(program, *openssh_options(port), *options, "-t", HOST, *command)


def openssh_options(port):
    """Return options that keep OpenSSH's programs away from this machine's keys and settings."""
    settings = (
        f"Port={port}",
        "IdentityFile=none",
        "IdentityAgent=none",
        "UserKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=no",
        "LogLevel=error",
    )
    return ["-F", "none", *(f"-o{setting}" for setting in settings)]
