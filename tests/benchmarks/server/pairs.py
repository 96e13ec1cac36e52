"""People who play real games in pairs, each pressing a key about every two seconds."""

import asyncio
import math
import time
from dataclasses import dataclass
from itertools import accumulate

from parlour.store import tables
from parlour.store.records import Status
from tests.benchmarks.server.clients import Client
from tests.benchmarks.server.seating import Seating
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


class Pair(Seating):
    """Plays on for as long as it is asked to, with a rematch after each result."""

    _pressed_at = _last = None

    @classmethod
    async def gather(cls, venue, kinds):
        """Seat a pair for each preset and pace."""
        async with venue.hall() as hall:
            return await asyncio.gather(
                *(cls.seat(venue, hall, preset, pace=pace) for preset, pace in kinds)
            )

    async def play(self, seconds):
        self.presses = []
        async for _ in beats(seconds, KEY_SECONDS / 2, self._rng):
            record = self._follow()
            if (record.code, record.version) == self._pressed_at:
                # The last key is unanswered. If it came before its turn was shown, it never will
                # be, so it is sent again. Its wait still counts from the first time.
                if record.status is Status.PLAYING and self._last:
                    self._last[0].press(self._last[1])
                continue
            self._pressed_at = record.code, record.version
            if record.status is Status.PLAYING:
                client = self.clients[record.seats[record.to_move[0]].user]
                self._last = client, self._key(record)
                at = client.press(self._last[1])
                self.presses.append(Press(at, client, record.code, record.ply))
            else:
                self._ask_for_rematch(record)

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
                before = next(text for at, text in reversed([(0, ""), *frames]) if at <= press.at)
                if endings[press] and before.endswith(endings[press][0]):
                    continue  # Such as a second six that overshoots: the story ends as it did.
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
