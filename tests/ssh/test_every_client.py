"""The app, plain mode and JSON lines do the same with the same request."""

import json

import pytest

from parlour.hall import Action
from tests.ssh.rig import PASSWORD, enrol, run
from tests.ssh.steps import LOBBY

REQUESTS = {
    "seek checkers 11d": {"preset": "checkers", "clock": "11d"},
    "play reversi": {"preset": "reversi"},
    "play gomoku 3 size=9 7+2": {
        "preset": "gomoku",
        "bots": [3],
        "rules": {"size": 9},
        "clock": "7+2",
    },
    "open chess 3d rated second private": {
        "preset": "chess",
        "clock": "3d",
        "rated": True,
        "first": "other",
        "private": True,
    },
    "challenge {rival} battleship": {"name": "{rival}", "preset": "battleship"},
}


def essence(table):
    seats = [(seat["bot"], seat["open"]) for seat in table["seats"]]
    return seats, [table[key] for key in ("preset", "rules", "rated", "clock", "seat", "status")]


@pytest.mark.parametrize("line", REQUESTS)
async def test_the_same_request_gives_the_same_table(line, server, alice, bob, arrive, script):
    async def taken_away():
        (table,) = [t for t in (await program.do("tables"))["tables"] if t["status"] != "cancelled"]
        await program.do("abort", code=table["code"])
        await program.do("close", code=table["code"])
        return essence(table)

    program, found = await script(server, alice), []
    fields = json.loads(json.dumps(REQUESTS[line]).replace("{rival}", bob.name))
    line = line.format(rival=bob.name)
    await program.do(line.split()[0], **fields)
    found.append(await taken_away())
    await run(server.port, "plain", alice.key, f"{line}\nquit\n".encode())
    found.append(await taken_away())
    app = await arrive(server, alice)
    await app.see(LOBBY)
    app.type(f"/{line}\r")
    await app.until(lambda: LOBBY not in app.text and "Commands" not in app.text)
    found.append(await taken_away())
    assert found == [found[0]] * 3
    assert found[0][1][2] == (line.startswith("seek") or "rated" in line)


async def test_each_action_that_a_table_offers_can_be_requested(server, alice, bob, script):
    first, second = await script(server, alice), await script(server, bob)
    (guest,), done = await enrol(server.database, "guest#"), set()

    async def do(program, action, code, **fields):
        await program.sees(code, lambda table: action in table["actions"])
        done.add(action)
        return await program.do(action, code=code, **fields)

    async def open_table(preset, **fields):
        return (await first.do("open", preset=preset, **fields))["code"]

    code = await open_table("ladders", players=4, wait=True, clock="3d")
    await do(first, "invite", code, name=bob.name)
    await do(second, "sit", code)
    await do(first, "seat_guest", code, name=guest.name, password=PASSWORD)
    await do(first, "propose", code, board="classic")
    await do(first, "add_bot", code, level="basic")
    await do(first, "start", code)
    await do(second, "auto_move", code)
    await do(first, "abort", code)

    code = await open_table("spades")
    table = await do(first, "partner", code, name=bob.name)
    assert (table["teams"], table["seats"][2]["name"]) == ([[0, 2], [1, 3]], bob.name)
    await do(first, "leave", code)

    code = await open_table("tic-tac-toe")
    await second.do("join", code=code)
    assert (await do(second, "premove", code, move="A1"))["premove"] == "A1"
    assert (await do(first, "hint", code))["move"]
    assert (await do(first, "move", code, move="b2"))["moves"] == ["b2", "a1"]
    assert '"a1"' in (await do(first, "export", code))["text"]
    await do(first, "pause", code)
    await do(second, "resume", code)
    await do(second, "draw", code)
    await do(first, "answer", code, answer="no")
    await do(second, "undo", code)
    await do(first, "resign", code)
    assert (await do(second, "rematch", code))["code"] != code

    code = await open_table("tic-tac-toe", bots=["basic"])
    while not (table := await first.sees(code, lambda t: t["legal"] or t["result"]))["result"]:
        await first.do("move", code=code, move=table["legal"][0], ply=table["ply"])
    await do(first, "try_again", code)
    await do(first, "next_level", code)
    await do(first, "autopilot", await open_table("snake"))
    assert set(Action) - done == {Action.CLAIM}  # test_fair_play.py requests that.


async def test_a_program_can_list_the_commands_and_deal_with_people(server, alice, bob, script):
    program = await script(server, alice)
    listed = {each["name"]: each for each in (await program.do("commands"))["commands"]}
    assert listed["premove"] == {
        "name": "premove",
        "fields": ["code", "move"],
        "help": "Set a move for your next turn, or drop it",
    }
    assert (await program.do("mute", name=bob.name))["lines"] == [f"{bob.name} is muted."]
    assert (await program.do("profile", name=bob.name))["profile"]["name"] == bob.name
    for verb, fields, message in [
        ("forget", {"key": "SHA256:typo"}, 'You have no key "SHA256:typo".'),
        ("end_session", {"session": "typo"}, 'You have no open session "typo".'),
    ]:
        reply = await program.ask(verb, **fields)
        assert (reply["error"], reply["message"]) == ("not_found", message)
    assert (await program.ask("challenge", preset="gomoku", name=""))["error"] == "invalid"
    code = (await program.do("open", preset="gomoku", private=True))["code"]
    while (reply := await program.ask("say", code=code, text="hello"))["ok"]:
        pass
    assert (reply["error"], 0 < reply["retry_after"] <= 2) == ("rate_limited", True)
