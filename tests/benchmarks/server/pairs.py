"""People who play real games in pairs, each pressing a key about every two seconds."""

import asyncio
import math
import random
import time
from dataclasses import dataclass
from itertools import accumulate

from parlour.hall import TableRequest
from parlour.store import tables
from parlour.store.records import Status
from tests.benchmarks.server.clients import Client
from tests.scale import story

KEY_SECONDS = 2.0
_TAIL = 30
"""A move counts as shown once the story on screen ends in this many of its story's characters."""


@dataclass(frozen=True)
class Press:
    """A key that made a move."""

    at: float
    client: Client
    code: str
    ply: int


async def beats(seconds, gap, rng):
    """Yield at uneven times, `gap` apart on average, that do not depend on any answer."""
    due, end = time.time() + rng.uniform(0, gap), time.time() + seconds
    while due < end:
        await asyncio.sleep(due - time.time())
        yield
        due += rng.uniform(0.5, 1.5) * gap


class Pair:
    """Plays on for as long as it is asked to, with a rematch after each result."""

    def __init__(self, venue, code, clients):
        self.clients = clients
        """By the id of their user."""
        self.presses = []
        self._watchers = []
        self._venue = venue
        self._code = code
        self._pressed_at = self._last = None
        self._rng = random.Random(len(venue.clients))

    @classmethod
    async def gather(cls, venue, kinds):
        """Seat a pair for each preset and pace, at a public table with the usual rules."""
        parties = []
        async with venue.hall() as hall:
            for preset, pace in kinds:
                members = [await venue.enrol(hall, pace) for _ in range(2)]
                host, guest = [await hall.enter(member.user) for member in members]
                tab = await host.start.table(
                    TableRequest(preset=preset, seats=[host.user, None], is_public=True)
                )
                await guest.tables.join(tab.code)
                parties.append((tab.code, members))

        async def seat(code, members):
            clients = {m.user.id: await venue.arrive(m, f"join {code}", code) for m in members}
            return cls(venue, code, clients)

        return await asyncio.gather(*(seat(*party) for party in parties))

    async def admit(self, member):
        """Have somebody come and watch, who will follow each rematch."""
        self._watchers.append(await self._venue.arrive(member, f"join {self._code}", self._code))

    async def play(self, seconds):
        self.presses = []
        async for _ in beats(seconds, KEY_SECONDS / 2, self._rng):
            record = self._venue.record(self._code)
            if (record.code, record.version) == self._pressed_at:
                # The last key is unanswered. If it came before its turn was shown, it never will
                # be, so it is sent again. Its wait still counts from the first time.
                if record.status is Status.PLAYING and self._last:
                    self._last[0].press(self._last[1])
                continue
            if record.is_ended and record.rematch:
                record = self._venue.record(record.rematch)
                for watcher in self._watchers:
                    watcher.press("r")
            self._code, self._pressed_at = record.code, (record.code, record.version)
            if record.status is Status.PLAYING:
                client = self.clients[record.seats[record.to_move[0]].user]
                self._last = client, self._key(record)
                at = client.press(self._last[1])
                self.presses.append(Press(at, client, record.code, record.ply))
            else:
                has_asked = record.status is Status.WAITING
                asking = (id for id in self.clients if not has_asked or id != record.host)
                self.clients[next(asking)].press("r")

    def waits(self):
        """Return the seconds until each move showed to its player, and to the other player."""
        endings = {}
        for press in self.presses:
            moves = tables.moves(self._venue.database, press.code)
            stories = accumulate(story.told(self._venue.record(press.code), moves))
            # A screen that is behind may show this move only along with the next few.
            told = list(stories)[press.ply :][:6]
            told = told[1:] if moves[press.ply : press.ply + 1] == ["roll"] else told
            endings[press] = tuple(each[-_TAIL:] for each in told)
        own, other = [], []
        for client in self.clients.values():
            frames = [(at, story.shown(lines)) for at, lines in client.frames()]
            for press in self.presses:
                showing = (
                    at for at, text in frames if at > press.at and text.endswith(endings[press])
                )
                (own if client is press.client else other).append(
                    next(showing, math.inf) - press.at
                )
        return own, other

    def _key(self, record):
        if not record.rules.get("gravity"):
            return " "
        moves, rules = tables.moves(self._venue.database, record.code), record.rules
        columns = [str(number + 1) for number in range(rules["width"])]
        return self._rng.choice([each for each in columns if moves.count(each) < rules["height"]])
