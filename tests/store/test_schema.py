import asyncio
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from parlour.core.time_control import TimeControl
from parlour.hall import Aid, Hall, Host, OfferKind, Refused, Score, Status, copy_database
from parlour.store import schema
from parlour.store.backend import Unavailable
from parlour.store.results import PlayerOutcome
from tests.databases import contents
from tests.hall.room import PASSWORD, log_of, play, stored, until

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "databases" / "version-1.sql"


@pytest.fixture(params=["sqlite", "postgres"])
def blank(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "parlour.db"
    return request.getfixturevalue("postgres").blank()


def run(location, script):
    if isinstance(location, Path):
        with closing(sqlite3.connect(location)) as connection:
            connection.executescript(script)
    else:
        import psycopg

        with psycopg.connect(location) as connection:
            connection.execute(script)


def restore(fixture, location, folder):
    """Put a fixture in place at its own version, even if only SQLite reads its SQL."""
    run(folder / "fixture.db", VERSION_1.with_stem(fixture).read_text(encoding="utf-8"))
    return copy_database(folder / "fixture.db", location, lambda *_: None)


async def query(location, sql):
    async with Hall.open(location) as hall:
        return await hall.database.read(lambda tx: tx.rows(sql))


async def test_a_version_1_database_opens_with_all_that_it_held(blank):
    run(blank, VERSION_1.read_text(encoding="utf-8"))
    async with Hall.open(blank) as hall:
        alice = await hall.enter(await hall.accounts.log_in("alice", PASSWORD))
        assert await hall.accounts.key_owner("SHA256:example") == alice.user
        assert (alice.account.settings, [user.name for user in alice.account.muted]) == (
            {"bell": True},
            ["Zoë"],
        )
        assert [said.text for said in (await alice.lobby.view()).chat] == ["Good evening"]
        assert (await alice.library.saves.load("opening")).moves == ("a1",)
        assert (await alice.library.boards.load("Mine")).ends == {10: 50, 90: 20}
        assert (await alice.records.standings("tic-tac-toe")).tally == {PlayerOutcome.WON: 1}
        assert (await alice.records.standings("snake")).high_scores

        tabs = {tab.view.preset: tab for tab in await alice.tables.restore()}
        assert tabs["tic-tac-toe"].view.result == "alice wins"
        assert (await log_of(tabs["ladders"]))[0] == "roll"
        await play(tabs["connect-four"], "4")  # Its bot was due to move when the file was made.
        await until(lambda: tabs["connect-four"].view.ply == 4)


async def test_version_1_games_play_on_and_their_ratings_stay(blank):
    run(blank, VERSION_1.with_stem("version-1-in-play").read_text(encoding="utf-8"))
    async with Hall.open(blank) as hall:
        alice, bob = [await hall.enter(await hall.accounts.find(name)) for name in ("alice", "bob")]
        for session, points, change in [(alice, 1058, 58), (bob, 953, -47)]:
            (won,) = (r for r in await session.records.history(9) if r.table.code == "SQNTAA9V")
            standings = await session.records.standings(won.table.preset)
            assert (standings.rating.points, won.rating_change) == (points, change)
        scores = (await bob.records.standings("snake")).high_scores
        assert scores == {"28 × 18, frantic speed": [("bob", 0)]}
        await until(lambda: "alice" in bob.lobby.online)
        assert [table.code for table in (await bob.lobby.view()).open] == ["HTCJ5CQD"]
        assert (await alice.tables.look("D2V8ASVN")).view.aids == {Aid.HINT}

        undo = await bob.tables.watch("FB6AJTQG")
        assert undo.view.story[-1].text == "Only this once"
        await undo.accept(undo.view.revision)
        assert await log_of(undo) == ["h8", "h9"]

        paused = await bob.tables.watch("AGCA6TGR")
        await paused.resume()
        assert 0 < paused.view.timer_ends_at - time.time() <= 60
        await play(paused, "4")
        assert (await log_of(paused), paused.view.is_rated) == (list("3334"), False)

        timed = await alice.tables.watch("PAJM2FZM")
        await until(lambda: timed.view.status is Status.PLAYING)
        await play(timed, "1")
        assert (await log_of(timed), bool(timed.view.timer_ends_at)) == (list("441"), True)


async def test_a_newer_database_is_refused_and_left_as_it_is(blank):
    run(blank, "CREATE TABLE schema_steps (number INTEGER); INSERT INTO schema_steps VALUES (99)")
    with pytest.raises(Unavailable, match=r"^The database is from a newer Parlour \(version 99"):
        await query(blank, "SELECT 1")
    run(blank, "CREATE TABLE users (id TEXT)")


async def test_a_database_that_is_something_elses_is_refused(blank):
    run(blank, "CREATE TABLE users (email TEXT)")
    with pytest.raises(Unavailable, match=r"users.? already exists"):
        await query(blank, "SELECT 1")


async def test_a_new_step_runs_once_though_several_processes_start_together(blank, monkeypatch):
    step = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('once')"
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, step))
    found = await asyncio.gather(*(query(blank, "SELECT text FROM notes") for _ in range(3)))
    assert found == [[("once",)]] * 3


