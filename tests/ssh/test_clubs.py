"""Tournaments and messages, over real SSH."""

import asyncio
import csv
import re

from click.testing import CliRunner

from parlour_tui.cli.main import main
from tests.ssh.club_night import ClubNight
from tests.ssh.rig import ServerProcess, eventually, run


async def test_a_swiss_outlives_a_late_entrant_a_no_show_a_ban_and_a_kill(tmp_path):
    with ServerProcess(tmp_path, workers=1) as server:
        final = await ClubNight(server, size=8, rounds=3, kills_twice=False).run()
    assert "Traceback" not in server.log

    def export(*arguments):
        done = CliRunner().invoke(main, ["--data", str(tmp_path), *arguments])
        assert done.exit_code == 0, done.output
        return list(csv.DictReader(done.stdout.splitlines()))

    rows = await asyncio.to_thread(export, "tournament", "export", final["code"], "--to", "csv")
    told = [(each["name"], each["points"]) for each in final["standings"]]
    assert [(each["name"], float(each["points"])) for each in rows] == told
    winner = told[0][0]
    rows = await asyncio.to_thread(export, "games", "--user", winner, "--since", "2020-01-01")
    own = [
        g
        for g in final["games"]
        if winner in g["names"] and g["result"] in ("1-0", "0-1", "1/2-1/2")
    ]
    assert [each["code"].lstrip("'") for each in rows] == [each["code"] for each in own]


async def test_a_message_comes_as_an_event_then_or_on_next_connecting(server, alice, bob, script):
    def messages(reader):
        return [each for each in reader.events if each["event"] == "message"]

    writer = await script(server, alice)
    await writer.do("msg", name=bob.name, text="While you were out")
    reader = await script(server, bob)
    await writer.do("msg", name=bob.name, text="And now")
    await eventually(lambda: len(messages(reader)) == 2)
    assert messages(reader) == [
        {"event": "message", "name": alice.name, "text": text}
        for text in ("While you were out", "And now")
    ]


async def test_a_tournament_is_opened_in_plain_words_and_exported_from_afar(server, alice, bob):
    typed = b"tournament_open reversi round robin 3d private 2 called Spring cup\ntournament_join\n"
    _, said, _ = await run(server.port, "plain", alice.key, typed)
    code = re.search(
        r"Spring cup, with the code (\w+): Reversi round robin, casual 3d, private\.", said
    )[1]
    assert f"2 entered. Others enter by the code {code}. Start it when all are in." in said
    assert await run(server.port, f"export {code}", bob.key) == (
        0,
        "rank,name,points,tiebreak,rating,won,drawn,lost,byes\n"
        f"1,{alice.name},0,0,1000,0,0,0,0\n1,Level 2 bot,0,0,900,0,0,0,0\n",
        "",
    )
    assert await run(server.port, "export members", bob.key) == (
        1,
        "",
        "Only a moderator can do that.\n",
    )
