"""Tournaments at real tables, through sessions."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from parlour.core.player import Level
from parlour.core.time_control import DAY, TimeControl
from parlour.files.records import GameFile, write_match
from parlour.hall import (
    Action,
    EntrantState,
    Host,
    Refused,
    Role,
    Score,
    Status,
    TournamentFormat,
    TournamentRequest,
)
from parlour.hall.compute.pools import ComputeFailed, ProcessPool
from parlour.hall.tables import draft
from parlour.hall.tournaments import director
from tests.hall.room import FIRST_SEAT_WINS, die, take_turns, until
from tests.hall.test_chat import said

SWISS, ROUND_ROBIN, ARENA = TournamentFormat
on_sqlite = pytest.mark.parametrize("location", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    async def in_process(_, function, *arguments, **__):
        return function(*arguments)

    monkeypatch.setattr(ProcessPool, "run", in_process)
    monkeypatch.setattr(director, "SEATING_GAP_SECONDS", 0)
    monkeypatch.setattr(draft, "BOT_PAUSE_SECONDS", 0)


def refusal(message):
    return pytest.raises(Refused, match=f"^{re.escape(message)}$")


def request(format=ROUND_ROBIN, clock="5+3", **choices):
    usual = {"preset": "tic-tac-toe", "clock": clock and TimeControl.parse(clock), "pause": 0}
    return TournamentRequest(format=format, **usual | choices)


class Cup:
    """A tournament that maud has opened, and the sessions of those who have entered it."""

    @classmethod
    async def open(cls, room, names, *arguments, starts=True, **choices):
        self = cls()
        self.maud = await room.enter("maud")
        self.code = (await self.maud.tournaments.open(request(*arguments, **choices))).code
        self.players = {name: await room.enter(name) for name in names.split()}
        for each in self.players.values():
            await each.tournaments.join(self.code)
        if starts:
            await self.maud.tournaments.start(self.code)
        return self

    async def until(self, condition):
        async def met():
            return view if condition(view := await self.maud.tournaments.view(self.code)) else None

        return await until(met)

    async def round(self, number):
        """Return a round's games, once each has a table or a score."""

        def games(view):
            return [each for each in view.games if each.round == number]

        return games(
            await self.until(lambda v: games(v) and all(g.code or g.score for g in games(v)))
        )

    async def tabs(self, game):
        return [await self.players[name].tables.join(game.code) for name in game.names]

    async def play(self, game):
        await take_turns(await self.tabs(game), FIRST_SEAT_WINS)

    async def points(self):
        view = await self.until(lambda view: view.status is Status.OVER)
        return {each.name: each.points for each in view.standings}


@on_sqlite
async def test_eight_who_are_never_online_together_finish_a_round_robin_by_the_day(room):
    hall, names = await room.hall(), [f"pupil{number}" for number in range(8)]

    async def visit(name, errand):
        await until(lambda: not hall.presence.online)
        session = await room.enter(name)
        try:
            return await errand(session)
        finally:
            await session.close()

    async def move_everywhere(session):
        for table in session.tables.calling:
            tab = await session.tables.join(table.code)
            if table.ply >= 2 and tab.view.names[1 - tab.view.to_play[0]] < session.user.name:
                await tab.resign()
            else:
                await tab.play(tab.view.to_play[0], FIRST_SEAT_WINS[table.ply], tab.view.revision)

    async def is_seated():
        return sum(bool(each.code) for each in (await hall.tournament_views.read(code)).games) == 28

    code = (await visit(names[0], lambda s: s.tournaments.open(request(clock="3d")))).code
    for name in names:
        await visit(name, lambda s: s.tournaments.join(code))
    await visit(names[0], lambda s: s.tournaments.start(code))
    await until(is_seated)
    for _ in range(4):
        await room.pass_time(2 * DAY)
        for name in names:
            await visit(name, move_everywhere)

    async def look(session):
        async def is_over():
            return (view := await session.tournaments.view(code)).status is Status.OVER and view

        return await until(is_over), (await session.records.profile(names[0])).cups

    view, cups = await visit(names[7], look)
    assert [(p.rank, p.name, p.points) for p in view.standings] == [
        (n + 1, name, 7 - n) for n, name in enumerate(names)
    ]
    assert all(each.score.is_played for each in view.games)
    assert [(each.terms.format, each.entrants) for each in cups] == [(ROUND_ROBIN, 8)]


