"""The host's commands, against a running server with two workers."""

import asyncio
import csv
import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from prometheus_client.parser import text_string_to_metric_families

from parlour.hall import Host
from parlour_tui.ssh.session import NEEDS_KEY
from tests.ssh.rig import PARLOUR, PASSWORD, ServerProcess, converse, run
from tests.ssh.steps import LOBBY, LOGIN, own_rows, sql


async def parlour(data, *arguments):
    command = [*PARLOUR, "--data", data, *arguments]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


async def test_a_ban_ends_every_session_and_nothing_gets_them_back_in(server, bob, arrive, script):
    apps = [await arrive(server, bob) for _ in range(2)]
    programs = [await script(server, bob) for _ in range(2)]
    for app in apps:
        await app.see(LOBBY)
    await parlour(server.data, "user", "ban", bob.name, "--for", "7d", "--reason", "Spam")
    told = "You are banned for 7 days: Spam"
    for app in apps:
        await app.closed()
        assert told.encode() in app.received
    for program in programs:
        with pytest.raises(ConnectionError):
            await program.reply()
    assert await run(server.port, "api", bob.key) == (1, "", f"{told}\n")
    stranger = await arrive(server)
    await stranger.see(LOGIN)
    stranger.type(f"{bob.name}\r{PASSWORD}\r")
    await stranger.see(told)
    stranger = await arrive(server)
    await stranger.see(LOGIN)
    stranger.type(f"{bob.name.replace('o', 'о')}\r{PASSWORD}\r")
    await stranger.see("looks too like")
    assert f"(host)  ban {bob.name} for 7 days: Spam" in await parlour(server.data, "audit")


async def test_programs_hear_of_a_silence_and_can_report_and_export(server, alice, bob, script):
    first, second = await script(server, alice), await script(server, bob)
    code = (await first.do("open", preset="gomoku", private=True))["code"]
    await second.do("say", code=code, text="=rude")
    await first.do("report", name=bob.name, code=code, line=1, reason="why")
    assert f"> {bob.name}: =rude" in await parlour(server.data, "reports")
    await parlour(server.data, "user", "silence", bob.name)
    assert await second.refusal("say", text="hello") == "silenced"
    while not second.events:
        await second.do("lobby")
    assert second.events == [
        {"event": "notice", "kind": "silence", "text": "You are silenced for good."}
    ]
    _, output, _ = await run(server.port, "export --all", bob.key)
    assert "=rude" in [json.loads(line).get("text") for line in output.splitlines()]


async def test_a_class_gets_into_a_closed_hall_that_is_watched(tmp_path):
    def fetch(path):
        return build_opener(ProxyHandler({})).open(url + path).read().decode()

    (tmp_path / "class.csv").write_text("Name\nAnna Lée\nTom Hill\n")
    printed = await parlour(tmp_path, "user", "import", tmp_path / "class.csv")
    anna, _ = csv.DictReader(printed.splitlines())
    assert await parlour(tmp_path, "user", "import", tmp_path / "class.csv") == "name,password\n"
    with ServerProcess(tmp_path, "--no-signup", "--metrics", 0, workers=2) as server:
        url = re.search(r"http://[\d.:]+", server.process.stdout.readline())[0]
        await parlour(tmp_path, "announce", "Ten minutes left")
        lines = "mallory", PASSWORD, "Anna.Lee", anna["password"], PASSWORD, PASSWORD
        output = await converse(server.port, *lines)
        assert re.search("(?s)Nobody here is called mallory.*Hello, Anna.Lée.*Ten minutes", output)
        status = json.loads(await parlour(tmp_path, "status", "--json"))
        assert status == {"online": [], "connections": 0, "tables": 0, "workers": 2, "reports": 0}
        assert await asyncio.to_thread(fetch, "/health") == "ok\n"
        families = text_string_to_metric_families(await asyncio.to_thread(fetch, "/metrics"))
        gauges = {each.name: each.samples[0].value for each in families}
        assert (gauges["parlour_workers"], gauges["parlour_database_up"]) == (2, 1)


async def test_a_new_password_shuts_out_an_intruders_key(server, bob):
    assert (await run(server.port, "games", bob.key))[0] == 0
    await parlour(server.data, "user", "passwd", bob.name, "--one-time")
    assert await run(server.port, "games", bob.key) == (1, "", f"{NEEDS_KEY}\n")


async def test_plain_mode_asks_again_for_a_password_that_is_easy_to_guess(server):
    output = await converse(server.port, "Quintessa", "12345678", "quintessa", PASSWORD, PASSWORD)
    assert output.count("That is easy to guess. Try three unrelated words.") == 2
    assert "Hello, Quintessa" in output


async def test_a_challenge_follows_its_player_to_a_new_name(server, alice, bob, script):
    first = await script(server, alice)
    code = (await first.do("challenge", name=bob.name, preset="gomoku"))["code"]
    await parlour(server.data, "user", "rename", bob.name, f"new.{bob.name}")
    table = await (await script(server, bob)).do("join", code=code)
    assert table["status"] == "playing"


async def test_a_program_that_changes_its_password_loses_its_key_unless_it_keeps_it(
    server, bob, script
):
    program = await script(server, bob)
    fields = dict.fromkeys(("old", "password", "again"), PASSWORD)
    await program.do("password", keep_keys=True, **fields)
    assert (await run(server.port, "games", bob.key))[0] == 0
    await program.do("password", **fields)
    assert await run(server.port, "games", bob.key) == (1, "", f"{NEEDS_KEY}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a second loopback address.")
async def test_wrong_tries_from_elsewhere_do_not_lock_the_owner_out(server, bob):
    guesses = [bob.name, "a wrong guess"] * 5
    said = await converse(server.port, *guesses, local_addr=("127.0.0.2", 0))
    assert said.count("That is not the password.") == 5
    assert f"Hello, {bob.name}" in await converse(server.port, bob.name, PASSWORD)


@pytest.mark.parametrize("leaver", ["subject", "sender"])
async def test_a_report_outlasts_an_account_that_its_player_deletes(
    server, hall, alice, bob, arrive, script, leaver
):
    await (await script(server, alice)).do("report", name=bob.name, reason="rude")
    member, moderation = bob if leaver == "subject" else alice, Host(hall).moderation
    app = await arrive(server, member)
    await app.see(LOBBY)
    app.type("u")
    menu = await app.see(re.compile("(?s)Change your password.*Delete your account"))
    app.type("\x1b[B" * menu[0].count("\n") + "\r")
    await app.see("Password")
    app.type(f"{PASSWORD}\r")
    if (await app.see(re.compile("Y yes|Your account is deleted")))[0] == "Y yes":
        app.type("y")
    await app.see("Your account is deleted")
    reports = [each for each in await moderation.queue() if each.subject == bob.name]
    assert [(each.reporter, each.reason) for each in reports] == [(alice.name, "rude")]
    assert [(e.deed, e.subject) for e in await moderation.log(1)] == [("remove", member.name)]
    await moderation.dismiss(reports[0].id)


async def test_a_room_keeps_more_lines_than_it_shows(server, bob, script):
    program, lines = await script(server, bob), [f"line {number}" for number in range(101)]
    code = (await program.do("open", preset="gomoku", private=True))["code"]
    for number, line in enumerate(lines):
        if number % 8 == 0:
            sql(server, "DELETE FROM throttles WHERE name LIKE 'chat%'")
        await program.do("say", code=code, text=line)
    assert {row["text"] for row in await own_rows(server, bob, "chat")} == set(lines)
