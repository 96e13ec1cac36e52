import asyncio

import pytest

from parlour.core.player import Level
from parlour.hall.errors import Refused
from parlour.store import results
from parlour.store.results import PlayerOutcome
from tests.hall.room import FIRST_SEAT_WINS, host, play, take_turns

A_DRAW = ("a1", "b1", "c1", "b2", "a2", "a3", "b3", "c2", "c3")


async def history(room, name):
    session = await room.enter(name)
    return [
        (r.outcome, r.rating_change) for r in await session.hall.lobby.history(session.user, 10)
    ]


async def standings(room, name, preset="tic-tac-toe"):
    session = await room.enter(name)
    return await session.hall.lobby.standings(preset, session.user)


async def test_results_make_a_history_a_record_and_a_leaderboard(room):
    await take_turns(await room.pair(), FIRST_SEAT_WINS)
    await take_turns(await room.pair(), A_DRAW)
    (drew, by_draw), (won, by_win) = await history(room, "alice")
    assert (drew, won) == (PlayerOutcome.DREW, PlayerOutcome.WON)
    assert by_win > 0 > (await history(room, "bob"))[1][1]
    found = await standings(room, "alice")
    assert found.tally == {PlayerOutcome.WON: 1, PlayerOutcome.DREW: 1}
    assert (found.rating.points, found.rating.games) == (1000 + by_win + by_draw, 2)
    assert [name for name, _ in found.leaders] == ["alice", "bob"]
    assert (await standings(room, "alice", "gomoku")).leaders == []


async def test_a_game_that_two_processes_end_at_once_counts_once(room):
    alice, bob = tabs = await room.pair(apart=True)
    await take_turns(tabs, FIRST_SEAT_WINS[:-1])
    await asyncio.gather(play(alice, "c1"), bob.leave(), return_exceptions=True)
    await alice.leave()
    assert [len(await history(room, name)) for name in ("alice", "bob")] == [1, 1]
    assert (await standings(room, "alice")).rating.games == 1


async def test_a_result_that_cannot_be_stored_takes_its_move_with_it(room, monkeypatch):
    alice, _ = tabs = await room.pair()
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


async def test_custom_rules_leave_a_result_but_no_rating(room):
    _, bob = await room.pair(rules={"size": 4})
    await bob.leave()
    assert await history(room, "alice") == [(PlayerOutcome.WON, None)]
    assert (await standings(room, "alice")).leaders == []


async def test_losing_to_a_weaker_bot_costs_more(room):
    for level in (Level.BASIC, Level.EXPERT):
        await (await host(await room.enter(level.value), "gomoku", level)).leave()
    ((_, to_basic),), ((_, to_expert),) = (
        await history(room, "basic"),
        await history(room, "expert"),
    )
    assert to_basic < to_expert