async def test_a_step_that_fails_leaves_the_database_as_it_was(blank, monkeypatch):
    run(blank, VERSION_1.read_text(encoding="utf-8"))
    with monkeypatch.context() as patch:
        patch.setattr(schema, "STEPS", (*schema.STEPS, "DELETE FROM chat; SELECT no_such_thing"))
        with pytest.raises(Unavailable, match="no_such_thing"):
            await query(blank, "SELECT 1")
    assert await query(blank, "SELECT text FROM chat") == [("Good evening",)]


async def test_a_version_6_database_opens_with_its_clocks_and_secrets(blank, tmp_path):
    restore("version-6", blank, tmp_path)
    async with Hall.open(blank) as hall:
        zoe = await hall.enter(await hall.accounts.log_in("Zoe", PASSWORD))
        tabs = {tab.view.preset: tab for tab in await zoe.tables.restore()}
        assert tabs["tic-tac-toe"].view.result == "alice wins"
        assert (tabs["chess"].view.is_rated, str(tabs["chess"].view.clock)) == (True, "3d")
        assert tabs["chess"].view.story[-1].text == "Your move"
        assert tabs["battleship"].view.to_move == (1,)
        await play(tabs["chess"], "b8c6")
        assert tabs["chess"].view.ply == 4


@pytest.mark.parametrize("fixture", sorted(path.stem for path in VERSION_1.parent.glob("*.sql")))
async def test_an_upgrade_drops_no_row_and_every_game_replays(blank, tmp_path, fixture):
    before = restore(fixture, blank, tmp_path)
    async with Hall.open(blank, runs_tables=False) as hall:
        after = {table: rows for table, (rows, _) in contents(blank).items()}
        for (code,) in await hall.database.read(lambda tx: tx.rows("SELECT code FROM tables")):
            assert await hall.tables.find(code)
    for table in before.keys() - {"processes", "presence", "schema_steps", "signals", "throttles"}:
        assert after[table] == before[table], table


async def test_version_6_clocks_offers_and_challenges_go_on(blank):
    run(blank, VERSION_1.with_stem("version-6-in-play").read_text(encoding="utf-8"))
    async with Hall.open(blank) as hall:
        alice, bob, zoe = [
            await hall.enter(await hall.log_in(name, PASSWORD)) for name in ("alice", "bob", "Zoë")
        ]
        chess = await alice.tables.watch("E8VDDQ55")
        assert (chess.view.is_rated, str(chess.view.clock)) == (True, "30+5")
        assert stored(chess).deadline - alice.now() == pytest.approx(1805, abs=60)
        assert stored(chess).offer.kind is OfferKind.DRAW
        await chess.accept(chess.view.revision)
        assert chess.view.status is Status.OVER

        undo = await zoe.tables.watch("7DY9KPJM")
        await undo.accept(undo.view.revision)
        assert await log_of(undo) == ["4", "4"]

        paused = await bob.tables.watch("S3KRGZKR")
        await paused.resume()
        await play(paused, "i9")
        assert await log_of(paused) == ["h8", "h9", "i9"]

        tabs = {tab.view.preset: tab for tab in await alice.tables.restore()}
        assert (await zoe.tables.join(tabs["reversi"].code)).view.status is Status.PLAYING
        sought = await zoe.start.seek("checkers", TimeControl.parse("3d"), True)
        assert {seat.name for seat in sought.view.seats} == {"bob", "Zoë"}
        assert (await alice.library.saves.load("opening")).moves == ("h8", "h9")
        assert ("alice", "(deleted)") in [e.table.names for e in await alice.records.history(9)]


