"""The people at one table: how they come to it, and go on to a rematch."""

import random

from parlour.hall import Pace, Status, TableRequest


class Seating:
    def __init__(self, venue, code, clients):
        self.code = code
        self.clients = clients
        """The players, by the id of their user."""
        self.presses = []
        self._watchers = []
        self._venue = venue
        self._rng = random.Random(len(venue.clients))

    @classmethod
    async def seat(cls, venue, hall, preset, clock=None, bot=None, pace="instant"):
        """Open a public table with the usual rules, for two people or for one and a bot."""
        members = [await venue.enrol(hall, pace) for _ in range(1 if bot else 2)]
        sessions = [await hall.enter(member.user, is_seen=False) for member in members]
        terms = {"clock": clock, "is_rated": bool(clock), "is_public": True, "pace": Pace(pace)}
        table = await sessions[0].start.table(
            TableRequest(preset=preset, seats=[members[0].user, bot], **terms)
        )
        for session in sessions:
            await session.tables.join(table.code)
        for session in sessions:
            await session.close()
        code = table.code
        clients = {m.user.id: await venue.arrive(m, f"join {code}", code) for m in members}
        return cls(venue, code, clients)

    async def admit(self, member):
        """Have somebody come and watch, who will follow each rematch."""
        self._watchers.append(await self._venue.arrive(member, f"join {self.code}", self.code))

    def _follow(self):
        """Return the record of the table, or of its rematch once there is one."""
        record = self._venue.record(self.code)
        if record.is_ended and record.rematch:
            record, self.code = self._venue.record(record.rematch), record.rematch
            for watcher in self._watchers:
                watcher.press("/rematch\r")
        return record

    def _ask_for_rematch(self, record):
        has_asked = record.status is Status.WAITING
        asking = (id for id in self.clients if not has_asked or id != record.host)
        self.clients[next(asking)].press("/rematch\r")
