from pathlib import Path

import pytest

from parlour.core.player import Level
from parlour.hall import ConfigFile, Host, Status, TableRequest, retention
from parlour.store.records import Pace
from tests.databases import contents
from tests.hall.room import FIRST_SEAT_WINS, host, session_of, take_turns, until


@pytest.fixture(autouse=True)
def _no_rests(monkeypatch):
    monkeypatch.setattr(retention, "REST_SECONDS", 0)


async def age(hall, days):
    def age(tx):
        times = {"tables": "ended_at", "chat": "said_at", "held_names": "since", "audit": "done_at"}
        for table, column in times.items():
            tx.run(f"UPDATE {table} SET {column} = {column} - ? WHERE {column} > 0", days * 86_400)

    await hall.database.write(age)


async def kept(hall):
    await retention.prune(hall)
    sql = """SELECT ended_as FROM tables WHERE ended_as IS NOT NULL
             UNION ALL SELECT 'chat' FROM chat WHERE text != ''
             UNION ALL SELECT 'name' FROM held_names"""
    return sorted(what for (what,) in await hall.database.read(lambda tx: tx.rows(sql)))


async def fill(room):
    first, second = await room.pair()
    await take_turns([first, second], FIRST_SEAT_WINS)
    alice = session_of(first)
    await (await host(alice, "gomoku", None)).abort()
    bots = TableRequest(preset="tic-tac-toe", seats=[Level.BASIC] * 2, pace=Pace.INSTANT)
    table = await alice.start.table(bots)
    await until(lambda: table.view.status is Status.OVER)
    await alice.lobby.say("hello")
    await Host(room.halls[0]).remove((await room.enter("carol")).user.name)
    return alice


async def test_each_thing_goes_after_its_own_time_and_a_persons_game_never(room):
    alice, hall = await fill(room), room.halls[0]
    everything = ["bots", "cancelled", "chat", "name", "people"]
    for days, gone in (
        (6, ()),
        (2, ["cancelled"]),
        (23, ["bots"]),
        (60, ["chat", "name"]),
        (9999, ()),
    ):
        await age(hall, days)
        everything = [each for each in everything if each not in gone]
        assert await kept(hall) == everything
    assert len(await alice.records.history(5)) == 1


@pytest.mark.parametrize("is_asked", [False, True])
async def test_what_an_earlier_release_stored_stays_unless_the_host_asks(room, tmp_path, is_asked):
    await fill(room)
    older = "UPDATE tables SET is_older = 1", "UPDATE chat SET said_at = 0"
    await room.halls[0].database.write(lambda tx: [tx.run(sql) for sql in older])
    settings = Path(tmp_path, "parlour.toml")
    settings.write_text(f"[retention]\nfinished_games = 1\nprune_older = {str(is_asked).lower()}")
    hall = await room.hall(ConfigFile(settings))
    await age(hall, 9999)
    assert await kept(hall) == ([] if is_asked else ["bots", "cancelled", "chat", "people"])
    assert (contents(room.location)["moves"][0] == 0) == is_asked


async def test_a_reported_line_outlasts_its_purge_in_the_audit_log_while_chat_is_kept(room):
    async def notes():
        await retention.prune(hall)
        return [(e.moderator, e.note) for e in await moderation.log() if e.deed == "report"]

    alice, bob = await room.enter("alice"), await room.enter("bob")
    hall = room.halls[0]
    moderation = Host(hall).moderation
    await bob.lobby.say("something vile")
    await alice.reports.send("bob", "rude", line=1)
    await moderation.silence("bob")
    await moderation.purge("bob")
    await age(hall, 89)
    assert await notes() == [("alice", "rude “something vile”")]
    await age(hall, 2)
    assert await notes() == [("alice", "")]
