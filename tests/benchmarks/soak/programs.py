"""Programs that play through `ssh HOST api`, come back when cut off, and note all they are told."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from itertools import count, cycle

from tests.benchmarks.soak import browsers
from tests.benchmarks.soak.ledger import Ledger
from tests.ssh.rig import asyncssh, connect

PRESETS = ("tic-tac-toe", "connect-four", "reversi", "checkers", "ladders")
CLOCKS = ("1+0", "1+0", "3+2", "1d")
PREMOVES = {
    "tic-tac-toe": [column + row for column in "abc" for row in "123"],
    "connect-four": list("1234567"),
    "ladders": ["roll"],
}
FORMATS = (
    {"format": "swiss", "rounds": 3},
    {"format": "round_robin"},
    {"format": "arena", "minutes": 0.5},
)
ENTRANTS = 4
GAMES_AT_ONCE = 2
_ENDED = ("over", "cancelled")


class Club:
    """All who play. The first of the `members` also runs one tournament after another."""

    def __init__(self, members, in_browsers, servers, rng):
        self.members, self.ports, self.rng = members, [each.port for each in servers], rng
        self.browsers = {
            member.name: browsers.Browser(self, member, server)
            for member, server in zip(in_browsers, cycle(servers))
        }
        self.formats = cycle(FORMATS)
        self.ledger = Ledger()
        self.replies = Counter()
        self.numbers = count()
        self.is_over = self.is_closing = False
        """Once it is closing, games are finished and no more are begun."""

    async def play(self):
        programs = [_Program(self, member) for member in self.members]
        programs += self.browsers.values()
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
            if message.get("event") == "message":
                self._club.ledger.delivered.add((self._member.name, message["text"]))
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
        if table["status"] == "waiting":  # As if it had sent them the link.
            for browser in self._browsers_at(table):
                browser.links.setdefault(code, table["preset"])

    async def _ask(self, do, **fields):
        """Return the reply, or None if it is a refusal."""
        self._reply = asyncio.get_running_loop().create_future()
        self._process.stdin.write(json.dumps({"do": do, **fields}) + "\n")
        reply = await self._reply
        self._club.replies[do if reply["ok"] else f"refused as {reply['error']}"] += 1
        return reply if reply["ok"] else None

    async def _act(self):
        while True:
            await asyncio.sleep(self._rng.uniform(0.1, 0.5))
            for code in list(self._tables):
                await self._attend(self._tables[code])
            if self._rng.random() < 0.2:
                has_tournament = await self._see_to_tournaments()
                self.is_done = self._club.is_closing and not (self._tables or has_tournament)
            if not self._club.is_closing and self._rng.random() < 0.05:
                await self._write_to_somebody()
            if not self._club.is_closing and await self._has_room():
                await self._begin()

    async def _has_room(self):
        """Just after connecting it has not been told of all its games, and they would pile up."""
        reply = len(self._tables) < GAMES_AT_ONCE and await self._ask("tables")
        return reply and sum(t["status"] not in _ENDED for t in reply["tables"]) < GAMES_AT_ONCE

    async def _write_to_somebody(self):
        name, text = self._somebody(), f"message {next(self._club.numbers)}"
        if await self._ask("msg", name=name, text=text):
            self._club.ledger.said.add(text)
            self._club.ledger.posted.add((name, text))

    async def _see_to_tournaments(self):
        """Open, enter or start one, and return whether any may still be on."""
        if not (reply := await self._ask("tournaments")):
            return True
        club, current = self._club, [t for t in reply["tournaments"] if t["status"] not in _ENDED]
        for code in (each["code"] for each in current if each["status"] == "waiting"):
            if reply := await self._ask("tournament_view", code=code):
                await self._wait_for_start(reply["tournament"])
        if self._member is club.members[0] and not (current or club.is_closing):
            terms = {"preset": self._rng.choice(PRESETS[:2]), "clock": "1+0", "rated": True}
            await self._ask("tournament_open", pause=1, **terms, **next(club.formats))
        return bool(current)

    async def _wait_for_start(self, tournament):
        code, is_full = tournament["code"], len(tournament["standings"]) >= ENTRANTS
        if tournament["organiser"] == self._member.name and (is_full or self._club.is_closing):
            await self._ask("tournament_start" if is_full else "tournament_cancel", code=code)
        elif not (is_full or tournament["state"]) and await self._ask("tournament_join", code=code):
            self._club.ledger.entries.add((code, self._member.name))

    async def _premove(self, table):
        code, seat, ledger = table["code"], table["seat"], self._club.ledger
        if table["preset"] not in PREMOVES:
            return
        move = self._rng.choice(PREMOVES[table["preset"]])
        ledger.premoves[code, seat].append((table["ply"], move))
        reply = await self._ask("premove", code=code, move=move)
        if reply and reply["table"]["premove"] == move:
            ledger.held.add((code, seat, reply["table"]["ply"], move))

    def _browsers_at(self, table):
        browsers = self._club.browsers
        return [browsers[seat["name"]] for seat in table["seats"] if seat["name"] in browsers]

    def _somebody(self):
        return self._rng.choice([m.name for m in self._club.members if m is not self._member])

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
            # A browser's story is held against the moves alone.
            if not self._browsers_at(table) and self._rng.random() < 0.05:
                text = f"line {next(self._club.numbers)}"
                if await self._ask("say", code=code, text=text):
                    ledger.said.add(text)
        elif "premove" in table["actions"] and not table["premove"] and self._rng.random() < 0.3:
            await self._premove(table)

    async def _begin(self):
        rng = self._rng
        preset, clock = rng.choice(PRESETS), rng.choice(CLOCKS)
        idle = [name for name, browser in self._club.browsers.items() if browser.is_done]
        match rng.randrange(3):
            case _ if idle:
                terms = {"preset": rng.choice(browsers.PRESETS), "clock": "3+2"}
                await self._ask("challenge", name=rng.choice(idle), **terms)
            case 0:  # Few kinds, so that seekers meet.
                await self._ask("seek", preset=rng.choice(PRESETS[:2]), clock=CLOCKS[0])
            case 1:
                name = self._somebody()
                await self._ask("challenge", name=name, preset=preset, clock=clock, rated=True)
            case _:
                await self._ask("open", preset=rng.choice(PRESETS[1:3]), bots=[rng.randint(2, 5)])
