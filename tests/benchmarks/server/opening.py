"""How long the first screens take to appear."""

import asyncio
import os
import pty
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import AsyncExitStack

from msgspec.structs import replace

from parlour.hall import TableRequest
from parlour.store import results, tables
from tests.benchmarks.server.report import verdict
from tests.benchmarks.server.venue import open_venue
from tests.scale.story import COLUMNS, ROWS
from tests.ssh.rig import PARLOUR

ROUNDS = 15

_SIGN = "Password"
_EMPTY_APP = f"""
from textual.app import App
from textual.screen import Screen

class Blank(Screen):
    def render(self):
        return "{_SIGN}"

class Empty(App):
    def get_default_screen(self):
        return Blank()

Empty().run()
"""


async def start(_options):
    """From the command to the login screen, against a Textual app that has no widgets."""
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        commands = [*PARLOUR, "--data", folder], [sys.executable, "-c", _EMPTY_APP]
        # Both run from compiled bytecode, as installed programs do. The first round makes it.
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=folder)
        _, *rounds = (
            [_seconds_to_screen(each, environment) for each in commands] for _ in range(ROUNDS + 1)
        )
    parlour, empty = map(statistics.median, zip(*rounds, strict=True))
    text = f"{parlour * 1000:.0f} ms against {empty * 1000:.0f} ms, "
    verdict("local start to the login screen", text, parlour / empty, 1.5, "×")


async def lobby(options):
    """From connecting with a key to the lobby, for someone who played every finished game."""
    async with AsyncExitStack() as stack:
        venues = [await stack.enter_async_context(open_venue(options.workers)) for _ in range(2)]
        members = [await _veteran(*each) for each in zip(venues, (1000, 10_000), strict=True)]
        rounds = [
            [await _seconds_to_lobby(*each) for each in zip(venues, members, strict=True)]
            for _ in range(ROUNDS)
        ]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    text = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms, "
    verdict("lobby with 10,000 finished games against 1,000", text, many / few, 1.5, "×")


async def history(options):
    """From the key to a player's history on screen."""

    async def seconds_to_open(client):
        began = client.press("/history\r")
        shown = await client.see("Finished games")
        client.press("\x1b")
        await client.see("Play a bot")
        await asyncio.sleep(0.2)
        list(client.frames())
        return shown - began

    async with AsyncExitStack() as stack:
        clients = []
        for games in (200, 20_000):
            venue = await stack.enter_async_context(open_venue(options.workers))
            clients.append(await venue.arrive(await _veteran(venue, games), None, "Play a bot"))
        rounds = [[await seconds_to_open(each) for each in clients] for _ in range(ROUNDS)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    text = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms, "
    verdict("history with 20,000 results against 200", text, many / few, 1.5, "×")


def _seconds_to_screen(command, environment):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
    began, seen = time.perf_counter(), b""
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as app:
        os.close(theirs)
        try:
            while _SIGN.encode() not in seen:
                seen += os.read(ours, 65536)
            return time.perf_counter() - began
        finally:
            app.kill()
            os.close(ours)


async def _veteran(venue, games):
    """Play one game, and store it as many."""
    async with venue.hall() as hall:
        members = [await venue.enrol(hall) for _ in range(2)]
        visits = [await hall.enter(member.user) for member in members]
        plan = TableRequest(preset="connect-four", seats=[members[0].user, None], is_public=True)
        tabs = [await visits[0].start.table(plan)]
        tabs.append(await visits[1].tables.join(tabs[0].code))
        moves = list("1212121")
        for ply, move in enumerate(moves):
            await tabs[ply % 2].play(ply % 2, move, (0, ply))
        for session in visits:
            await session.tables.close(tabs[0].code)

        def copy(tx):
            played = [results.history(tx, member.user.id, 1)[0] for member in members]
            for number in range(1, games):
                record = replace(played[0].record, code=f"{number:08}")
                tables.add(tx, record, moves)
                for member, each in zip(members, played, strict=True):
                    results.add(tx, member.user.id, record, each.outcome, 0, each.ended_at - number)

        await hall.database.write(copy)
    return members[0]


async def _seconds_to_lobby(venue, member):
    await asyncio.sleep(0.3)  # The last visit's app has to end first.
    began = time.time()
    client = await venue.arrive(member, None, "Connect Four")
    client.connection.abort()
    return time.time() - began
