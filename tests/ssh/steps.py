"""What several of these tests do on screen."""

import re
import tomllib

from tests.ssh.rig import run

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
