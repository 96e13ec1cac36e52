"""Ratings, places and seats at tables of more than two, and between bots' accounts."""

import pytest

from parlour import new_match
from parlour.files.saves import dump_match
from parlour.hall import Host, Role
from tests.ssh.rig import enrol
from tests.ssh.steps import load_in_app, own_rows


@pytest.fixture
async def four(server, alice, bob):
    return [alice, bob, *await enrol(server.database, "carol#", "dave#")]


async def begin(programs):
    """Seat them at a rated table, and make one move each, so that leaving it counts."""
    terms = {"players": len(programs), "clock": "3d", "rated": True, "private": True}
    code = (await programs[0].do("open", preset="gomoku", **terms))["code"]
    for program in programs[1:]:
        await program.do("join", code=code)
    for number, program in enumerate(programs, 1):
        await program.move(code, f"a{number}")
    return code


async def test_two_who_play_each_other_often_change_nothing_for_a_third(server, four, script):
    *friends, third = programs = [await script(server, each) for each in four[:3]]
    code = await begin(programs)
    for number in range(8):
        await friends[number % 2].do("resign", code=await begin(friends))
    for friend in friends:
        await friend.do("resign", code=code)
    assert (await third.sees(code, status="over"))["seats"][2]["rating_change"] > 40


async def test_bots_accounts_are_rated_in_full_however_often_they_meet(
    server, hall, alice, bob, script
):
    for member in (alice, bob):
        await Host(hall).set_role(member.name, Role.BOT)
    programs = [await script(server, each) for each in (alice, bob)]
    for number in range(10):
        table = await programs[number % 2].do("resign", code=await begin(programs))
    assert table["seats"][0]["rating_change"] > 25


async def test_whoever_comes_neither_first_nor_last_is_placed(server, four, script):
    programs = [await script(server, each) for each in four]
    code = await begin(programs)
    for program in reversed(programs[1:]):
        await program.do("resign", code=code)
    results = [row for each in four for row in await own_rows(server, each, "results")]
    assert [row["outcome"] for row in results] == ["won", "placed", "placed", "lost"]


async def test_a_player_who_is_home_keeps_to_their_own_seat_on_loading(
    server, four, arrive, script
):
    match = new_match("ladders", [each.name for each in four], board="starter", faces=20)
    while len(live := match.game.live_seats(match.state)) == 4:
        match.play("roll")
    (home,) = {0, 1, 2, 3} - set(live)
    _, table = await load_in_app(server, four[home], dump_match(match), arrive, script)
    assert [seat["name"] for seat in table["seats"]] == [each.name for each in four]
    assert [seat["open"] for seat in table["seats"]] == [number != home for number in range(4)]
