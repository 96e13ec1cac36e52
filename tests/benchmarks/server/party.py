"""The people at one of the crowd's tables, who play any game in turns, and those who watch."""

import math
from bisect import bisect

from parlour.hall.tables.logs import rebuild
from parlour.store import tables
from parlour.store.records import Status
from tests.benchmarks.server import hands
from tests.benchmarks.server.pairs import KEY_SECONDS, beats
from tests.benchmarks.server.seating import Seating

GIVE_UP_BEATS = 5
"""After so many with no answer, a player tries another move."""


class Party(Seating):
    """It plays on until it is cancelled. Each of its `presses` is a time and a client."""

    def __init__(self, venue, code, clients):
        super().__init__(venue, code, clients)
        self.moves = []
        """When each move was sent, and to whom."""
        self._match = self._seen = None
        self._inputs, self._waited = [], 0

    async def play(self):
        async for _ in beats(math.inf, KEY_SECONDS / 2, self._rng):
            record = self._follow()
            is_new = self._seen != (seen := (record.code, record.version))
            self._seen, self._waited = seen, 0 if is_new else self._waited + 1
            if record.status is Status.PLAYING:
                self._take_turn(record)
            elif self._waited % GIVE_UP_BEATS == 0:
                self._ask_for_rematch(record)

    def waits(self, window):
        """Return how long each key took to change its own screen, and each move the opponent's."""
        changes = {each: [*each.board_changes(), math.inf] for each in self.clients.values()}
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
        waited = self._waited - (len(self.clients) == 1)
        if seat is None or waited < 0:
            return
        if waited == 0 or (waited % GIVE_UP_BEATS == 0 and not self._inputs):
            self._inputs = hands.inputs(self._caught_up(record), seat, self._rng)
        if self._inputs:
            client = self.clients[record.seats[seat].user]
            self.presses.append((at := client.press(self._inputs.pop(0)), client))
            if not self._inputs and len(record.to_move) == 1:  # Otherwise the move is sealed.
                self.moves += [(at, each) for each in self.clients.values() if each is not client]

    def _caught_up(self, record):
        if self._match and self._match.id != record.match_id:
            self._match = None
        ply = self._match.ply if self._match else 0
        moves = tables.log(self._venue.database, record.code, ply, record.ply).moves
        if self._match is None:
            self._match = rebuild(record, moves)
        else:
            for move in moves:
                self._match.apply(move)
        return self._match
