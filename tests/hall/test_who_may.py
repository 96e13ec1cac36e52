"""Every command of the hall, as each kind of person, against one table of who may do what.

Each is tried where a player could give it. The stranger knows the private table's code and has
not come to it. The moderator watches it.
"""

import inspect
import time
from types import SimpleNamespace

import pytest

from parlour import new_match
from parlour.bots.puzzles.attempt import Attempt
from parlour.bots.puzzles.puzzle import built_in
from parlour.core.player import Level
from parlour.core.time_control import TimeControl
from parlour.hall import (
    Host,
    Key,
    Refused,
    Role,
    Score,
    TableHandle,
    TableRequest,
    TournamentFormat,
    TournamentRequest,
)
from parlour.store import homework
from tests.hall.room import FIRST_SEAT_WINS, PASSWORD, Room, host, take_turns, until

EVERYONE = {"stranger", "watcher", "silenced", "player", "moderator"}
SPEAKERS, SEATED, MODERATOR = EVERYONE - {"silenced"}, {"silenced", "player"}, {"moderator"}
PRESENT = EVERYONE - {"stranger"}
ORGANISERS = SEATED | MODERATOR
CUP = TournamentRequest(
    preset="tic-tac-toe",
    format=TournamentFormat.ROUND_ROBIN,
    clock=TimeControl(days=3),
    name="Cup",
    bots=[Level.BASIC] * 2,
)
PUZZLE = built_in("reversi")[0]
KEY = Key("SHA256:k", "ssh-ed25519")


def finished():
    match = new_match("tic-tac-toe")
    for move in FIRST_SEAT_WINS:
        match.play(move)
    return match


def request(x):
    return TableRequest(preset="gomoku", seats=[x.session.user, None])