async def test_version_6_reports_and_sanctions_hold_and_then_outlast_their_accounts(blank):
    run(blank, VERSION_1.with_stem("version-6-in-play").read_text(encoding="utf-8"))
    async with Hall.open(blank) as hall:
        host, zoe = Host(hall), await hall.enter(await hall.log_in("Zoë", PASSWORD))
        with pytest.raises(Refused, match=r"^You are silenced for \S+ days: Mind your words$"):
            await zoe.lobby.say("hello")
        with pytest.raises(Refused, match=r"^You are banned for good: Spam$"):
            await hall.log_in("troll", PASSWORD)
        await hall.log_in("Anna.Lee", "2caj-hmbz", new_password=PASSWORD)
        for name in ("alice", "Zoë", "troll"):
            await host.remove(name)
        queue = await host.moderation.queue()
        assert [(each.reporter, each.subject, each.reason) for each in queue] == [
            ("alice", "Zoë", "Rude"),
            ("bob", "maud", "Unfair"),
        ]
        assert [each.text for each in queue[0].context if each.is_reported] == ["Something rude"]
        with pytest.raises(Refused, match=r"^No new account can be made from your address.$"):
            await hall.register("newcomer", PASSWORD, "192.0.2.5")


async def test_a_game_that_version_6_had_reviewed_has_the_same_review(blank):
    run(blank, VERSION_1.with_stem("version-6-in-play").read_text(encoding="utf-8"))
    then = await query(blank, "SELECT ply, judgement FROM reviews")
    async with Hall.open(blank) as hall:
        alice = await hall.enter(await hall.accounts.find("alice"))
        *_, now = [e async for e in alice.reviews.follow(await alice.tables.match_at("TG7YKR6N"))]
    chances = {ply: json.loads(text)["played"]["chance"] for ply, text in then}
    assert {ply: move.played.chance for ply, move in now.moves.items()} == chances


async def test_version_11_tournaments_premoves_messages_and_homework_go_on(blank):
    run(blank, VERSION_1.with_stem("version-11-in-play").read_text(encoding="utf-8"))
    async with Hall.open(blank) as hall:
        maud, alice, bob, zoe = [
            await hall.enter(await hall.accounts.find(n)) for n in ("maud", "alice", "bob", "Zoë")
        ]
        chess = next(tab for tab in await alice.tables.restore() if tab.view.preset == "chess")
        assert (await chess.match()).timing.at(2).left == pytest.approx(1805, abs=1)
        await play(chess, "Bb5")
        assert (await log_of(chess))[4:] == ["f1b5", "a7a6"]
        assert (await alice.library.saves.load("opening")).timing.clock == chess.view.clock

        (summary,) = await Host(hall).tournaments(9)
        cup = await maud.tournaments.view(summary.code)
        corrected, unfinished = cup.games
        assert (cup.name, cup.chat[0].text) == ("Spring cup", "Good luck")
        assert (corrected.score, corrected.is_corrected) == (Score.DRAW, True)
        await play(await maud.tables.join(unfinished.code), "c1")

        async def has_second_round():
            return (await maud.tournaments.view(cup.code)).round == 2

        await until(has_second_round)

        assert [line.text for line in await zoe.friends.conversation("alice")] == ["Chess at four?"]
        assert list(alice.agenda.followed) == [bob.user]
        (homework,) = await maud.club.homework()
        assert {user.name: effort.tries for user, effort in homework.pupils}["bob"] == 1
        (report,) = await maud.moderation.queue()
        assert (report.subject, report.reason) == ("troll", "Still rude")
        (troll,) = await Host(hall).add({"troll": PASSWORD})
        with pytest.raises(Refused, match=r"^You are silenced for good: Mind your words$"):
            await (await hall.enter(troll)).lobby.say("hello")


async def test_version_12_teams_keep_their_results_and_play_on(blank):
    run(blank, VERSION_1.with_stem("version-12-in-play").read_text(encoding="utf-8"))
    async with Hall.open(blank) as hall:
        sessions = {user.name: await hall.enter(user) for user in await hall.accounts.everyone()}
        results = [(await each.records.history(1))[0].outcome for each in sessions.values()]
        assert results == ["won", "lost", "won", "lost"]
        views = [tab.view for tab in await sessions["alice"].tables.restore()]
        playing = {view.preset: view for view in views if view.status is Status.PLAYING}
        assert playing.keys() == {"spades", "backgammon"}
        for view in playing.values():
            seat = view.to_move[0]
            tab = await sessions[view.names[seat]].tables.join(view.code)
            await play(tab, view.game.moves(tab.view.state, seat)[0])
            assert tab.view.ply > view.ply
