import asyncio

import pytest

from parlour.core.time_control import TimeControl
from parlour.games.catalog import presets
from parlour.hall import Action
from parlour.hall.errors import Refused
from parlour.hall.ratings import scoring
from parlour.store import results
from parlour.store.results import PlayerOutcome
from tests.hall.room import FIRST_SEAT_WINS, RATED, host, leave, play, session_of, take_turns, until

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


async def table_of(room, names, preset="gomoku", **plan):
    first, *others = [await room.enter(name) for name in names]
    tab = await host(first, preset, *[None] * len(others), **plan)
    return [tab, *[await each.tables.join(tab.code) for each in others]]


async def move_once_each(tabs):
    while Action.ABORT in (view := tabs[0].view).actions:
        seat = view.to_move[0]
        await play(tabs[seat], view.game.moves(tabs[seat].view.state, seat)[0])


async def test_whoever_comes_neither_first_nor_last_is_placed(room):
    names = ["alice", "bob", "carol", "dave"]
    tabs = await table_of(room, names, **RATED)
    await move_once_each(tabs)
    for tab in reversed(tabs[1:]):
        await tab.resign()
    found = [(await session_of(tab).records.history(1))[0] for tab in tabs]
    assert [(each.outcome, each.place) for each in found] == [
        ("won", 1),
        ("placed", 2),
        ("placed", 3),
        ("lost", 4),
    ]
    bob = session_of(tabs[1]).records
    scores = [(await bob.profile(name)).score for name in ("alice", "carol")]
    assert scores == [{PlayerOutcome.LOST: 1}, {PlayerOutcome.WON: 1}]


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "preset", [each.name for each in presets() if 2 in each.seats and not each.keeps_own_time]
)
async def test_a_verdict_gives_its_cause_once(room, preset):
    games = [await room.pair(preset, clock=TimeControl.parse("5+0")) for _ in range(3)]
    for tabs in games:
        await move_once_each(tabs)
    (resigned, quitter), (deserted, _), (flagged, _) = games
    await quitter.resign()
    for _, tab in games:
        await session_of(tab).close()
    await until(lambda: deserted.view.away)
    await room.pass_time(41)
    await deserted.claim()
    winner = flagged.view.names[1 - flagged.view.to_move[0]]
    await room.pass_time(300)
    await until(lambda: flagged.view.is_ended)
    assert [tab.view.verdict for tab in (resigned, deserted, flagged)] == [
        "alice wins by resignation",
        "alice wins after a player had gone",
        f"{winner} wins on time",
    ]


async def test_somebody_who_is_home_first_does_not_win_by_anothers_resignation(room):
    rules = {"board": "starter", "faces": 20}
    tabs = await table_of(room, ["alice", "bob", "carol"], "ladders", rules=rules)
    while len(live := (view := tabs[0].view).game.live_seats(view.state)) == 3:
        await play(tabs[view.to_move[0]], "roll")
    (winner,) = {0, 1, 2} - set(live)
    await tabs[0]._table.change(lambda draft: draft.set(unmoved=()))
    await tabs[live[0]].resign()
    assert tabs[0].view.verdict == f"{view.names[winner]} wins"
