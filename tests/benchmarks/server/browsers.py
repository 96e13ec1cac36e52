"""What the browser's door costs, and how soon its page recovers."""

import asyncio
import os
import random
import re
import signal
import time
from contextlib import closing
from urllib.parse import urlsplit

from parlour.hall import Moderation
from tests.benchmarks.server.keys import play_for, seat_pairs
from tests.benchmarks.server.pairs import Pair
from tests.benchmarks.server.report import note, percentile, spread, verdict
from tests.benchmarks.server.venue import open_venue
from tests.web.rig import LAPTOP, chromium

FOLLOWERS, POLL_SECONDS = 200, 1.5
ROUNDS = 3


async def browsers(options):
    """The same games by SSH and by WebSocket."""
    costs = {}
    for door in ("ssh", "web"):
        async with open_venue(options.workers, door=door) as venue:
            empty = venue.megabytes()
            pairs = await seat_pairs(venue, options, options.connections, "instant")
            run = await play_for(venue, pairs, options.seconds)
            costs[door] = run.cpu_per_showing * 1000, (venue.megabytes() - empty) / len(pairs) / 2
            note(f"{door}: key to screen", f"{spread(run.waits()[0])}; cores: {run.window}")
    for name, ssh, web in zip(("CPU per move, ms", "memory, MB"), *costs.values(), strict=True):
        verdict(f"a browser's {name}", f"{web:.2f} against {ssh:.2f}, ", web / ssh, 1.3, "×")


async def followers(options):
    """One game on one worker, by turns with nobody and with 200 following its page."""
    waits = {0: [], FOLLOWERS: []}
    async with open_venue(1, door="ssh") as venue:
        (pair,) = await Pair.gather(venue, [("ladders", "instant")])
        for count in [*waits] * ROUNDS:
            following = [asyncio.create_task(_follow(venue, pair)) for _ in range(count)]
            run = await play_for(venue, [pair], options.seconds)
            waits[count] += run.waits()[0]
            for task in following:
                assert task.cancel(), task.exception()
            note(f"{count} followers, cores in use", run.window)
    for count, each in waits.items():
        note(f"key to screen, {count} followers, {len(each)} moves", spread(each))
    quiet, followed = (percentile(each, 0.5) for each in waits.values())
    verdict("key to screen, median", "", followed / quiet, 1.3, "×")


async def recovery(options):
    """In Chromium: from killing the only worker to the table again, and from a ban to its end."""
    async with open_venue(1, door="web") as venue, chromium() as open_window:
        (pair,) = await Pair.gather(venue, [("connect-four", "instant")])
        async with venue.hall() as hall:
            member = await venue.enrol(hall)
        address = venue.server.web_address
        window = await open_window("about:blank", ignore_https_errors=True, **LAPTOP)
        name, value = venue.cookies[member.name].split("=")
        await window.page.context.add_cookies([{"name": name, "value": value, "url": address}])
        await window.page.goto(f"{address}/join/{pair.code}")
        notice, seconds = window.page.get_by_role("alert"), []
        for _ in range(5):
            await window.see(pair.code)
            await window.page.evaluate("import('/static/app.js').then(m => m.terminal.reset())")
            began = time.monotonic()
            os.kill(*venue.server.workers, signal.SIGKILL)
            await window.see(pair.code)
            seconds.append(time.monotonic() - began)
        verdict("back at the table, the worst of 5", "", max(seconds), 5, " s")
        async with venue.hall() as hall:
            began = time.monotonic()
            await Moderation(hall, None).ban(member.name)
            await notice.get_by_role("button").wait_for()
        verdict("shown out after a ban", "", time.monotonic() - began, 2, " s")


async def _follow(venue, pair):
    """Ask as the page's script does. A bare socket takes little of the machine from the server."""
    await asyncio.sleep(random.uniform(0, POLL_SECONDS))
    address, tag = urlsplit(venue.server.web_address), ""
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    with closing(writer):
        while True:
            request = f"GET /game/{pair.code} HTTP/1.1\r\nHost: {address.netloc}\r\n"
            writer.write(f"{request}Accept-Encoding: gzip\r\nIf-None-Match: {tag}\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            assert head.split()[1] in ("200", "304"), head
            tag = re.search(r"(?i)etag: (\S+)", head)[1]
            if length := re.search(r"(?i)content-length: (\d+)", head):
                await reader.readexactly(int(length[1]))
            await asyncio.sleep(POLL_SECONDS)
