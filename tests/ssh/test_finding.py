"""People finding each other, on a server with two workers."""

import asyncio
import re

from tests.ssh.rig import OpenSSH, enrol
from tests.ssh.steps import LOBBY

DOWN = "\x1b[B"


async def test_twenty_who_seek_at_once_on_two_workers_end_up_at_ten_tables(server, script):
    scripts = [
        await script(server, each) for each in await enrol(server.database, *["seeker#"] * 20)
    ]
    tables = await asyncio.gather(*(s.do("seek", preset="reversi", clock="13d") for s in scripts))
    for each, table in zip(scripts, tables, strict=True):
        await each.sees(table["code"], status="playing")
    assert len({table["code"] for table in tables}) == 10


async def test_two_who_are_never_online_together_finish_a_game(server, alice, bob, tmp_path):
    async def visit(member, *steps):
        """Come with the real `ssh`, answer each sign with its keys, and quit."""
        key = tmp_path / member.name
        key.touch(mode=0o600)
        key.write_bytes(member.key.export_private_key())
        async with await OpenSSH.arrive(server.port, "-i", key) as terminal:
            for sign, keys in steps:
                found = await terminal.see(sign)
                terminal.type(keys)
            terminal.type("\x11")
            await terminal.closed()
        return found

    seek = (LOBBY, DOWN * 2 + "f"), ("Stakes", "7d\r")
    await visit(alice, *seek, ("even while you are away", ""))
    turn = await visit(bob, *seek, (re.compile("Your turn,|Waiting for alice"), ""))
    players = (bob, alice) if turn[0] == "Your turn," else (alice, bob)
    for ply, cell in enumerate("14253"):
        done = "wins" if ply == 4 else "Waiting for"
        # A visit this short may end before its tab is remembered, and > leads there regardless.
        await visit(players[ply % 2], ("Lobby", ">"), ("Your turn,", cell), (done, ""))
    await visit(players[1], (f"{players[0].name} wins", ""))
