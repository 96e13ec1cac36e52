"""A program on `ssh HOST api`."""

import asyncio
import json
from itertools import count

from tests.ssh.rig import PATIENCE, connect


class Script:
    """Sends requests, and keeps the latest that it has been told of each table."""

    @classmethod
    async def arrive(cls, port, member):
        """Return once the hall has answered."""
        self = cls()
        self.name, self.tables, self.events = member.name, {}, []
        self._ids, self._replies = count(1), asyncio.Queue()
        self._changed = asyncio.Event()
        self.connection = await connect(port, member.key)
        self.process = await self.connection.create_process("api", encoding=None)
        self._listening = asyncio.create_task(self._listen())
        await self.do("lobby")
        return self

    async def send(self, line):
        """Send any bytes as one line, and return the reply."""
        self.process.stdin.write(line + b"\n")
        return await self.reply()

    async def reply(self):
        async with asyncio.timeout(PATIENCE):
            if (reply := await self._replies.get()) is None:
                raise ConnectionError("The session has ended.")
        return reply

    async def ask(self, do, **fields):
        """Return the reply to a request, whatever it is."""
        request = {"id": next(self._ids), "do": do, **fields}
        reply = await self.send(json.dumps(request).encode())
        assert reply["id"] == request["id"]
        return reply

    async def do(self, do, **fields):
        """Return the table that a request is answered with, or else the whole reply."""
        reply = await self.ask(do, **fields)
        assert reply["ok"], reply
        return reply.get("table", reply)

    async def refusal(self, do, **fields):
        """Return the code with which a request is refused."""
        reply = await self.ask(do, **fields)
        assert not reply["ok"], reply
        return reply["error"]

    async def sees(self, code, condition=lambda _: True, **fields):
        """Return a table once it meets a condition, and has these fields."""

        def fits(table):
            return table and condition(table) and all(table[k] == v for k, v in fields.items())

        try:
            async with asyncio.timeout(PATIENCE):
                while not fits(self.tables.get(code)):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"Never saw {fields} in {self.tables.get(code)}") from None
        return self.tables[code]

    async def move(self, code, move, **fields):
        """Wait for this player's turn, and make a move."""
        table = await self.sees(code, lambda table: table["legal"])
        return await self.do("move", code=code, move=move, ply=table["ply"], **fields)

    async def drop(self):
        """Lose the connection without a word."""
        self.connection.abort()
        await asyncio.wait([self._listening])

    async def _listen(self):
        try:
            while line := await self.process.stdout.readline():
                message = json.loads(line)
                if table := message.get("table"):
                    self.tables[table["code"]] = table
                    self._changed.set()
                if "event" in message:
                    self.events.append(message)
                else:
                    self._replies.put_nowait(message)
        except Exception:  # However the line ends, whoever waits for a reply is told.
            pass
        self._replies.put_nowait(None)


async def take_turns(scripts, code, moves):
    """Make moves in turn, and wait until everyone has been told of the last."""
    for number, move in enumerate(moves):
        ply = (await scripts[number % len(scripts)].move(code, move))["ply"]
        for script in scripts:
            await script.sees(code, lambda table, ply=ply: table["ply"] >= ply)