@on_sqlite
async def test_a_no_show_loses_unrated_and_is_not_paired_until_they_return(room):
    cup = await Cup.open(room, "alice bob carol dave erin fay", SWISS, is_rated=True, pause=600)
    missed, *others = await cup.round(1)
    first, second = await cup.tabs(missed)
    assert (missed.names, second.view.is_calling) == (("alice", "dave"), True)
    assert first.view.actions == {Action.MOVE, Action.RESIGN, Action.INVITE, Action.EXPORT}
    with refusal("A tournament's game does not allow that."):
        await first.abort()
    await take_turns([first, second], ["a1"])
    for game in others:
        await cup.play(game)
    await room.pass_time(32)
    await cup.until(lambda view: view.next_round_at)
    assert (first.view.verdict, await cup.players["alice"].records.ratings()) == (
        "alice wins by forfeit",
        {},
    )
    assert (await cup.players["dave"].tournaments.view(cup.code)).own_state is EntrantState.ABSENT

    await cup.maud.tournaments.start(cup.code)
    games = await cup.round(2)
    assert "dave" not in [name for each in games for name in each.names]
    await cup.players["dave"].tournaments.join(cup.code)
    for game in games[:-1]:
        await cup.play(game)
    await cup.until(lambda view: view.next_round_at)
    await room.pass_time(600)
    assert "dave" in [name for each in await cup.round(3) for name in each.names]


async def test_another_process_finishes_seating_a_round_and_seats_nobody_twice(room, monkeypatch):
    monkeypatch.setattr(director, "SEATING_GAP_SECONDS", 600)
    cup = await Cup.open(room, "alice bob carol dave erin fay", SWISS)
    before = await cup.until(lambda view: any(each.code for each in view.games))
    await die(room.halls[0])
    monkeypatch.setattr(director, "SEATING_GAP_SECONDS", 0)
    _, hall = await room.hall(), await room.hall()
    await room.pass_time(director.CLAIM_SECONDS)
    games = await cup.round(1)
    assert [each.names for each in games] == [each.names for each in before.games]
    stored = await hall.database.read(lambda tx: tx.rows("SELECT code FROM tables"))
    assert sorted(code for (code,) in stored) == sorted(each.code for each in games)


@on_sqlite
async def test_a_rounds_start_and_an_arenas_end_wait_for_an_outage_but_a_set_time_does_not(room):
    swiss = await Cup.open(room, "alice bob carol", SWISS, pause=600)
    await swiss.play((await swiss.round(1))[0])
    await swiss.until(lambda view: view.next_round_at)
    arena = await Cup.open(room, "dave erin", ARENA, minutes=10)
    await Host(room.halls[0]).set_role("maud", Role.MODERATOR)
    timed = await Cup.open(room, "fay gil", SWISS, starts=False, starts_at=time.time() + 1800)
    await arena.round(1)
    await room.shut_down_for(3600)
    with closing(sqlite3.connect(room.location)) as database, database:
        database.execute("UPDATE tournaments SET starts_at = starts_at - 3600")
    swiss.maud = arena.maud = timed.maud = maud = await room.enter("maud")

    view = await timed.until(lambda view: view.status is Status.PLAYING)
    assert (view.games, view.next_round_at > maud.now()) == ([], True)
    view = await maud.tournaments.view(swiss.code)
    assert (view.round, round(view.next_round_at - maud.now(), -2)) == (1, 600)
    view = await maud.tournaments.view(arena.code)
    assert (view.status, round(view.ends_at - maud.now(), -2)) == (Status.PLAYING, 600)


