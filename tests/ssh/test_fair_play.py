"""Each way to dodge a result, tried by real clients whose opponent is on another worker."""

import asyncio
import re

import pytest

from parlour.core.time_control import DAY
from parlour.hall import Hall
from tests.ssh.rig import enrol, eventually
from tests.ssh.script import take_turns
from tests.ssh.steps import pass_time, sql

RATED = {"clock": "5+3", "rated": True}


@pytest.fixture
def server(server_to_disturb):
    return server_to_disturb


def changes(table):
    return [seat["rating_change"] for seat in table["seats"]]


def assert_alice_gains(table):
    assert (table["rated"], table["ranks"]) == (True, [1, 2])
    assert changes(table)[0] > 0 > changes(table)[1]


async def test_a_loser_can_neither_unrate_the_game_nor_stop_it(seat, server, bob, arrive):
    first, second, code = await seat("12121", **RATED)
    for verb in ("hint", "undo", "pause"):
        assert await second.refusal(verb, code=code) == "rated"
    assert await second.refusal("abort", code=code) == "not_now"
    in_app = await arrive(server, bob, f"join {code}")
    await in_app.see("Your turn")
    in_app.type("!</pause\r2")
    await first.move(code, "1")
    assert_alice_gains(await first.sees(code, status="over"))


async def test_a_rated_game_cannot_be_left_without_a_clock(seat, server):
    first, second, code = await seat("12")
    assert await first.refusal("open", preset="connect-four", rated=True) == "rated"
    await first.move(code, "1")
    await second.drop()
    assert await first.refusal("abort", code=code) == "not_now"
    pass_time(server, DAY)
    while not (await first.ask("abort", code=code))["ok"]:
        await asyncio.sleep(0.1)
    assert changes(await first.sees(code, status="cancelled")) == [None, None]


async def test_whoever_walks_away_is_seen_to_and_loses_on_a_claim(seat, server):
    first, second, code = await seat("12121", **RATED)
    await second.drop()
    await first.sees(code, away=[1])
    assert await first.refusal("claim", code=code) == "not_now"
    pass_time(server, 40)
    while not (await first.ask("claim", code=code))["ok"]:
        await asyncio.sleep(0.1)
    assert_alice_gains(await first.sees(code, ending="abandoned"))


async def test_nobody_moves_for_an_absent_player_whose_time_runs_out(seat, server):
    first, second, code = await seat("12121", clock="3d", rated=True)
    await asyncio.gather(first.drop(), second.drop())
    pass_time(server, 3 * DAY)
    rows = "SELECT outcome FROM results WHERE code = ? ORDER BY outcome"
    assert await eventually(lambda: sql(server, rows, code)) == [("lost",), ("won",)]
    moves = sql(server, "SELECT move FROM moves WHERE code = ? ORDER BY ply", code)
    assert [move for (move,) in moves] == [*"12121", "out of time 2"]


async def test_one_who_has_resigned_cannot_resume_the_others(seat, server, script):
    first, second, code = await seat(preset="ladders", players=3, rules={"board": "classic"})
    third = await script(server, *await enrol(server.database, "carol#"))
    await third.do("join", code=code)
    players = [first, second, third]
    while "abort" in (table := await first.do("view", code=code))["actions"]:
        mover = players[table["to_move"][0]]
        await mover.do("move", code=code, move="roll", ply=table["ply"])
        await first.sees(code, lambda now, old=table: now["ply"] > old["ply"])
    await third.do("resign", code=code)
    await first.do("pause", code=code)
    await third.sees(code, status="paused")
    assert await third.refusal("resume", code=code) == "not_allowed"
    assert (await second.do("resume", code=code))["status"] == "playing"


async def test_leaving_before_everyone_has_moved_gives_nobody_anything(seat):
    first, second, code = await seat("4", **RATED)
    await second.do("resign", code=code)
    table = await first.sees(code, status="cancelled")
    assert (table["ending"], table["ranks"], changes(table)) == ("aborted", None, [None, None])


