import asyncio

import pytest

from parlour.hall.errors import Refused
from parlour.hall.ratings import scoring
from parlour.store import results
from parlour.store.results import PlayerOutcome
from tests.hall.room import FIRST_SEAT_WINS, RATED, host, leave, play, take_turns

A_DRAW = ("a1", "b1", "c1", "b2", "a2", "a3", "b3", "c2", "c3")


async def history(room, name):
    session = await room.enter(name)
    return [(r.outcome, r.rating_change) for r in await session.records.history(10)]


async def standings(room, name, preset="tic-tac-toe"):
    session = await room.enter(name)
    return await session.records.standings(preset)


async def test_results_make_a_history_a_record_and_a_leaderboard(room):
    await take_turns(await room.pair(**RATED), FIRST_SEAT_WINS)
    await take_turns(await room.pair(**RATED), A_DRAW)
    (drew, by_draw), (won, by_win) = await history(room, "alice")
    assert (drew, won) == (PlayerOutcome.DREW, PlayerOutcome.WON)
    assert by_win > 0 > (await history(room, "bob"))[1][1]
    found = await standings(room, "alice")
    assert found.tally == {PlayerOutcome.WON: 1, PlayerOutcome.DREW: 1}
    assert (found.rating.points, found.rating.games) == (1000 + by_win + by_draw, 2)
    assert (found.rating.is_provisional, found.leaders) == (True, [])
    for _ in range(3):
        await take_turns(await room.pair(**RATED), FIRST_SEAT_WINS)
    assert [name for name, _ in (await standings(room, "alice")).leaders] == ["alice", "bob"]
    assert (await standings(room, "alice", "gomoku")).leaders == []


async def test_a_game_that_two_processes_end_at_once_counts_once(room):
    alice, bob = tabs = await room.pair(apart=True, **RATED)
    await take_turns(tabs, FIRST_SEAT_WINS[:-1])
    await asyncio.gather(play(alice, "c1"), leave(bob), return_exceptions=True)
    await leave(alice)
    assert [len(await history(room, name)) for name in ("alice", "bob")] == [1, 1]
    assert (await standings(room, "alice")).rating.games == 1


async def test_a_result_that_cannot_be_stored_takes_its_move_with_it(room, monkeypatch):
    alice, _ = tabs = await room.pair(**RATED)
    await take_turns(tabs, FIRST_SEAT_WINS[:-1])

    def fail(*_):
        raise Refused("The commit failed.")

    with monkeypatch.context() as patch:
        patch.setattr(results, "add", fail)
        with pytest.raises(Refused):
            await play(alice, "c1")
    assert (await standings(room, "alice")).rating is None
    await play(alice, "c1")
    assert (await standings(room, "alice")).rating.games == 1


async def test_a_casual_game_leaves_a_result_but_no_rating(room):
    await take_turns(await room.pair(), FIRST_SEAT_WINS)
    assert await history(room, "alice") == [(PlayerOutcome.WON, None)]
    assert (await standings(room, "alice")).rating is None


async def test_a_pairs_repeated_games_count_for_less_and_less(room, monkeypatch):
    async def gains(winner, losers):
        found = []
        for loser in losers:
            first = await host(await room.enter(winner), "tic-tac-toe", None, **RATED)
            tabs = first, await (await room.enter(loser)).tables.join(first.code)
            await take_turns(tabs, FIRST_SEAT_WINS)
            found.append(first.view.seats[0].rating_change)
        return found

    weighted = await gains("alice", ["bob"] * 4)
    monkeypatch.setattr(scoring, "REPEAT_WEIGHT", 1.0)
    whole = await gains("carol", ["dave"] * 4)
    shares = [some / all for some, all in zip(weighted, whole, strict=True)]
    assert shares[0] == 1 > shares[1] > shares[2] > shares[3]