# The command: who may give it, the state of the table, and its arguments.
WHO_MAY = {
    "table.add_bot": (SEATED, "waiting", lambda x: [Level.BASIC]),
    "table.invite": (SEATED & SPEAKERS, "waiting", lambda x: ["dave"]),
    "table.partner": (SEATED & SPEAKERS, "teams", lambda x: ["dave"]),
    "table.propose": (SEATED, "waiting", lambda x: ["classic"]),
    "table.seat_guest": (SEATED, "guest", lambda x: x.session.account.guests),
    "table.abort": (SEATED, "waiting", None),
    "table.stand_up": (SEATED, "waiting", None),
    "table.start": (SEATED, "full", None),
    "table.play": (SEATED, "playing", lambda x: [0, "c3", x.table.view.revision]),
    "table.premove": (SEATED, "playing", lambda x: ["c3"]),
    "table.hint": (SEATED, "playing", None),
    "table.undo": (SEATED, "playing", None),
    "table.draw": (SEATED, "playing", None),
    "table.pause": (SEATED, "playing", None),
    "table.resign": (SEATED, "playing", None),
    "table.resume": (SEATED, "paused", None),
    "table.accept": (SEATED, "offered", lambda x: [x.table.view.revision]),
    "table.decline": (SEATED, "offered", None),
    "table.claim": (SEATED, "deserted", None),
    "table.switch_auto_move": (SEATED, "by the day", None),
    "table.steer": (SEATED, "snake", lambda x: [0, "down"]),
    "table.set_autopilot": (SEATED, "snake", lambda x: [0, Level.BASIC]),
    "table.before_last_move": (SEATED, "practised", None),
    "table.say": (SPEAKERS, "playing", lambda x: ["hello"]),
    "table.match": (EVERYONE, "playing", None),
    "table.forecast": (EVERYONE, "playing", None),
    "table.look_away": (EVERYONE, "playing", None),
    "start.rematch": (SEATED, "practised", lambda x: [x.table]),
    "start.next_level": (SEATED, "practised", lambda x: [x.table]),
    "start.table": (EVERYONE, None, lambda x: [request(x)]),
    "start.challenge": (SPEAKERS, None, lambda x: ["dave", request(x)]),
    "start.seek": (EVERYONE, None, lambda x: ["chess", TimeControl(days=3), True]),
    "start.from_save": (EVERYONE, None, lambda x: [new_match("gomoku")]),
    "tables.match_at": (EVERYONE, "playing", lambda x: [x.table.code]),
    **{
        f"tables.{name}": (EVERYONE, "playing", lambda x: [x.table.code])
        for name in ("look", "watch", "join", "go_to", "close", "dismiss", "leave")
    },
    "tables.restore": (EVERYONE, None, None),
    "tables.release_all": (EVERYONE, None, None),
    "lobby.say": (SPEAKERS, None, lambda x: ["hello"]),
    "lobby.view": (EVERYONE, None, None),
    "reports.send": (EVERYONE, None, lambda x: ["dave"]),
    **{
        f"moderation.{name}": (MODERATOR, None, lambda x: ["dave"])
        for name in ("ban", "silence", "kick", "purge", "sanctions", "reset_password")
    },
    "moderation.unban": (MODERATOR, "sanctioned", lambda x: ["dave"]),
    "moderation.unsilence": (MODERATOR, "sanctioned", lambda x: ["dave"]),
    "moderation.dismiss": (MODERATOR, "reported", lambda x: [x.report]),
    "moderation.queue": (MODERATOR, None, None),
    "moderation.log": (MODERATOR, None, None),
    "account.add_guest": (EVERYONE, None, lambda x: ["dave", PASSWORD]),
    "account.change_password": (EVERYONE, None, lambda x: [PASSWORD, "another one"]),
    "account.delete": (EVERYONE, None, lambda x: [PASSWORD]),
    "account.end_session": (EVERYONE, None, lambda x: [x.session.account.login_id]),
    "account.remember": (EVERYONE, None, lambda x: [{}]),
    "account.set_muted": (EVERYONE, None, lambda x: ["dave", True]),
    "account.is_name_free": (EVERYONE, None, lambda x: ["erin"]),
    "account.is_key_free": (EVERYONE, None, lambda x: [KEY]),
    "account.add_key": (EVERYONE, None, lambda x: [KEY]),
    "account.remove_key": (EVERYONE, "key", lambda x: [KEY.fingerprint]),
    **dict.fromkeys(("account.sessions", "account.export", "account.keys"), (EVERYONE, None, None)),
    "records.history": (EVERYONE, None, lambda x: [5]),
    "records.profile": (EVERYONE, None, lambda x: ["dave"]),
    "records.standings": (EVERYONE, None, lambda x: ["chess"]),
    **dict.fromkeys(("records.ratings", "records.progress"), (EVERYONE, None, None)),
    **dict.fromkeys(
        ("puzzles.daily", "puzzles.missed", "puzzles.ratings", "puzzles.to_learn"),
        (EVERYONE, None, None),
    ),
    "puzzles.another": (EVERYONE, None, lambda x: ["reversi"]),
    "puzzles.lesson": (EVERYONE, None, lambda x: ["reversi"]),
    "puzzles.find": (EVERYONE, None, lambda x: [PUZZLE.name]),
    "puzzles.play": (EVERYONE, None, lambda x: [Attempt(PUZZLE), PUZZLE.solution[0]]),
    "puzzles.show": (EVERYONE, None, lambda x: [Attempt(PUZZLE)]),
    "tournaments.open": (SPEAKERS, None, lambda x: [CUP]),
    "tournaments.latest": (EVERYONE, None, None),
    "tournaments.say": (SPEAKERS, "tournament", lambda x: [x.cup.code, "hello"]),
    "tournaments.view": (EVERYONE, "tournament", lambda x: [x.cup.code]),
    "tournaments.join": (EVERYONE, "tournament", lambda x: [x.cup.code]),
    "tournaments.leave": (SEATED, "tournament", lambda x: [x.cup.code]),
    "tournaments.export": (EVERYONE, "tournament", lambda x: [x.cup.code, "csv"]),
    "tournaments.board": (EVERYONE, "tournament", lambda x: [x.cup, "ABCDEFGH"]),
    "tournaments.start": (ORGANISERS, "tournament", lambda x: [x.cup.code]),
    "tournaments.cancel": (ORGANISERS, "tournament", lambda x: [x.cup.code]),
    "tournaments.remove": (ORGANISERS, "tournament", lambda x: [x.cup.code, "Basic bot"]),
    "tournaments.correct": (ORGANISERS, "paired", lambda x: [x.cup.code, 0, Score.DRAW]),
    "friends.send": (SPEAKERS, None, lambda x: ["dave", "hello"]),
    "friends.set_followed": (EVERYONE, None, lambda x: ["dave", True]),
    "friends.conversation": (EVERYONE, None, lambda x: ["dave"]),
    "friends.mark_read": (EVERYONE, None, lambda x: [[]]),
    **dict.fromkeys(("friends.correspondents", "agenda.refresh"), (EVERYONE, None, None)),
    **dict.fromkeys(("practice.contest", "practice.enter_contest"), (EVERYONE, None, None)),
    "practice.begin_homework": (EVERYONE - MODERATOR, "homework", lambda x: ["set"]),
    **dict.fromkeys(
        ("club.members", "club.homework", "club.require_moderator"), (MODERATOR, None, None)
    ),
    "club.seat": (MODERATOR, None, lambda x: [["alice", "dave"], request(x)]),
    "club.set_puzzles": (MODERATOR, None, lambda x: [[PUZZLE], time.time() + 600]),
    "club.set_position": (
        MODERATOR,
        None,
        lambda x: [new_match("gomoku"), Level.BASIC, time.time() + 600],
    ),
    "club.take_back": (MODERATOR, "homework", lambda x: ["set"]),
    "reviews.analyse": (EVERYONE, None, lambda x: [finished().branch(4)]),
    "reviews.follow": (EVERYONE, None, lambda x: [finished()]),
}