@on_sqlite
async def test_an_arenas_game_that_ends_after_its_time_does_not_count(room):
    cup = await Cup.open(room, "alice bob", ARENA, clock="30+0", minutes=5)
    await cup.play((await cup.round(1))[0])
    (again,) = await cup.round(2)
    tabs = await cup.tabs(again)
    await take_turns(tabs, FIRST_SEAT_WINS[:4])
    await room.pass_time(301)
    await take_turns(tabs, FIRST_SEAT_WINS[4:])
    assert (again.names, await cup.points()) == (("bob", "alice"), {"alice": 2, "bob": 0})


@on_sqlite
async def test_bots_play_their_games_with_nobody_watching_and_never_for_a_rating(room):
    cup = await Cup.open(room, "alice", is_rated=True, bots=[Level.BASIC] * 2)
    tournament = cup.players["alice"].tournaments
    (game,) = await cup.round(1)
    assert game.names == ("Basic bot", "Basic bot 2")
    (game,) = await cup.round(2)
    tab = await cup.players["alice"].tables.join(game.code)
    assert not tab.view.is_rated
    await tab.resign()
    await tournament.leave(cup.code)
    points = await cup.points()
    assert (points["alice"], sum(points.values())) == (0, 3)


@on_sqlite
async def test_a_game_of_ticks_goes_on_when_its_player_looks_away(room):
    cup = await Cup.open(room, "alice", clock=None, preset="snake-duel", bots=[Level.BASIC])
    tab = await cup.players["alice"].tables.join((await cup.round(1))[0].code)
    await tab.look_away()
    assert (tab.view.status, tab.view.is_summoned) == (Status.PLAYING, True)


@on_sqlite
async def test_a_ban_and_a_deletion_leave_results_standing_and_forfeit_the_rest(room):
    cup = await Cup.open(room, "alice bob carol dave", clock="3d")
    games = {each.names: each for number in (1, 2, 3) for each in await cup.round(number)}
    for names in (("alice", "dave"), ("bob", "carol"), ("dave", "carol")):
        await cup.play(games[names])
    await Host(room.halls[0]).moderation.ban("alice")
    await Host(room.halls[0]).remove("bob")
    assert await cup.points() == {"dave": 2, "(deleted)": 2, "carol": 1, "alice": 1}


@on_sqlite
async def test_nobody_is_seated_with_one_whom_they_have_muted_and_muting_wins_nothing(room):
    cup = await Cup.open(room, "alice bob", starts=False)
    await cup.players["bob"].account.set_muted("alice", True)
    await cup.maud.tournaments.start(cup.code)
    assert await cup.points() == {"alice": 1, "bob": 0}
    assert [each.code for each in await cup.round(1)] == [None]


@on_sqlite
async def test_a_tournaments_name_and_chat_reach_nobody_who_has_shut_their_writer_out(room):
    cup = await Cup.open(room, "alice bob", starts=False, name="Rude words")
    alice, bob, carol, host = *cup.players.values(), await room.enter("carol"), Host(room.halls[0])
    await cup.maud.tournaments.say(cup.code, "More of them")
    for each in (alice, carol):
        await each.account.set_muted("maud", True)
        await each.refresh()
    seen = [await each.tournaments.view(cup.code) for each in (alice, bob)]
    assert [(view.name, len(view.chat)) for view in seen] == [
        ("Tic-Tac-Toe round robin", 0),
        ("Rude words", 1),
    ]
    assert await carol.tournaments.latest() == []

    await bob.reports.send("maud", code=cup.code)
    assert [quote.text for quote in (await host.moderation.queue())[0].context] == ["More of them"]
    await host.moderation.purge("maud")
    await host.moderation.silence("maud")
    assert (await bob.tournaments.view(cup.code)).name == "Tic-Tac-Toe round robin"
    with refusal("You are silenced for good."):
        await cup.maud.tournaments.open(request(name="Again"))