async def test_a_refused_undo_cannot_be_asked_again_at_once_nor_a_draw(seat):
    first, second, code = await seat("121")
    for verb, error in [("undo", "rate_limited"), ("draw", "not_now")]:
        await first.do(verb, code=code)
        await second.sees(code, lambda table: table["offer"])
        await second.do("decline", code=code)
        await first.sees(code, offer=None)
        assert await first.refusal(verb, code=code) == error


async def test_a_watcher_is_seen_and_cannot_coach(seat, server, script):
    first, second, code = await seat("12121", **RATED)
    watcher = await script(server, *await enrol(server.database, "carol#"))
    await watcher.do("watch", code=code)
    await watcher.do("say", code=code, text="Block column 1")
    await first.do("say", code=code, text="Hm")
    table = await second.sees(code, lambda table: table["chat"], watchers=[watcher.name])
    assert [line["text"] for line in table["chat"]] == ["Hm"]
    await take_turns([second, first], code, "21")
    await second.sees(code, lambda table: len(table["chat"]) == 2, status="over")


async def test_slow_snake_has_its_own_scores_below_the_usual_ones(server, alice, bob, script):
    async def crash(member, rules):
        program = await script(server, member)
        code = (await program.do("open", preset="snake", rules=rules))["code"]
        await program.do("move", code=code, move="up", ply=0)
        await program.sees(code, status="over")

    await asyncio.gather(crash(alice, {"speed": "slow", "width": 5, "height": 5}), crash(bob, {}))
    async with Hall.open(server.database, runs_tables=False) as hall:
        session = await hall.enter(alice.user, is_seen=False)
        standings = await session.records.standings("snake")
        await session.close()
    usual, slow = standings.high_scores.items()
    assert ([name for name, _ in usual[1]], standings.leaders) == ([bob.name], [])
    assert ("slow" in slow[0], [name for name, _ in slow[1]]) == (True, [alice.name])


async def test_a_draw_that_is_offered_before_a_move_stands_until_the_other_side_moves(seat):
    first, second, code = await seat(["e4", "e5"], preset="chess")
    await first.do("draw", code=code)
    await first.move(code, "Nf3")
    assert (await second.sees(code, ply=3))["offer"] == {"kind": "draw", "seat": 0, "pending": [1]}
    assert (await second.do("draw", code=code))["ending"] == "agreed"


@pytest.mark.parametrize("moves", ["", "12"])
async def test_an_undo_takes_the_increment_back(seat, moves):
    first, second, code = await seat(moves, clock="1+30")
    for _ in range(3):
        await first.move(code, "4")
        await first.do("undo", code=code)
        await second.sees(code, lambda table: table["offer"])
        await second.do("undo", code=code)
        table = await first.sees(code, ply=len(moves))
    assert [40 < seat["seconds"] <= 60 for seat in table["seats"]] == [True, True]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("6k1/8/8/8/8/8/q7/6K1 w - - 0 1", ["Kh1", "Qg2"]),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", ["Kd1", "Kd8"]),
    ],
    ids=["forced", "locked"],
)
async def test_a_flag_is_a_draw_where_no_mate_can_follow(seat, server, fen, moves):
    first, _, code = await seat(moves, "chess", clock="5+0", rules={"fen": fen})
    pass_time(server, 302)
    assert (await first.sees(code, status="over"))["ranks"] == [1, 1]


@pytest.mark.parametrize("cause", ["by resignation", "on time"])
async def test_a_chess_verdict_gives_its_cause_once(seat, server, bob, arrive, cause):
    first, _, code = await seat(["e4", "e5"], "chess", clock="5+0")
    listener = await arrive(server, bob, "plain", size=(200, 50))
    listener.type(f"join {code}\rrules\r")
    await listener.see("checkmate")
    pass_time(server, 302) if cause == "on time" else await first.do("resign", code=code)
    verdict = await listener.see(re.compile(r"Game over\. (.*?)\."))
    assert verdict[1] == f"{bob.name} wins {cause}"
