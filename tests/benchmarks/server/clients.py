"""SSH clients that only note what arrives and when. Their screens are worked out afterwards."""

import asyncio
import re
import time
from types import SimpleNamespace

import aiohttp

from tests.benchmarks.server.hands import ROOM
from tests.scale.story import COLUMNS, ROWS
from tests.ssh.rig import PATIENCE, asyncssh, connect

_PART = re.compile(r"\x1b\[([0-?]*)[ -/]?([@-~])|\x1b\][^\x07]*\x07|([\r\n])|([^\x00-\x1f]+)")
_PLACE = re.compile(rb"\x1b\[(\d+);(\d+)H")
_SEAT_ROWS = 7
_PEN = re.compile(r"\x1b\[[0-9;]*m")


class Client(asyncssh.SSHClientSession):
    """`ssh -t HOST [command]` from an 80 × 24 true-colour terminal, which costs the most bytes."""

    def __init__(self, size):
        self.packets = []
        """Each is the time at which it came, and its bytes."""
        self._changed = asyncio.Event()
        self._screen = _Screen(*size)
        self._drawn = 0

    @classmethod
    async def arrive(cls, port, key=None, command=None, size=(COLUMNS, ROWS)):
        client = cls(size)
        client.connection = await connect(port, key)
        client.channel, _ = await client.connection.create_session(
            lambda: client,
            command,
            term_type="xterm-256color",
            term_size=size,
            env={"COLORTERM": "truecolor", "LANG": "C.UTF-8"},
            encoding=None,
        )
        return client

    def data_received(self, data, datatype):
        self.packets.append((time.time(), data))
        self._changed.set()

    def press(self, key):
        """Send a key, and return when."""
        now = time.time()
        self.channel.write(key.encode())
        return now

    def bytes_between(self, start, end):
        return sum(len(data) for at, data in self.packets if start <= at < end)

    def board_changes(self):
        """Return when each packet came that writes on the board, or below the seats and clocks."""
        return [
            at
            for at, data in self.packets
            if any(
                1 < int(row) < ROWS - 1 and (int(column) <= ROOM[0] or int(row) > _SEAT_ROWS)
                for row, column in _PLACE.findall(data)
            )
        ]

    def frames(self):
        """Yield the time of each packet that has not been drawn yet, with the lines after it."""
        while self._drawn < len(self.packets):
            at, data = self.packets[self._drawn]
            self._drawn += 1
            self._screen.draw(data)
            yield at, self._screen.lines

    async def see(self, text):
        """Wait until the screen shows `text`, and return when it first did."""
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    self._changed.clear()
                    for at, lines in self.frames():
                        if any(text in line for line in lines):
                            return at
                    await self._changed.wait()
        except TimeoutError:
            screen = "\n".join(self._screen.lines)
            raise TimeoutError(f"Never saw {text!r}. The screen shows:\n{screen}") from None


class BrowserClient(Client):
    """The same, as the app's page in a remembered browser."""

    @classmethod
    async def arrive(cls, http, address, cookie, code, size):
        client, headers = cls(size), {"Origin": address, "Cookie": cookie}
        socket = await http.ws_connect(f"{address}/socket", headers=headers)
        await socket.send_json({"type": "hello", "columns": size[0], "rows": size[1], "code": code})

        async def read():
            async for message in socket:
                if message.type is aiohttp.WSMsgType.BINARY:
                    client.data_received(message.data, None)

        def write(data):
            client.sending = asyncio.create_task(socket.send_bytes(data))

        client.channel = SimpleNamespace(write=write)

        def abort():
            reading.cancel()
            client.closing = asyncio.create_task(socket.close())

        reading, client.connection = asyncio.create_task(read()), SimpleNamespace(abort=abort)
        return client


class _Screen:
    """The little of a terminal that Parlour uses. pyte would take minutes over a run's frames."""

    def __init__(self, columns, rows):
        self.lines = [" " * columns] * rows
        self._x = self._y = 0
        self._rest = b""

    def draw(self, data):
        data, self._rest = self._rest + data, b""
        if cut := re.search(rb"(\x1b(\[[0-?]*)?|[\xc0-\xff][\x80-\xbf]{0,2})\Z", data[-40:]):
            data, self._rest = data[: -len(cut[0])], cut[0]  # It may go on in the next packet.
        for numbers, command, control, text in _PART.findall(_PEN.sub("", data.decode())):
            if text and self._y < len(self.lines):
                line, end = self.lines[self._y], self._x + len(text)
                self.lines[self._y], self._x = line[: self._x] + text + line[end:], end
            elif command == "H":
                self._y, self._x = (int(each) - 1 for each in (numbers or "1;1").split(";"))
            elif command == "C":
                self._x += int(numbers or 1)
            elif control:
                self._x, self._y = 0, self._y + (control == "\n")
