"""Opening and scrubbing a very long replay: python -m tests.benchmarks.replay"""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from parlour.hall.hall import Hall
from parlour_tui.screens.client import Client
from tests.benchmarks.saves import TICKS, long_match
from tests.screens.terminal import ENTER, LARGE, running

JUMPS = 50


async def main():
    match = long_match()
    match.leave(0)
    with tempfile.TemporaryDirectory() as folder:
        async with Hall.open(Path(folder) / "parlour.db") as hall:
            user = await hall.accounts.register("alice", "correct horse")
            async with running(hall, Client(), LARGE, user=user) as terminal:
                await terminal.see("Play a bot")
                opening, costs = await measure(terminal, match)
    print(f"opening {TICKS:,} ticks: {opening:.0f} ms of CPU")
    print(f"a jump: median {median(costs):.0f} ms of CPU, at most {max(costs):.0f} ms")


async def measure(terminal, match):
    """Watch the app's state and not the emulator's screen, whose cost would be counted too."""
    app, room, before = terminal.app, terminal.app.screen, process_time()
    terminal.sent = ""
    room.do(room.open_match(match))
    await terminal.until(lambda: "Replay of" in terminal.sent)
    opening, costs = (process_time() - before) * 1000, []
    for move in Random(1).sample(range(TICKS), JUMPS):
        terminal.type(str(move))
        await terminal.until(lambda move=move: app.screen._typed == str(move))
        before = process_time()
        terminal.type(ENTER)
        await terminal.until(lambda move=move: app.screen._playhead.step == move)
        costs.append((process_time() - before) * 1000)
    return opening, costs


if __name__ == "__main__":
    asyncio.run(main())
