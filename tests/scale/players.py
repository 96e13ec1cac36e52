"""SSH players who keep playing through whatever happens to their server."""

import asyncio
import random
import re
import time
from contextlib import suppress

from parlour.core.turn import SeatTurn
from parlour.hall import TableRequest
from parlour.hall.hall import Hall
from parlour.hall.tables.logs import rebuild
from parlour.store import results, tables, users
from parlour.store.records import Pace, Status
from tests.scale import story
from tests.ssh.rig import Player, asyncssh

RETRY_SECONDS = 0.3

_KEYS = {"ladders": " ", "connect-four": "1234567", "tic-tac-toe": "123456789"}
_HEADING = re.compile(r" (Practice|Casual( \S+)?|Chance to win) ─|(?P<end>/rematch)")


async def open_table(database, preset, members, bots=(), **rules):
    """Seat members and then bots at a new game, at instant pace, and return its code."""
    async with Hall.open(database, runs_tables=False) as hall:
        for member in members:
            await hall.database.write(users.set_settings, member.user, {"pace": Pace.INSTANT})
        visits = [await hall.enter(member.user) for member in members]
        seats = [*(member.user for member in members), *bots]
        tab = await visits[0].start.table(
            TableRequest(preset=preset, seats=seats, rules=rules, pace=Pace.INSTANT)
        )
        for session in visits[1:]:
            await session.tables.join(tab.code)
    return tab.code


class Regular:
    """Goes by the screen alone, connects again when dropped, and notes all that was shown."""

    def __init__(self, member, preset, code, port):
        self.member = member
        self.code = code
        self.stories = set()
        self.screen = ""
        self.has_seen_result = False
        self.presses = self.arrivals = 0
        self._keys = _KEYS[preset]
        self._port = port
        self._rng = random.Random(member.name)

    async def play(self, may_press):
        """Play until a result is shown. `may_press` is asked before each key."""
        while not self.has_seen_result:
            self.arrivals += 1
            with suppress(OSError, asyncssh.Error):
                player = await self._arrive()
                try:
                    await self._sit(player, may_press)
                finally:
                    player.drop()
            await asyncio.sleep(0 if self.has_seen_result else RETRY_SECONDS)

    async def _arrive(self):
        return await Player.arrive(self._port, self.member.key, f"join {self.code}")

    async def _sit(self, player, may_press):
        pressed_on, pressed_at = None, 0.0
        has_turn = re.compile(rf"▸ \S +{self.member.name}\b")
        while not player.is_closed:
            await asyncio.sleep(0.03)
            text = self.screen = player.text
            if not (heading := _HEADING.search(text)):
                if "database is away" in text or "Your games" in text:
                    return  # It came in during the outage, and got no further than the lobby.
                continue
            self.stories.add(shown := story.shown(text.split("\n")))
            if heading["end"]:
                self.has_seen_result = True
                return
            # A key that was refused, or lost with its worker, is tried again.
            is_due = shown != pressed_on or time.monotonic() > pressed_at + RETRY_SECONDS
            if has_turn.search(text) and is_due and may_press():
                pressed_on, pressed_at = shown, time.monotonic()
                self.presses += 1
                player.type(self._rng.choice(self._keys))


async def check_table(database, regulars):
    """Assert that a table ended, with one result each, and with every move that was shown."""
    code = regulars[0].code
    async with Hall.open(database, runs_tables=False) as hall:
        record = await hall.database.read(tables.find, code)
        moves = await hall.database.read(tables.moves, code)
        assert (record.status, record.ply) == (Status.OVER, len(moves))
        match, whole = rebuild(record, moves), "".join(story.told(record, moves))
        assert match.is_over
        for regular in regulars:
            user = regular.member.user
            assert any(regular.stories)
            assert [each for each in regular.stories if each not in whole] == []
            own_turn = SeatTurn(record.seat_of(user.id))
            assert sum(match.turn_at(n) == own_turn for n in range(match.ply)) <= regular.presses
            history = await hall.database.read(results.history, user.id, 10)
            assert [each.code for each in history] == [code]
