"""A real `parlour serve` on a fresh database, and people with accounts there."""

import asyncio
import re
import secrets
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing
from pathlib import Path

import aiohttp

from parlour.hall.hall import Hall
from parlour.store import tables, users
from parlour.store.backend import Transaction
from parlour.store.users import Key, User
from parlour_tui.web.certificate import FILE_NAME, own_certificate
from parlour_tui.web.credentials import key_of, new_token
from tests.benchmarks.server import usage
from tests.benchmarks.server.clients import BrowserClient, Client
from tests.scale.story import COLUMNS, ROWS
from tests.ssh.rig import Member, ServerProcess, new_key

ARRIVING_AT_ONCE = 4
_NO_LIMITS = ("--max-connections", 5000, "--max-per-address", 5000)


class Venue:
    def __init__(self, server, execute, http=None, one_in=1):
        """With `http`, one in so many people comes as a browser."""
        self._one_in = one_in
        self.server = server
        self.cookies = {}
        self._http = http
        self.database = Transaction(execute, None)
        """For a glance at a table, which costs far less than reading it off a screen."""
        self.clients = []
        self._members = 0
        self._door = asyncio.Semaphore(ARRIVING_AT_ONCE)

    def hall(self):
        return Hall.open(self.server.database, runs_tables=False)

    async def enrol(self, hall, pace="instant"):
        """Make an account that has a remembered key and no password."""
        self._members += 1
        member = Member(User(secrets.token_hex(8), f"player{self._members}"), new_key())
        await hall.database.write(users.add, member.user, "none")
        await hall.database.write(users.set_settings, member.user, {"pace": pace})
        key = Key(member.key.get_fingerprint(), member.key.get_algorithm())
        await hall.accounts.add_key(member.user, key)
        if self._http and self._members % self._one_in == 0:
            await hall.accounts.add_key(member.user, key_of(token := new_token()))
            port = self.server.web_address.rpartition(":")[2]
            self.cookies[member.name] = f"__Host-parlour-{port}={token}"
        return member

    async def arrive(self, member, command, sign, size=(COLUMNS, ROWS)):
        """Connect, and wait for `sign` on the screen."""
        async with self._door:
            if member.name in self.cookies and not (command or "").startswith("play "):
                cookie, code = self.cookies[member.name], (command or "").removeprefix("join ")
                address = self.server.web_address
                client = await BrowserClient.arrive(self._http, address, cookie, code, size)
            else:
                client = await Client.arrive(self.server.port, member.key, command, size)
            self.clients.append(client)
            await client.see(sign)
        return client

    def leave(self, client):
        """Drop a connection without a word."""
        client.connection.abort()
        self.clients.remove(client)

    def record(self, code):
        return tables.find(self.database, code)

    def cpu_seconds(self):
        return usage.cpu_seconds(self.server.process.pid)

    def worker_seconds(self):
        """Return the workers' own CPU time, without their bots'."""
        return sum(usage.scheduled_seconds(pid)[0] for pid in self.server.workers)

    def garbage_stops(self):
        """Return the milliseconds of each long stop for garbage that the workers have logged."""
        return [int(each) for each in re.findall(r"stopped for (\d+) ms", self.server.log)]

    def megabytes(self):
        return usage.megabytes(self.server.process.pid)


def _options(folder, door):
    if door != "web":
        return (*_NO_LIMITS, "--web", 0) if door else _NO_LIMITS
    own_certificate(Path(folder), ["localhost"])
    return (*_NO_LIMITS, "--web", 0, "--tls-cert", FILE_NAME, "--tls-key", FILE_NAME)


@asynccontextmanager
async def open_venue(workers, postgres=None, door=None, one_in=1):
    """Serve from a folder that is thrown away. An error in the server's log fails the run.

    With a `door`, "ssh" or "web", both are open, and people come by that one, encrypted.
    """
    url, mark = (postgres.url(), "%s") if postgres else (None, "?")
    with (
        tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder,
        ServerProcess(folder, *_options(folder, door), workers=workers, database=url) as server,
        closing(
            postgres.connect() if url else sqlite3.connect(server.database, isolation_level=None)
        ) as connection,
    ):
        http = (
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, ssl=False))
            if door == "web"
            else None
        )
        venue = Venue(
            server,
            lambda sql, values: connection.execute(sql.replace("?", mark), values),
            http,
            one_in,
        )
        try:
            yield venue
        finally:
            for client in venue.clients:
                client.connection.abort()
            if http:
                await http.close()
            if "Traceback" in (log := server.log):
                raise RuntimeError(f"The server failed:\n{log[log.index('Traceback') :][:4000]}")