async def test_a_private_tournament_is_listed_only_for_its_own_people(room):
    cup, stranger = await Cup.open(room, "alice bob", is_public=False), await room.enter("carol")
    await cup.play((await cup.round(1))[0])
    await cup.points()
    await stranger.lobby.view()
    for session, count in ((stranger, 0), (cup.players["bob"], 1)):
        lists = session.tournaments.current, await session.tournaments.latest()
        assert [*map(len, lists), len((await session.records.profile("alice")).cups)] == [count] * 3


async def test_the_organiser_corrects_a_result_until_the_next_round_and_that_is_audited(room):
    cup = await Cup.open(room, "alice bob carol maud", SWISS, pause=600)
    organiser, alice = cup.maud.tournaments, cup.players["alice"].tournaments
    for game in await cup.round(1):
        await cup.play(game)
    with refusal("Only its organiser can do that."):
        await alice.correct(cup.code, 0, Score.DRAW)
    with refusal("Only a moderator can correct a game of your own."):
        await organiser.correct(cup.code, 1, Score.DRAW)
    view = await organiser.correct(cup.code, 0, Score.SECOND_WINS)
    assert {each.name for each in view.standings if each.points} == {"carol", "maud"}
    (entry,) = await Host(room.halls[0]).moderation.log()
    assert (entry.moderator, entry.subject, entry.note) == (
        "maud",
        "alice and carol",
        f"{cup.code}, round 1: 1-0 to 0-1",
    )

    await organiser.remove(cup.code, "Alice")
    with refusal("The organiser has taken you out of that tournament."):
        await alice.join(cup.code)
    await cup.until(lambda view: view.next_round_at)
    await organiser.start(cup.code)
    game, bye = await cup.round(2)
    assert (sorted(game.names), bye.names) == (["carol", "maud"], ("bob",))
    with refusal("That result has to stand, since the next round has been paired by it."):
        await organiser.correct(cup.code, 0, Score.DRAW)
    await organiser.cancel(cup.code)
    assert (await cup.tabs(game))[0].view.status is Status.PLAYING


@on_sqlite
@pytest.mark.parametrize(
    ("score", "moves", "result"),
    [(Score.SECOND_WINS, ["a1", "a2"], "bob wins"), (Score.BOTH_FORFEIT, [], "Both lose")],
)
async def test_a_ruling_stops_a_live_game_without_rating_it(room, score, moves, result):
    cup = await Cup.open(room, "alice bob", is_rated=True)
    tabs = await cup.tabs((await cup.round(1))[0])
    await take_turns(tabs, moves)
    await cup.maud.tournaments.correct(cup.code, 0, score)
    for view in (each.view for each in tabs):
        assert (view.status, view.verdict) == (
            Status.CANCELLED,
            f"{result} by the organiser's ruling",
        )
        assert [seat.rating_change for seat in view.seats] == [None, None]
    assert await cup.points() == {"alice": 0, "bob": score.share(1)}


@on_sqlite
async def test_games_are_exported_as_pgn_with_their_event_and_round(room):
    cup = await Cup.open(room, "alice bob", preset="chess", name='The "big" one')
    await take_turns(await cup.tabs((await cup.round(1))[0]), ["f3", "e5", "g4", "Qh4"])
    await cup.points()
    text, _ = await cup.maud.tournaments.export(cup.code, "pgn")
    assert {'[Event "The \\"big\\" one"]', '[Round "1"]'} < set(text.splitlines())
    for each in (text, (await Host(room.halls[0]).export_games("pgn", preset="chess")).text):
        file = GameFile.read(each.encode(), "export", None, None)
        assert [file.open(game).match.result for game in file.games()] == ["bob wins by checkmate"]
    with refusal('This game cannot be written as "sgf". Choose toml or pgn.'):
        await cup.maud.tournaments.export(cup.code, "sgf")


