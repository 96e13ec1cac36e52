"""What one player's costly uploads do to everyone else's keys."""

import asyncio
import time
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path

from tests.benchmarks.files import CIRCLING
from tests.benchmarks.server.pairs import Pair
from tests.benchmarks.server.report import note, spread
from tests.benchmarks.server.venue import open_venue
from tests.files.costly import SAVES, filled
from tests.ssh.rig import HOST, openssh_options

PAIRS = 10
COSTLY = ("deep headers", "numbers for moves", "lists for moves", "food as it is written")


async def uploads(options):
    """Keys on one worker, beside one busy search and beside uploads of 8 MB."""
    costly, waits = [filled(*SAVES[name]) for name in COSTLY], []
    await _beside("one busy search", _search, options)
    await _beside("costly uploads in a row", partial(_send, costly, waits), options)
    note(f"{len(waits)} refusals, from connecting", spread(waits) if waits else "")
    await _beside("a real save", partial(_send, [filled(*CIRCLING)], []), options)


async def _beside(name, work, options):
    async with open_venue(1) as venue:
        pairs = await Pair.gather(venue, [("ladders", "instant")] * PAIRS)
        async with venue.hall() as hall:
            member = await venue.enrol(hall)
        await asyncio.gather(*(pair.play(3) for pair in pairs))
        await asyncio.sleep(0.5)
        task = asyncio.create_task(work(venue, member))
        await asyncio.gather(*(pair.play(options.seconds) for pair in pairs))
        await asyncio.sleep(2)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        waits = [wait for pair in pairs for wait in pair.waits()[0]]
        note(f"{len(waits)} keys beside {name}", spread(waits))


async def _search(venue, member):
    command = "play gomoku --bot expert --bot expert --pace instant --private"
    client = await venue.arrive(member, command, "Gomoku")
    while True:
        await asyncio.sleep(1)
        client.press("/rematch\r")  # A rematch, once the game is over.


async def _send(files, waits, venue, member):
    """OpenSSH does the sending, or its cost would count as the players' wait."""
    folder = Path(venue.server.database).parent
    (key := folder / "key").touch(mode=0o600)
    key.write_bytes(member.key.export_private_key())
    command = ["ssh", *map(str, openssh_options(venue.server.port)), "-i", key, HOST, "import"]
    for data in cycle(files):
        await asyncio.to_thread((folder / "upload").write_bytes, data)
        began = time.time()
        with (folder / "upload").open("rb") as file:
            ssh = await asyncio.create_subprocess_exec(
                *command, stdin=file, stdout=DEVNULL, stderr=PIPE
            )
        try:
            _, words = await ssh.communicate()
        finally:
            with suppress(ProcessLookupError):
                ssh.kill()
        assert ssh.returncode == 0 or b"standard input: " in words, words
        waits.append(time.time() - began)
