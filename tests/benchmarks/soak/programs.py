"""Programs that play through `ssh HOST api`, come back when cut off, and note all they are told."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from tests.ssh.rig import asyncssh, connect

PRESETS = ("tic-tac-toe", "connect-four", "reversi", "checkers", "ladders")
CLOCKS = ("1+0", "1+0", "3+2", "1d")
GAMES_AT_ONCE = 2
_ENDED = ("over", "cancelled")


@dataclass
class Ledger:
    """What was asked of the hall, and what it said."""

    sent: dict = field(default_factory=lambda: defaultdict(set))
    """The moves that were sent, by code and ply."""
    shown: set = field(default_factory=set)
    """The code, ply and text of each move that was acknowledged, or seen in a table's log."""
    said: set = field(default_factory=set)
    """The code and text of each line of chat that was acknowledged. No two have the same text."""
    results: set = field(default_factory=set)
    """The code and ranks of each result that was seen."""


class Club:
    def __init__(self, members, ports, rng):
        self.members, self.ports, self.rng = members, ports, rng
        self.ledger = Ledger()
        self.replies = Counter()
        self.numbers = count()
        self.is_over = self.is_closing = False
        """Once it is closing, games are finished and no more are begun."""

    async def play(self):
        programs = [_Program(self, member) for member in self.members]
        tasks = [asyncio.create_task(each.keep_visiting()) for each in programs]
        try:
            while not (self.is_closing and all(each.is_done for each in programs)):
                for failed in (await asyncio.wait(tasks, timeout=1))[0]:
                    failed.result()
        finally:
            self.is_over = True  # A connection that is lost just now would swallow the cancelling.
            for task in tasks:
                task.cancel()


class _Program:
    """It acts only on what it is told, so a lost event shows as a game that is stuck."""

    def __init__(self, club, member):
        self.is_done = False
        self._club, self._member, self._rng = club, member, club.rng
        self._tables = {}
        self._process = self._reply = None

    async def keep_visiting(self):
        while not self._club.is_over:
            try:
                port = self._rng.choice(self._club.ports)
                async with await connect(port, self._member.key) as connection:
                    self._process = await connection.create_process("api")
                    self._tables = {}
                    async with asyncio.TaskGroup() as group:
                        group.create_task(self._listen())
                        group.create_task(self._act())
            except* (OSError, EOFError, asyncssh.Error):
                self.is_done = False
            await asyncio.sleep(0.5)

    async def _listen(self):
        while (line := await self._process.stdout.readline()).endswith("\n"):
            message = json.loads(line)
            if table := message.get("table"):
                self._take_in(table)
            if "ok" in message:
                self._reply.set_result(message)
        self._club.replies["connections lost"] += 1
        raise EOFError

    def _take_in(self, table):
        code, ledger = table["code"], self._club.ledger
        self._tables[code] = table
        ledger.shown.update((code, *each) for each in enumerate(table["moves"]))
        if table["ranks"]:
            ledger.results.add((code, tuple(table["ranks"])))

    async def _ask(self, do, **fields):
        self._reply = asyncio.get_running_loop().create_future()
        self._process.stdin.write(json.dumps({"do": do, **fields}) + "\n")
        reply = await self._reply
        self._club.replies[do if reply["ok"] else f"refused as {reply['error']}"] += 1
        return reply["ok"]

    async def _act(self):
        while True:
            await asyncio.sleep(self._rng.uniform(0.1, 0.5))
            for code in list(self._tables):
                await self._attend(self._tables[code])
            self.is_done = self._club.is_closing and not self._tables
            if not self._club.is_closing and len(self._tables) < GAMES_AT_ONCE:
                await self._begin()

    async def _attend(self, table):
        code, ply, ledger = table["code"], table["ply"], self._club.ledger
        if table["status"] in _ENDED:
            if await self._ask("close", code=code):
                with suppress(KeyError):
                    del self._tables[code]
        elif table["invited"]:
            await self._ask("join", code=code)
        elif table["status"] == "waiting" and self._club.is_closing:
            await self._ask("abort", code=code)
        elif table["legal"]:
            ledger.sent[code, ply].add(move := self._rng.choice(table["legal"]))
            if await self._ask("move", code=code, move=move, ply=ply):
                ledger.shown.add((code, ply, move))
            if self._rng.random() < 0.05:
                text = f"line {next(self._club.numbers)}"
                if await self._ask("say", code=code, text=text):
                    ledger.said.add((code, text))

    async def _begin(self):
        rng = self._rng
        preset, clock = rng.choice(PRESETS), rng.choice(CLOCKS)
        match rng.randrange(3):
            case 0:  # Few kinds, so that seekers meet.
                await self._ask("seek", preset=rng.choice(PRESETS[:2]), clock=CLOCKS[0])
            case 1:
                name = rng.choice([m.name for m in self._club.members if m is not self._member])
                await self._ask("challenge", name=name, preset=preset, clock=clock, rated=True)
            case _:
                await self._ask("open", preset=rng.choice(PRESETS[1:3]), bots=[rng.randint(2, 5)])