@on_sqlite
@pytest.mark.parametrize(
    ("preset", "moves", "form", "score", "ending", "result"),
    [
        ("chess", "f3 e5 g4 Qh4", "pgn", Score.DRAW, "Qh4#.*1/2-1/2", "Draw"),
        ("chess", "f3 e5 g4 Qh4", "pgn", Score.SECOND_FORFEITS, 'Result "1-0"', "alice wins"),
        ("chess", "f3 e5 g4 Qh4", "pgn", Score.BOTH_FORFEIT, '"adjudication"', "Both lose"),
        ("gomoku", "a1 b1 a2 b2 a3 b3 a4 b4 a5", "sgf", Score.SECOND_WINS, r"RE\[W\+]", "bob wins"),
        ("chess", "e4 e5", "pgn", Score.SECOND_WINS, 'Result "0-1"', None),
    ],
)
async def test_a_correction_reaches_every_export(room, preset, moves, form, score, ending, result):
    cup, host = await Cup.open(room, "alice bob", preset=preset), Host(room.halls[0])
    await take_turns(tabs := await cup.tabs((await cup.round(1))[0]), moves.split())
    await cup.maud.tournaments.correct(cup.code, 0, score)
    await cup.points()
    exports = [await cup.maud.tournaments.export(cup.code, form)]
    exports.append(write_match(await tabs[0].match(), form))
    if result:  # A game that the ruling has stopped is not among the hall's finished ones.
        exports.append(await host.export_games(form))
        rows = (await host.export_games("csv")).text
        assert rows.splitlines()[1].endswith(f",{result} by the organiser's ruling")
    for text, notes in exports:
        assert (bool(re.search(ending, text, re.DOTALL)), notes) == (True, ()), text


@on_sqlite
async def test_a_round_is_paired_later_if_its_process_keeps_dying(room, monkeypatch):
    async def die_once(*_, **__):
        monkeypatch.setattr(ProcessPool, "run", run)
        raise ComputeFailed

    run = ProcessPool.run
    monkeypatch.setattr(ProcessPool, "run", die_once)
    monkeypatch.setattr(director, "CLAIM_SECONDS", 0.1)
    cup = await Cup.open(room, "alice bob", SWISS)
    assert [game.names for game in await cup.round(1)] == [("alice", "bob")]


@on_sqlite
async def test_what_cannot_be_a_tournament_is_refused_with_its_cause(room):
    tournaments = (await room.enter("alice")).tournaments
    for asked, message in [
        (request(preset="snake"), "Snake is not a game for two."),
        (request(clock=None), "A tournament needs a clock, such as 5+3 or 3d."),
        (request(ARENA, "3d"), "An arena is played at one sitting. Choose a clock such as 5+3."),
        (request(ARENA, minutes=float("nan")), "An arena lasts up to 360 minutes."),
        (request(SWISS, rounds=0), "A Swiss has 1 to 20 rounds."),
        (request(rounds=3), "Only a Swiss has a number of rounds to choose."),
        (request(bots=[Level.BASIC] * 8), "A tournament has at most 7 bots."),
        (request(starts_at=1), "A tournament starts within the next 14 days."),
    ]:
        with refusal(message):
            await tournaments.open(asked)
    code, _ = [(await tournaments.open(request())).code for _ in range(2)]
    with refusal("You have 2 tournaments open, the most allowed. Cancel one."):
        await tournaments.open(request())
    with refusal("A tournament needs two players or more."):
        await tournaments.start(code)
    await room.pass_time(14 * DAY)

    async def has_lapsed():
        return (await tournaments.view(code)).status is Status.CANCELLED

    await until(has_lapsed)


@on_sqlite
async def test_watchers_cannot_advise_the_players_of_a_casual_tournament(room):
    cup = await Cup.open(room, "ann bob")
    (game,) = await cup.round(1)
    tabs, watching = await cup.tabs(game), await cup.maud.tables.watch(game.code)
    await watching.say("take the middle")
    await until(lambda: said(watching))
    assert (tabs[0].view.is_rated, said(tabs[0])) == (False, [])
    await take_turns(tabs, FIRST_SEAT_WINS)
    assert await until(lambda: said(tabs[0])) == ["take the middle"]
