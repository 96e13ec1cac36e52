"""Rated tables under random commands, disconnections, restarts and jumps of the clock."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import pytest

from parlour.core import log
from parlour.core.errors import ParlourError
from parlour.core.player import Level
from parlour.core.time_control import DAY, TimeControl
from parlour.core.turn import ChanceTurn
from parlour.hall import Rate, Status
from parlour.hall.tables.clocks import FIRST_MOVE_SECONDS
from tests.hall.room import host, stored, until

NAMES = ("alice", "bob", "carol")
TERMS = [
    ("tic-tac-toe", "1+0", 2),
    ("connect-four", "3+2", 2),
    ("reversi", "1d", 2),
    ("ladders", "5+0", 3),
]
COMMANDS = [
    *("hint", "undo", "draw", "decline", "pause", "resume", "abort", "resign", "claim"),
    *("accept", "set_autopilot", "add_bot", "leave", "close"),
]
ENDLESS = {"aborts": Rate(999, 1), "new_tables": Rate(999, 1)}


@dataclass
class Expected:
    """What the test itself knows of one table."""

    clock: TimeControl
    players: int
    moves: list = field(default_factory=list)
    movers: set = field(default_factory=set)
    spent: Counter = field(default_factory=Counter)
    """The seconds for which the hall was up and waiting for each seat."""
    ranks: tuple | None = None
    is_ended: bool = False


class Evening:
    def __init__(self, room, seed):
        self.room, self.rng, self.began = room, Random(seed), time.time()
        self.sessions, self.tables = {}, {}

    async def open_halls(self):
        await self.room.hall(**ENDLESS)
        await self.room.hall(**ENDLESS)
        self.sessions.clear()
        self.referee = await self.room.enter("referee")

    async def session(self, name):
        if name not in self.sessions:
            self.sessions[name] = await self.room.enter(name, self.rng.choice(self.room.halls))
        return self.sessions[name]

    async def views(self, *, of_all=False):
        """Look at every table, or at those that were still going at the last check."""
        codes = (code for code, each in self.tables.items() if of_all or not each.is_ended)
        return [(await self.referee.tables.look(code)).view for code in codes]

    async def new_table(self):
        preset, clock, players = self.rng.choice(TERMS)
        first, *others = [await self.session(name) for name in self.rng.sample(NAMES, players)]
        terms = {"clock": TimeControl.parse(clock), "is_rated": True}
        tab = await host(first, preset, *[None] * len(others), **terms)
        for other in others:
            await other.tables.join(tab.code)
        self.tables[tab.code] = Expected(terms["clock"], players)

    async def move(self, view):
        seat, expected = view.to_move[0], self.tables[view.code]
        tab = await (await self.session(view.names[seat])).tables.look(view.code)
        move = self.rng.choice(view.game.moves(view.state, seat))
        await tab.play(seat, move, view.revision)
        expected.moves.append(move)
        expected.movers.add(seat)
        if not expected.clock.is_live:
            expected.spent.clear()

    async def command(self, view):
        session, name = await self.session(self.rng.choice(NAMES)), self.rng.choice(COMMANDS)
        if name in ("leave", "close"):
            return await getattr(session.tables, name)(view.code)
        arguments = {
            "accept": [view.revision],
            "set_autopilot": [self.rng.randrange(2), Level.EXPERT],
            "add_bot": [Level.EXPERT],
        }
        return await getattr(await session.tables.look(view.code), name)(*arguments.get(name, ()))

    async def jump(self, seconds):
        for view in await self.views():
            for seat in range(len(view.seats)) if len(view.seats) > 2 else view.to_move:
                self.tables[view.code].spent[seat] += seconds
        await self.room.pass_time(seconds)

    async def step(self):
        playing = [view for view in await self.views() if not view.is_ended]
        roll = self.rng.random()
        if len(playing) < 3:
            await self.new_table()
        elif roll < 0.6:
            await self.move(self.rng.choice(playing))
        elif roll < 0.82:
            await self.command(self.rng.choice(playing))
        elif roll < 0.9:
            await self.jump(self.rng.choice([1, 5, 20, 45, 45, 200, DAY / 2]))
        elif roll < 0.97:
            if session := self.sessions.pop(self.rng.choice(NAMES), None):
                await session.close()
        else:
            await self.room.shut_down_for(self.rng.choice([100, 30 * DAY]))
            await self.open_halls()

    async def check(self, *, of_all=False):
        for view in await self.views(of_all=of_all):
            expected = self.tables[view.code]
            assert (view.is_rated, view.aids) == (True, set())
            assert view.status is not Status.PAUSED
            assert expected.ranks in (None, view.ranks)
            assert view.is_ended or not expected.is_ended
            expected.ranks, expected.is_ended = view.ranks, view.is_ended
            if view.status is Status.CANCELLED:
                assert len(expected.movers) < expected.players, "A game under way was dodged."


@pytest.mark.parametrize("seed", range(2))
async def test_every_game_ends_once_and_fairly(room, seed):
    evening = Evening(room, seed + 100 * isinstance(room.location, str))
    await evening.open_halls()
    for _ in range(100):
        with suppress(ParlourError):
            await evening.step()
        await evening.check()

    async def are_all_over():
        await evening.jump(DAY)
        return all(view.is_ended for view in await evening.views())

    await until(are_all_over)
    await evening.check(of_all=True)

    results = Counter()
    for code, expected in evening.tables.items():
        tab = await evening.referee.tables.watch(code)
        match, record = await tab.match(), stored(tab)
        chosen = [
            move
            for ply, move in enumerate(match.moves)
            if not (log.is_interruption(move) or isinstance(match.turn_at(ply), ChanceTurn))
            and match.game.forced_move(match.state_at(ply)) is None
        ]
        assert chosen == expected.moves, "Somebody's move was made for them."
        for seat in {log.late_seat(move) for move in match.moves} - {None}:
            spent = expected.spent[seat] + time.time() - evening.began
            assert spent >= expected.clock.seconds, "Somebody lost on time that they never had."
        if record.status is Status.OVER:
            results.update((name, record.preset) for name in record.names)
    assert results

    for name in NAMES:
        records = (await evening.session(name)).records
        history = Counter(each.table.preset for each in await records.history(999))
        for preset, *_ in TERMS:
            rating = (await records.standings(preset)).rating
            assert (rating.games if rating else 0) == history[preset] == results[name, preset]


async def test_an_outage_before_the_first_move_aborts_nothing(room):
    alice, _ = await room.pair("connect-four", clock=TimeControl.parse("1+0"), is_rated=True)
    await room.pass_time(FIRST_MOVE_SECONDS / 2)
    await room.shut_down_for(DAY)
    session = await room.enter("alice")
    view = (await session.tables.look(alice.code)).view
    assert view.status is Status.PLAYING
    assert view.due[0] - session.now() > FIRST_MOVE_SECONDS / 2
