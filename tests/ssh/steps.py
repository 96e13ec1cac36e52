"""What several of these tests do on screen."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing

from tests.ssh.rig import eventually, run

LOGIN = "Welcome to Parlour"
LOBBY = "Play a bot"
RESULT = re.compile(r"(?m)^ (?:[\w -]+ wins|Draw)")
TERMINAL_RESTORED = b"\x1b[?1049l\x1b[?25h"


async def code_of(host):
    """Return the code of the table at which `host` waits."""
    return (await host.see(re.compile(r"Code (\w{8})")))[1]


async def take_turns(players, keys):
    """Press each key for the player whose turn it is, and wait until it has been played."""
    for number, key in enumerate(keys):
        player = players[number % len(players)]
        await player.see("Your turn")
        player.type(key)
        await player.until(lambda player=player: "Your turn" not in player.text, "the move")


async def moves_at(server, member, code):
    """Return a table's log, as `export` gives it."""
    status, output, errors = await run(server.port, f"export {code}", member.key)
    assert status == 0, errors
    return tomllib.loads(output)["log"]["moves"]


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.database, timeout=60)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def pass_time(server, seconds):
    sql(server, "UPDATE uptime SET lost = lost - ?, seen_at = seen_at + 0.001", seconds)


async def load_in_app(server, member, save, arrive, script):
    """Upload a save, and load it in the app. Return a program of that player's, and the table."""
    program = await script(server, member)
    before = {table["code"] for table in (await program.do("tables"))["tables"]}
    status, _, errors = await run(server.port, "import upload", member.key, save.encode())
    assert status == 0, errors
    app = await arrive(server, member)
    await app.see(LOBBY)
    app.type("o")
    await app.see("upload")
    app.type("\r")
    (code,) = await eventually(lambda: program.tables.keys() - before, "the loaded table")
    return program, program.tables[code]


async def own_rows(server, member, source):
    """Return a player's rows of one kind, as `export --all` gives them."""
    _, output, _ = await run(server.port, "export --all", member.key)
    return [row for row in map(json.loads, output.splitlines()) if row["from"] == source]
