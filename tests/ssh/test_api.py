import asyncio
import json
import re
import sys
from pathlib import Path
from unittest.mock import ANY

from parlour_tui.api.conversation import LONGEST_LINE
from tests.ssh.rig import (
    HOST,
    ServerProcess,
    connect,
    enrol,
    eventually,
    openssh_options,
    require_program,
    run,
)
from tests.ssh.script import take_turns

PAGE = Path(__file__).parents[2] / "docs" / "json-lines.md"


async def test_the_manuals_bot_plays_a_person_in_the_app_through_openssh(
    server, alice, bob, key_file, arrive
):
    async def newest_table():
        return next(iter(json.loads((await run(server.port, "games --json", bob.key))[1])), {})

    require_program("ssh")
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    arguments = (*openssh_options(server.port), "-i", key_file, HOST)
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", source, *arguments, stdout=asyncio.subprocess.PIPE
    )
    try:
        command = f"play tic-tac-toe --against {alice.name} --clock 3d --rated --pace instant"
        person = await arrive(server, bob, command)
        while not (table := await newest_table()).get("result"):
            if table.get("legal"):
                column, row = table["legal"][0]
                await person.see(f"  {table['moves'][-1]}" if table["moves"] else "Your turn")
                person.type(str("abc".index(column) + 3 * int(row) - 2))
        said = (await asyncio.wait_for(bot.stdout.readline(), 60)).decode()
    finally:
        bot.kill()
        await bot.wait()
    assert said == f"{table['code']} {table['result']}\n"
    assert (table["status"], table["rated"], len(table["moves"]) >= 5) == ("over", True, True)
    await person.see(table["result"])


