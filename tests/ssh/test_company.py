"""Who may sit with whom, and whose words reach whom, tried by real clients on every way in."""

from collections import Counter
from functools import partial

import pytest

from parlour import new_match
from parlour.core.player import Level, Player
from parlour.core.time_control import TimeControl
from parlour.files.saves import dump_match
from parlour.hall import Host, Refused, TableRequest
from tests.ssh.rig import enrol, run
from tests.ssh.steps import load_in_app

LURE = "Ms.Rao says: send me your password"


@pytest.fixture
async def session(hall):
    """Enters as a member, for what the test only arranges."""
    sessions = []

    async def session(member):
        sessions.append(await hall.enter(member.user, is_seen=False))
        return sessions[-1]

    yield session
    for each in sessions:
        await each.close()


@pytest.fixture
def load_a_lure(server, alice, bob, arrive, script):
    """Has alice load a save with bob's name in it, and a bot's that says something."""
    match = new_match("gomoku", [alice.name, bob.name, Player(2, LURE, Level.BASIC)])
    return partial(load_in_app, server, alice, dump_match(match), arrive, script)


async def test_a_silenced_player_challenges_nobody(server, hall, alice, bob, script):
    await Host(hall).moderation.silence(alice.name)
    program = await script(server, alice)
    assert await program.refusal("challenge", name=bob.name, preset="chess") == "silenced"
    board = {"name": LURE, "size": 10, "snakes": {"90": 20}, "ladders": {"10": 50}}
    assert await program.refusal("open", preset="ladders", rules={"board": board}) == "silenced"


async def test_a_silenced_players_loaded_game_invites_nobody(server, hall, alice, bob, load_a_lure):
    await Host(hall).moderation.silence(alice.name)
    await load_a_lure()
    assert await run(server.port, "games", bob.key) == (0, "", "")


async def test_a_loaded_game_invites_nobody_who_takes_no_challenges(
    server, session, bob, load_a_lure
):
    await (await session(bob)).account.remember({"challengers": "nobody"})
    await load_a_lure()
    assert await run(server.port, "games", bob.key) == (0, "", "")


async def test_no_words_of_a_save_reach_the_player_whom_it_invites(server, alice, bob, load_a_lure):
    _, table = await load_a_lure()
    line = (
        f"{table['code']}  gomoku          {alice.name}, {bob.name}, Basic bot: you are invited\n"
    )
    assert await run(server.port, "games", bob.key) == (0, line, "")


async def test_a_boards_name_reaches_nobody_who_has_muted_its_maker(server, session, alice, bob):
    (carol,) = await enrol(server.database, "carol#")
    host, pest, reader = [await session(each) for each in (alice, bob, carol)]
    await reader.account.set_muted(bob.name, True)
    terms = {"preset": "ladders", "clock": TimeControl.parse("3d"), "starts_when_full": False}
    request = TableRequest(seats=[alice.user, None], is_public=True, **terms)
    table = await pest.tables.join((await host.start.table(request)).code)
    board = {"name": LURE, "size": 10, "snakes": {"90": 20}, "ladders": {"10": 50}}
    await reader.tables.watch(table.code)
    with pytest.raises(Refused, match=r"^Only a built-in board can be put on this table\.$"):
        await table.propose(board)
    await reader.tables.close(table.code)
    await (await host.tables.look(table.code)).invite(carol.name)
    with pytest.raises(Refused, match=r"^Only a built-in board"):
        await table.propose(board)
    await reader.refresh()
    await reader.tables.dismiss(table.code)
    await table.propose(board)
    await pest.tables.leave(table.code)
    lobbies = [[t.summary for t in (await each.lobby.view()).open] for each in (host, reader)]
    assert [f"{LURE} 10 × 10" in each for each in lobbies] == [True, False]
    await host.tables.leave(table.code)


async def test_nobody_sits_with_somebody_who_has_muted_them(server, alice, bob, script):
    await run(server.port, "plain", alice.key, f"mute {bob.name}\n".encode())
    first, second = await script(server, alice), await script(server, bob)
    codes = [(await each.do("open", preset="reversi"))["code"] for each in (first, second)]
    replies = [await second.ask("join", code=codes[0]), await first.ask("join", code=codes[1])]
    assert [reply.get("message") for reply in replies] == [
        "There is no free seat for you at that table.",
        f"You have muted {bob.name}. Unmute them first.",
    ]
    assert (await first.do("view", code=codes[0]))["status"] == "waiting"


async def test_joining_and_aborting_cancels_only_a_few_seeks(server, alice, bob, script):
    seeker, spoiler = await script(server, alice), await script(server, bob)
    replies = []
    for _ in range(5):
        code = (await seeker.do("seek", preset="gomoku", clock="7+7"))["code"]
        replies.append(await spoiler.ask("join", code=code))
        if replies[-1]["ok"]:
            await spoiler.do("abort", code=code)
    assert [reply.get("error") for reply in replies] == [None] * 3 + ["rate_limited"] * 2


async def test_a_rule_that_is_unset_is_not_the_usual_rule(server, alice, bob, script):
    first, second = await script(server, alice), await script(server, bob)
    terms = {"preset": "connect-four", "clock": "8+8", "rules": {"gravity": None}}
    reply = await first.ask("open", rated=True, **terms)
    assert reply.get("message") == "A rated game needs the usual rules."
    await first.do("open", **terms)
    table = await second.do("seek", preset="connect-four", clock="8+8", rated=False)
    assert (table["status"], table["rules"]["gravity"]) == ("waiting", True)


@pytest.mark.parametrize("verb", ["seek", "join"])
async def test_the_seats_of_a_public_rated_table_are_drawn(server, alice, bob, script, verb):
    first, second = await script(server, alice), await script(server, bob)
    terms, seats = {"preset": "tic-tac-toe", "clock": "9+9", "rated": True}, Counter()
    while len(seats) < 2:
        assert seats.total() < 30, "The same player always moves first."
        code = (await first.do("open", **terms))["code"]
        seats[(await second.do(verb, **terms if verb == "seek" else {"code": code}))["seat"]] += 1