class Scene:
    """One hall, in which each try gets people of its own."""

    def __init__(self, room):
        self.room, self.hall = room, room.halls[0]

    async def enter(self, name):
        session = await self.room.enter(name)
        sql = "UPDATE users SET password_hash = 'any'"
        await self.hall.database.write(lambda tx: tx.run(sql))
        return session

    async def set_table(self, state, owner, rival):
        match state:
            case "waiting" | "guest":
                return await host(owner, "ladders", None)
            case "teams":
                return await host(owner, "spades", None, None, None)
            case "full":
                return await host(owner, "gomoku", Level.BASIC, starts_when_full=False)
            case "snake":
                return await host(owner, "snake-duel", Level.BASIC, rules={"speed": "slow"})
            case "practised":
                table = await host(owner, "tic-tac-toe", Level.BASIC)
                while not (view := table.view).is_ended:
                    await table.play(0, view.game.moves(view.state, 0)[0], view.revision)
                    await until(lambda: table.view.to_play or table.view.is_ended)
                return table
        clock = {"deserted": TimeControl(5, 3), "by the day": TimeControl(days=3)}.get(state)
        table = await host(owner, "tic-tac-toe", None, clock=clock)
        other = await rival.tables.join(table.code)
        await take_turns([table, other], FIRST_SEAT_WINS[:2])
        if step := {"paused": other.pause, "offered": other.draw, "deserted": rival.close}.get(
            state
        ):
            await step()
        if state == "deserted":
            await until(lambda: table.view.claim_at)
            await self.room.pass_time(41)
        return table

    async def open_tournament(self, owner, *, is_paired):
        async def has_games():
            return (await owner.tournaments.view(cup.code)).games

        cup = await owner.tournaments.open(CUP)
        if is_paired:
            await owner.tournaments.start(cup.code)
            await until(has_games)
        else:
            await owner.tournaments.join(cup.code)
        return cup

    async def cast(self, who, state):
        """Return the session of such a person, with what their command needs."""
        the_host = Host(self.hall)
        owner, dave, other = [await self.enter(name) for name in ("alice", "dave", "carol")]
        x = SimpleNamespace(session=owner if who in SEATED else other)
        if state in ("tournament", "paired"):
            x.cup = await self.open_tournament(owner, is_paired=state == "paired")
        if state == "homework":
            task = homework.PuzzleTask("reversi", (PUZZLE.name,))
            new = homework.Homework("set", task, True, 0, time.time() + 600)
            await self.hall.database.write(homework.add, new, [PUZZLE.id], ())
        if who == "silenced":
            await the_host.moderation.silence("alice")
        if who == "moderator":
            await the_host.set_role("carol", Role.MODERATOR)
        if state == "key":
            await x.session.account.add_key(KEY)
        elif state == "sanctioned":
            await the_host.moderation.ban("dave")
            await the_host.moderation.silence("dave")
            await self.hall.database.write(lambda tx: tx.run("UPDATE sanctions SET is_hosts = 0"))
        elif state == "reported":
            await owner.reports.send("dave")
            x.report = (await the_host.moderation.queue())[0].id
        elif state not in (None, "tournament", "paired", "homework"):
            code, tables = (await self.set_table(state, owner, dave)).code, x.session.tables
            x.table = await (tables.look if who == "stranger" else tables.watch)(code)
        if state == "guest":
            await x.session.account.add_guest("dave", PASSWORD)
        return x


def part_of(x, command):
    part, name = command.split(".")
    return getattr(x.table if part == "table" else getattr(x.session, part), name)


async def is_allowed(x, command):
    arguments = WHO_MAY[command][2]
    try:
        result = part_of(x, command)(*(arguments(x) if arguments else ()))
        if inspect.isasyncgen(result):
            await anext(result)
            await result.aclose()
        elif inspect.isawaitable(result):
            await result
    except Refused:
        return False
    return True


@pytest.mark.parametrize("command", WHO_MAY)
async def test_a_command_is_for_those_that_the_table_names(command, tmp_path, monkeypatch):
    async def in_process(_, function, *arguments, **__):
        return function(*arguments)

    # Neither a slow hash nor a process of its own for a search decides who may.
    monkeypatch.setattr("parlour.hall.accounts.passwords._verify", lambda _, p: p == PASSWORD)
    monkeypatch.setattr("parlour.hall.compute.pools.ProcessPool.run", in_process)
    allowed = set()
    for who in EVERYONE:
        room = Room(tmp_path / f"{who}.db")
        async with room.closing:
            await room.hall()
            if await is_allowed(await Scene(room).cast(who, WHO_MAY[command][1]), command):
                allowed.add(who)
    assert allowed == WHO_MAY[command][0]


async def test_the_table_names_every_command(tmp_path):
    def is_command(value):
        return inspect.iscoroutinefunction(value) or inspect.isasyncgenfunction(value)

    room = Room(tmp_path / "parlour.db")
    async with room.closing:
        session = await room.enter("alice")
        parts = {name: type(getattr(session, name)) for name in dir(session) if name[0] != "_"}
    found = {
        f"{part}.{name}"
        for part, kind in {**parts, "table": TableHandle}.items()
        for name, _ in inspect.getmembers(kind, is_command)
        if name[0] != "_" and part not in ("changed", "library")  # A library is one's own files.
    }
    assert found | {"table.steer"} == set(WHO_MAY)