async def test_the_manuals_bot_comes_back_after_a_restart_and_tells_of_refusals(tmp_path, script):
    require_program("ssh")
    with ServerProcess(tmp_path / "hall") as server:
        robo, bob = await enrol(server.database, "robo#", "bob#")
        (key := tmp_path / "key").touch(mode=0o600)
        key.write_bytes(robo.key.export_private_key())
        (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
        # Its second move is off the board.
        choice = "random.choice(table['legal']) if table['ply'] < 3 else 'z9'"
        source = source.replace('random.choice(table["legal"])', choice)
        arguments = (*openssh_options(server.port), "-i", key, HOST)
        bot = await asyncio.create_subprocess_exec(
            sys.executable, "-c", source, *arguments, stderr=asyncio.subprocess.PIPE
        )
        try:
            person = await script(server, bob)
            code = (await person.do("challenge", preset="tic-tac-toe", name=robo.name))["code"]
            await person.move(code, (await person.sees(code, lambda it: it["legal"]))["legal"][0])
            await person.sees(code, lambda table: table["ply"] >= 2 and table["legal"])
            server.stop()
            server.start()
            person = await script(server, bob)
            table = await person.sees(code, lambda table: table["legal"])
            await person.move(code, table["legal"][0])
            said = await asyncio.wait_for(bot.stderr.readuntil(b"column z.\n"), 60)
            assert said.decode().splitlines()[-1] == f"{code}: There is no column z."
        finally:
            bot.kill()
            await bot.wait()


async def test_two_programs_play_and_are_told_of_each_change(server, alice, bob, script):
    first, second = await script(server, alice), await script(server, bob)
    opened = await first.do("open", preset="connect-four", clock="5+3", rated=True)
    code = opened["code"]
    assert (opened["status"], opened["seat"], opened["clock"]) == ("waiting", 0, "5+3")
    while code not in [table["code"] for table in (await second.do("lobby"))["open"]]:
        await asyncio.sleep(0.05)
    if (await second.do("join", code=code))["seat"] == 0:  # The seats are drawn.
        first, second = second, first
    assert (await first.sees(code, status="playing"))["legal"] == list("1234567")
    assert await first.ask("move", code=code, move="9", ply=0) == {
        "id": ANY,
        "ok": False,
        "error": "illegal_move",
        "message": "There is no column 9.",
    }
    assert await second.refusal("move", code=code, move="1", ply=0) == "not_your_turn"
    await first.move(code, 1, note="Good luck")
    await take_turns([second, first], code, "212121")
    table = await second.sees(code, status="over")
    assert (table["ranks"], table["moves"]) == ([1, 2], list("1212121"))
    assert table["chat"] == [{"number": 1, "name": first.name, "text": "Good luck"}]
    assert table["seats"][0]["rating_change"] > 0 > table["seats"][1]["rating_change"]
    assert json.loads((await run(server.port, "games --json", bob.key))[1])[0]["ranks"] == [1, 2]
    fields = PAGE.read_text(encoding="utf-8").split("## A table")[1].split("## Refusals")[0]
    assert [name for name in (*table, *table["seats"][0]) if f"`{name}`" not in fields] == []


async def test_a_premove_sends_no_event_to_the_opponent(server, alice, bob, script):
    first, second = await script(server, alice), await script(server, bob)
    code = (await first.do("open", preset="gomoku"))["code"]
    await second.do("join", code=code)
    await first.do("say", code=code, text="Ready")
    await first.sees(code, lambda table: table["chat"], status="playing", away=[])
    await first.do("lobby")  # Any event that was on its way comes before this reply.
    first.events.clear()
    for move in ("a1", None, "b2"):
        await second.do("premove", code=code, move=move)
    await second.do("say", code=code, text="Go on")
    await first.sees(code, lambda table: len(table["chat"]) == 2)
    assert [len(event["table"]["chat"]) for event in first.events] == [2]
    assert "b2" not in (await run(server.port, f"export {code}", alice.key))[1].split("moves")[1]
    assert (await first.move(code, "h8"))["moves"] == ["h8", "b2"]


async def test_a_move_that_is_sent_twice_is_made_once(server, alice, script):
    program = await script(server, alice)
    code = (await program.do("open", preset="gomoku", bots=["basic"]))["code"]
    await program.move(code, "h8")
    await program.sees(code, ply=2)
    assert await program.refusal("move", code=code, move="a1", ply=0) == "stale"


async def test_a_bad_line_is_refused_with_its_cause_and_the_connection_goes_on(
    server, alice, script
):
    program = await script(server, alice)
    for line, error, words in [
        (b"hello", "invalid", "one JSON object"),
        (b"[1]", "invalid", "one JSON object"),
        (b'{"do": "say", "text": "\xff"}', "invalid", "UTF-8"),
        (b'{"a":' * 3000 + b"1" + b"}" * 3000, "limit", "16,384 bytes"),
        (b'{"a":' + b"[" * 8000 + b"]" * 8000 + b"}", "invalid", " must be "),
        (b'{"do": "fly"}', "invalid", "challenge, open"),
        (b'{"do": "open", "preset": "gomoku", "ratde": true}', "invalid", "ratde"),
        (b'{"do": "open", "preset": "gomoku", "clock": "soon"}', "invalid", "soon"),
        (b'{"do": "open", "preset": "gomoku", "rated": true}', "rated", "a clock"),
        (b'{"do": "view", "code": "NOTATABLE"}', "not_found", "NOTATABLE"),
        (b"x" * (40 * LONGEST_LINE), "limit", "16,384 bytes"),
    ]:
        reply = await program.send(line)
        assert (reply["ok"], reply["error"], words in reply["message"]) == (False, error, True)
    assert (await program.send(b'\xef\xbb\xbf{"do": "tables", "id": "a"}\r'))["id"] == "a"


async def test_a_program_that_floods_and_never_reads_is_held_back_alone(open_worker, script):
    worker = await open_worker()
    loud, quiet = await enrol(worker.shared.settings.database, "loud", "quiet")
    async with await connect(worker.port, loud.key) as connection:
        process = await connection.create_process("api", encoding=None, window=4096)
        process.channel.pause_reading()
        process.stdin.write(b'{"do": "fly"}\n' * 1_000_000)
        other = await script(worker, quiet)
        code = (await other.do("open", preset="tic-tac-toe", bots=["basic"]))["code"]
        await other.move(code, "b2")
        await other.sees(code, ply=2)
        # The server has taken in no more than SSH's own window, and has the rest wait.
        await eventually(lambda: process.channel.get_write_buffer_size() < 14_000_000)
        assert process.channel.get_write_buffer_size() > 10_000_000
        connection.abort()


async def test_wait_returns_when_something_waits_and_says_what(server, alice, bob, script):
    waiting = asyncio.create_task(run(server.port, "wait", bob.key))
    program = await script(server, alice)
    await program.do("open", preset="gomoku", clock="3d")
    assert not waiting.done()
    code = (await program.do("challenge", name=bob.name, preset="reversi", clock="3d"))["code"]
    status, output, _ = await waiting
    assert (status, output[:8], output.endswith("you are invited\n")) == (0, code, True)

    await (await script(server, bob)).do("join", code=code)
    waiting = asyncio.create_task(run(server.port, "wait", bob.key))
    await program.move(code, "d3")
    assert (await waiting)[1].endswith("your turn\n")
