"""A Swiss among real clients of a real server, on a night when everything goes wrong."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from parlour.hall import Hall, Host
from parlour.hall.tables.logs import rebuild
from parlour.store import tables
from parlour.store.backend import Transaction
from tests.ssh.rig import PATIENCE, enrol
from tests.ssh.script import Script


class ClubNight:
    """The first player misses round 1, the second is banned in round 3, and the last comes late.

    The server is killed during round 2, and with `kills_twice` again before round 3.
    """

    def __init__(self, server, size, rounds, *, kills_twice=True):
        self._server, self._size, self._rounds = server, size, rounds
        self._kills_twice = kills_twice
        self._rng, self._scripts = Random(size), {}

    async def run(self):
        """Play it, and return the tournament as a client is finally told it."""
        names = ["rao#", *["pupil#"] * self._size]
        self._members = await enrol(self._server.database, *names)
        self._teacher, *pupils = (each.name for each in self._members)
        no_show, banned, *_, late = pupils
        try:
            await self._connect()
            terms = {"preset": "tic-tac-toe", "clock": "10+0", "rated": True, "pause": 3600}
            reply = await self._scripts[self._teacher].do(
                "tournament_open", name="Club night", format="swiss", rounds=self._rounds, **terms
            )
            self._code = reply["tournament"]["code"]
            for name in pupils[:-1]:
                await self._do(name, "tournament_join")
            for round in range(1, self._rounds + 1):
                games = await self._begin(round)
                played = [each for each in games if round > 1 or no_show not in each["names"]]
                await asyncio.gather(*(self._play(each, 2) for each in played))
                if round == 1:
                    await self._do(late, "tournament_join")
                elif round == 2:
                    await self._crash()
                elif round == 3:
                    await self._ban(banned)
                await asyncio.gather(*(self._play(each) for each in played))
                if round == 1:
                    self._let_pass(31)
                await self._until(lambda t: t["next_round_in"] or t["status"] == "over")
                if round == 2 and self._kills_twice:
                    await self._crash()
            final = await self._until(lambda t: t["status"] == "over")
        finally:
            await asyncio.gather(*(each.drop() for each in self._scripts.values()))
        self._check(final, no_show, banned, late)
        return final

    async def _connect(self):
        for member in self._members:
            self._scripts[member.name] = await Script.arrive(self._server.port, member)

    async def _crash(self):
        self._server.kill()
        await asyncio.gather(*(each.drop() for each in self._scripts.values()))
        await asyncio.to_thread(self._server.start)
        await self._connect()

    async def _ban(self, name):
        async with Hall.open(self._server.database, runs_tables=False) as hall:
            await Host(hall).moderation.ban(name)
        await self._scripts.pop(name).drop()

    def _let_pass(self, seconds):
        with closing(sqlite3.connect(self._server.database, PATIENCE)) as database, database:
            database.execute(
                "UPDATE uptime SET lost = lost - ?, seen_at = seen_at + 0.001", [seconds]
            )

    async def _do(self, name, do):
        return (await self._scripts[name].do(do, code=self._code))["tournament"]

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition(found := await self._do(self._teacher, "tournament_view")):
                await asyncio.sleep(0.2)
        return found

    async def _begin(self, round):
        def games(tournament):
            return [g for g in tournament["games"] if g["round"] == round and len(g["names"]) == 2]

        await self._do(self._teacher, "tournament_start")
        return games(await self._until(lambda t: games(t) and all(g["code"] for g in games(t))))

    async def _play(self, game, plies=9):
        """Make random moves, at the table that each player is told of unasked."""
        code, scripts = game["code"], [self._scripts.get(name) for name in game["names"]]
        if None in scripts:
            return
        table = max([await each.sees(code) for each in scripts], key=lambda each: each["ply"])
        while table["status"] == "playing" and table["ply"] < plies:
            mover, ply = scripts[table["ply"] % 2], table["ply"]
            legal = (await mover.sees(code, ply=ply))["legal"]
            table = await mover.do("move", code=code, move=self._rng.choice(legal), ply=ply)

    def _check(self, final, no_show, banned, late):
        """Work the standings out again, from the tables and their moves alone."""
        with closing(sqlite3.connect(self._server.database)) as database:
            tx = Transaction(database.execute, None)
            records = [tables.decode(text) for (text,) in tx.rows("SELECT record FROM tables")]
            ranks = {r.code: rebuild(r, tables.moves(tx, r.code)).ranks for r in records}
        rounds = {each["code"]: each["round"] for each in final["games"] if each["code"]}
        assert rounds.keys() == ranks.keys(), "A table belongs to no pairing."
        byes = [(g["round"], *g["names"]) for g in final["games"] if len(g["names"]) == 1]
        seats = Counter([*byes, *((rounds[r.code], name) for r in records for name in r.names)])
        assert set(seats.values()) == {1}, "Somebody was paired twice in a round."
        assert len({frozenset(each.names) for each in records}) == len(records)
        assert len({name for _, name in byes}) == len(byes) > 0
        assert [round for round, name in seats if name == no_show] == [1]
        assert max(round for round, name in seats if name == banned) == 3
        assert sorted(round for round, name in seats if name == late) == [
            *range(2, self._rounds + 1)
        ]

        shares = {}
        for record in records:
            places = ranks[record.code] or [2 if n in record.forfeits else 1 for n in (0, 1)]
            share = {-1: 1, 0: 0.5, 1: 0}[places[0] - places[1]]
            shares |= {record.names: share, record.names[::-1]: 1 - share}
        points = Counter({late: 0.5}) + Counter(name for _, name in byes)
        for (name, _), share in shares.items():
            points[name] += share
        keys = {
            name: (own, sum(s * points[other] for (n, other), s in shares.items() if n == name))
            for name, own in points.items()
        }
        wanted = {
            n: (1 + sum(other > key for other in keys.values()), *key) for n, key in keys.items()
        }
        found = {s["name"]: (s["rank"], s["points"], s["tiebreak"]) for s in final["standings"]}
        assert (found, len(found), final["round"]) == (wanted, self._size, self._rounds)
