"""The people at one of the crowd's tables, who play any game in turns, and those who watch."""

import math
import random
from bisect import bisect

from parlour.hall import Pace, TableRequest
from parlour.hall.tables.live import rebuild
from parlour.store import tables
from parlour.store.records import Status
from tests.benchmarks.server import hands
from tests.benchmarks.server.pairs import KEY_SECONDS, beats

GIVE_UP_BEATS = 5
"""After so many with no answer, a player tries another move."""


class Party:
    """It plays on until it is cancelled, with a rematch after each result."""

    def __init__(self, venue, code, clients):
        self.code = code
        self.presses, self.moves = [], []
        """When each key or click was sent, and by whom; when each move was, and to whom."""
        self.watchers = []
        self._venue = venue
        self._clients = clients
        self._rng = random.Random(len(venue.clients))
        self._match = self._seen = None
        self._inputs, self._waited = [], 0

    @classmethod
    async def seat(cls, venue, hall, preset, clock=None, bot=None):
        """Open a public table for two people, or for one and a bot."""
        members = [await venue.enrol(hall) for _ in range(1 if bot else 2)]
        sessions = [await hall.enter(member.user, is_seen=False) for member in members]
        seats = [members[0].user, bot]
        table = await sessions[0].start.table(
            TableRequest(
                preset=preset,
                seats=seats,
                clock=clock,
                is_rated=bool(clock),
                is_public=True,
                pace=Pace.INSTANT,
            )
        )
        for session in sessions:
            await session.tables.join(table.code)
        for session in sessions:
            await session.close()
        code = table.code
        clients = {m.user.id: await venue.arrive(m, f"join {code}", code) for m in members}
        return cls(venue, code, clients)

    async def play(self):
        async for _ in beats(math.inf, KEY_SECONDS / 2, self._rng):
            record = self._venue.record(self.code)
            if record.is_ended and record.rematch:
                record, self._match = self._venue.record(record.rematch), None
                self.code = record.code
                for watcher in self.watchers:
                    watcher.press("r")
            is_new = self._seen != (seen := (record.code, record.version))
            self._seen, self._waited = seen, 0 if is_new else self._waited + 1
            if record.status is Status.PLAYING:
                self._take_turn(record)
            elif self._waited % GIVE_UP_BEATS == 0:
                has_asked = record.status is Status.WAITING
                asking = (id for id in self._clients if not has_asked or id != record.host)
                self._clients[next(asking)].press("r")

    def waits(self, window):
        """Return how long each key took to change its own screen, and each move the opponent's."""
        changes = {each: [*each.board_changes(), math.inf] for each in self._clients.values()}
        return [
            [
                changes[client][bisect(changes[client], at)] - at
                for at, client in sent
                if window.start <= at < window.end
            ]
            for sent in (self.presses, self.moves)
        ]

    def _take_turn(self, record):
        seat = next((n for n in record.to_move if record.seats[n].user), None)
        # A bot's move may not be on the screen yet, so that is given a beat.
        waited = self._waited - (len(self._clients) == 1)
        if seat is None or waited < 0:
            return
        if waited == 0 or (waited % GIVE_UP_BEATS == 0 and not self._inputs):
            self._inputs = hands.inputs(self._caught_up(record), seat, self._rng)
        if self._inputs:
            client = self._clients[record.seats[seat].user]
            self.presses.append((at := client.press(self._inputs.pop(0)), client))
            if not self._inputs and len(record.to_move) == 1:  # Otherwise the move is sealed.
                self.moves += [(at, each) for each in self._clients.values() if each is not client]

    def _caught_up(self, record):
        ply = self._match.ply if self._match else 0
        moves = tables.moves(self._venue.database, record.code, ply)[: record.ply - ply]
        if self._match is None:
            self._match = rebuild(record, moves)
        else:
            for move in moves:
                self._match.apply(move)
        return self._match
