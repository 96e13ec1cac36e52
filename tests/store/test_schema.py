import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from parlour.hall import Aid, Hall, Status
from parlour.store import schema
from parlour.store.backend import Unavailable
from parlour.store.results import PlayerOutcome
from tests.hall.room import PASSWORD, log_of, play, until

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


async def test_a_version_6_database_opens_with_its_clocks_and_secrets(tmp_path):
    run(tmp_path / "hall", VERSION_1.with_stem("version-6").read_text(encoding="utf-8"))
    async with Hall.open(tmp_path / "hall") as hall:
        zoe = await hall.enter(await hall.accounts.log_in("Zoë", PASSWORD))
        tabs = {tab.view.preset: tab for tab in await zoe.tables.restore()}
        assert tabs["tic-tac-toe"].view.result == "alice wins"
        assert (tabs["chess"].view.is_rated, str(tabs["chess"].view.clock)) == (True, "3d")
        assert tabs["chess"].view.story[-1].text == "Your move"
        assert tabs["battleship"].view.to_move == (1,)
        await play(tabs["chess"], "b8c6")
        assert tabs["chess"].view.ply == 4
